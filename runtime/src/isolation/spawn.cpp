#include "isolation/spawn.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <system_error>

#include "isolation/coverage.h"
#include "isolation/system.h"

namespace metamorph::detail {
namespace {

using Words = std::vector<std::string>;

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

// The worker runs its one test, and writes none of the parent's reports.
Words worker_arguments() {
  Words arguments;
  for (const std::string& argument : invocation().arguments) {
    if (!starts_with(argument, "--gtest_") && !starts_with(argument, "--mt_replay="))
      arguments.push_back(argument);
  }
  return arguments;
}

Words worker_environment(const Assignment& assigned, bool explains) {
  Words entries = share_coverage();
  entries.push_back(fmt::format("{}={} {} {} {} {}", assignment_variable, assigned.function_index,
                                assigned.relation_index, assigned.socket, assigned.progress,
                                assigned.parent));
  for (const char* const options :
       {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "MSAN_OPTIONS"}) {
    // A report must end the worker, or it would pass unseen. The user's own options come later, and
    // win.
    const char* const own = std::getenv(options);
    entries.push_back(fmt::format("{}=halt_on_error=1:{}{}", options,
                                  explains ? "" : "symbolize=0:", own != nullptr ? own : ""));
  }
  entries.push_back(fmt::format("GTEST_FILTER={}.{}", worker_suite, worker_test));
  Words dropped{"GTEST_", "XML_OUTPUT_FILE=", "TESTBRIDGE_TEST_ONLY=", "TEST_PREMATURE_EXIT_FILE="};
  for (const std::string& entry : entries) dropped.push_back(entry.substr(0, entry.find('=') + 1));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto drops = [&](const std::string& prefix) { return starts_with(*entry, prefix); };
    if (std::none_of(dropped.begin(), dropped.end(), drops)) entries.emplace_back(*entry);
  }
  return entries;
}

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

pid_t spawn_worker(const Assignment& assigned, int output, bool explains) {
  Words arguments = worker_arguments(), environment = worker_environment(assigned, explains);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Duplicating a descriptor onto itself lets it be inherited.
  for (const int kept : {assigned.socket, assigned.progress})
    posix_spawn_file_actions_adddup2(&actions, kept, kept);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, output, stream);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, invocation().directory.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  // The link itself still leads to this program after a build has replaced its file. But under
  // Valgrind only reading the link gives the program.
  const char* const self = "/proc/self/exe";
  const std::filesystem::path named = std::filesystem::read_symlink(self);
  pid_t worker = 0;
  const int error =
      posix_spawn(&worker, std::filesystem::exists(named) ? named.c_str() : self, &actions,
                  &attributes, pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start a worker process");
  return worker;
}

}  // namespace metamorph::detail
