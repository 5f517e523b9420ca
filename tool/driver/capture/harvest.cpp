#include "driver/capture/harvest.h"

#include <sys/file.h>
#include <unistd.h>

#include <set>

#include "../../../runtime/include/metamorph/capture/limits.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "fmt/format.h"
#include "instrument/capture_probes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

namespace fs = llvm::sys::fs;

/// What the log says of one function. Overloads share one.
struct Calls {
  std::string suite;
  llvm::StringSet<> seen, threw;
  Words lines;
  std::set<std::string> notes;
};

struct Log {
  std::map<std::string, Calls> functions;  ///< By name.
  std::set<std::string> keys;
};

llvm::Error run_program(Process program, const Harvest& job) {
  program.environment +=
      {"METAMORPH_CAPTURE_LOG=" + job.log, "METAMORPH_CAPTURE_PARENT=" + std::to_string(getpid())};
  auto outcome = job.shows_output ? run_attached(program) : run_captured(program);
  if (!outcome) return outcome.takeError();
  if (outcome->status == 0) return llvm::Error::success();
  constexpr std::size_t most_shown = 2000;
  llvm::errs() << llvm::StringRef(outcome->output).take_back(most_shown);
  warn(llvm::sys::path::filename(program.command.front()) + " ended with status " +
       llvm::Twine(outcome->status) + "; its calls until then are kept");
  return llvm::Error::success();
}

// The runtime's capture/probe.cpp writes the entries. One that is no JSON was cut short by a kill.
Log read_log(llvm::StringRef text) {
  Log log;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const auto value = llvm::expectedToOptional(llvm::json::parse(line));
    const llvm::json::Object* entry = value ? value->getAsObject() : nullptr;
    if (entry == nullptr) continue;
    const auto field = [&](const char* name) { return entry->getString(name).value_or("").str(); };
    log.keys.insert(field("key"));
    Calls& calls = log.functions[field("function")];
    calls.suite = field("suite");
    if (entry->get("note")) calls.notes.insert(field("note"));
    if (entry->get("threw")) calls.threw.insert(field("threw"));
    if (entry->get("case") && calls.seen.insert(field("case")).second)
      calls.lines.push_back(field("case"));
  }
  for (auto& [name, calls] : log.functions) {
    const llvm::StringSet<>& threw = calls.threw;
    llvm::erase_if(calls.lines, [&](const std::string& line) { return threw.contains(line); });
  }
  return log;
}

/// Returns how many lines are new. The file is replaced in one step, so a kill loses nothing.
llvm::Expected<std::size_t> add_to_file(const std::string& path, Calls& calls) {
  std::string text;
  if (fs::exists(path)) {
    if (auto error = read_file(path).moveInto(text)) return error;
  }
  // The limit is for each overload, which is what a line starts with.
  const auto start_of = [](llvm::StringRef line) { return line.split("\"inputs\"").first; };
  llvm::StringSet<> known;
  llvm::StringMap<std::size_t> counts;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line.consume_front("\xEF\xBB\xBF");
    if (known.insert(line.trim()).second) ++counts[start_of(line)];
  }
  if (!text.empty() && text.back() != '\n') text += '\n';
  std::size_t added = 0;
  for (const std::string& line : calls.lines) {
    if (known.contains(line)) continue;
    if (++counts[start_of(line)] > capture::most_cases) {
      calls.notes.insert(
          fmt::format("recording stopped at the limit of {} cases", capture::most_cases));
      continue;
    }
    text += line + '\n';
    ++added;
  }
  if (added == 0) return added;
  if (auto error = write_file(real_path(path), text)) return error;
  return added;
}

llvm::Expected<std::size_t> add_to_corpus(const std::string& folder, Log& log) {
  int lock = -1;
  std::error_code problem = fs::create_directories(folder);
  if (!problem) problem = fs::openFileForRead(folder, lock);
  if (problem) return llvm::createFileError(folder, problem);
  const std::unique_ptr<int, void (*)(int*)> closer(&lock, [](int* file) { close(*file); });
  if (llvm::sys::RetryAfterSignal(-1, flock, lock, LOCK_EX) != 0)
    return failure("cannot lock " + folder + ": " + llvm::sys::StrError());

  std::size_t total = 0;
  for (auto& [name, calls] : log.functions) {
    const std::string file = folder + "/" + calls.suite + ".captured.jsonl";
    auto added = add_to_file(file, calls);
    if (!added) return added.takeError();
    const std::size_t count = calls.lines.size();
    total += count;
    llvm::outs() << fmt::format("{}: {} case{}, {} new", name, count, count == 1 ? "" : "s",
                                *added);
    if (!calls.threw.empty()) llvm::outs() << "; left out " << calls.threw.size() << " that threw";
    llvm::outs() << (count > 0 ? " (" + short_path(file) + ")\n" : "\n");
    llvm::outs().flush();
    for (const std::string& note : calls.notes) warn(name + ": " + note);
  }
  return total;
}

void report_unrecorded(const Harvest& job, const Log& log) {
  for (const auto& [symbol, has_home] : job.wanted) {
    if (log.keys.count(probe_key(symbol)) != 0) continue;
    const llvm::StringRef name = llvm::StringRef(symbol).rsplit('@').first;
    const auto obstacle = job.obstacles.find(symbol);
    if (obstacle == job.obstacles.end()) {
      warn(name + " is not captured: none of the program's own sources defines it");
    } else if (!obstacle->second.empty()) {
      warn(name + " is not captured: " + obstacle->second);
    } else {
      llvm::outs() << name << ": never called\n";
    }
  }
}

}  // namespace

llvm::Expected<std::size_t> harvest(const Harvest& job) {
  if (auto error = write_file(job.log, "")) return error;
  for (const Process& program : job.programs) {
    if (auto error = run_program(program, job)) return error;
  }
  auto text = read_file(job.log);
  if (!text) return text.takeError();
  (void)fs::remove(job.log);
  Log log = read_log(*text);
  auto total = add_to_corpus(job.corpus, log);
  if (total) report_unrecorded(job, log);
  return total;
}

}  // namespace metamorph::tool
