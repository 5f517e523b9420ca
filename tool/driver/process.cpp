#include "driver/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "driver/errors.h"
#include "driver/files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace metamorph::tool {
namespace {

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Words environment_with(const Words& settings) {
  Words environment = settings;
  for (char** entry = environ; *entry; ++entry) {
    const std::string start = llvm::StringRef(*entry).split('=').first.str() + "=";
    const auto replaces = [&](llvm::StringRef setting) { return setting.starts_with(start); };
    if (llvm::none_of(settings, replaces)) environment.emplace_back(*entry);
  }
  return environment;
}

llvm::Expected<std::string> find_program(const Process& process) {
  const llvm::StringRef name = process.command.front();
  const auto path = name.contains('/') ? absolute_path(name, process.directory)
                                       : llvm::sys::findProgramByName(name);
  if (path && llvm::sys::fs::can_execute(*path)) return *path;
  return failure("cannot run '" + name + "': no such program");
}

// LLVM's ExecuteAndWait can neither set the directory nor tie the child's life to ours.
pid_t start(const std::string& program, const Process& process, int output) {
  const Words environment = environment_with(process.environment);
  const auto arguments = pointers_to(process.command);
  const auto variables = pointers_to(environment);
  const pid_t child = fork();
  if (child != 0) return child;

  prctl(PR_SET_PDEATHSIG, SIGTERM);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (output >= 0) {
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
  }
  if (process.directory.empty() || chdir(process.directory.c_str()) == 0) {
    execve(program.c_str(), arguments.data(), variables.data());
  }
  _exit(127);
}

llvm::Expected<Outcome> run(const Process& process, bool capture) {
  auto program = find_program(process);
  if (!program) return program.takeError();
  llvm::outs().flush();

  int ends[2] = {-1, -1};
  if (capture && pipe2(ends, O_CLOEXEC) != 0) return failure(llvm::sys::StrError());
  const pid_t child = start(*program, process, ends[1]);
  llvm::SmallString<0> output;
  if (capture) {
    close(ends[1]);
    llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(ends[0], output));
    close(ends[0]);
  }
  int status = 0;
  if (child < 0 || llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0) {
    return failure("cannot run '" + *program + "': " + llvm::sys::StrError());
  }
  return Outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 std::string(output)};
}

std::string shell_word(llvm::StringRef word) {
  const auto is_plain = [](char c) {
    return llvm::isAlnum(c) || llvm::StringRef("%+,-./:=@_").contains(c);
  };
  if (!word.empty() && llvm::all_of(word, is_plain)) return word.str();
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

llvm::Expected<Outcome> run_attached(const Process& process) { return run(process, false); }

llvm::Expected<Outcome> run_captured(const Process& process) { return run(process, true); }

std::string shell_text(const Words& command) {
  Words quoted;
  for (const std::string& word : command) quoted.push_back(shell_word(word));
  return llvm::join(quoted, " ");
}

Words split_words(llvm::StringRef command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  return {words.begin(), words.end()};
}

}  // namespace metamorph::tool
