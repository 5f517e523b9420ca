#include "driver/mutate/trial.h"

#include <fmt/format.h>

#include <atomic>
#include <cstring>

#include "driver/files.h"
#include "driver/process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace metamorph::tool {
namespace {

Process process_of(const Bench& bench, const Trial& trial, const std::string& folder) {
  Words command = Words{bench.program.path, "--gtest_filter=" + trial.test,
                        "--mt_json=" + folder + "/results.json"} +
                  trial.flags;
  // Failures are saved in the first folder, and no other trial may meet them.
  if (!bench.corpus.empty()) {
    command.push_back("--mt_corpus=" + folder + ":" + llvm::join(bench.corpus, ":"));
  }
  const Words settings = {
      fmt::format("METAMORPH_MUTANT={} {} {}", trial.mutant ? std::to_string(*trial.mutant) : "-1",
                  trial.visit_limit, bench.megabytes),
      "METAMORPH_MUTANT_VISITS=" + folder + "/visits",
      // The system's limit would count AddressSanitizer's shadow memory, so it keeps one itself.
      fmt::format("ASAN_OPTIONS=max_allocation_size_mb={0}:hard_rss_limit_mb={0}:{1}",
                  bench.megabytes, llvm::sys::Process::GetEnv("ASAN_OPTIONS").value_or(""))};
  return {command, bench.directory.empty() ? folder + "/work" : bench.directory,
          neutral_environment() + settings};
}

}  // namespace

llvm::Expected<TrialResult> run_trial(const Bench& bench, const Trial& trial) {
  static std::atomic<unsigned> count = 0;
  const std::string folder = fmt::format("{}/trial-{}", bench.folder, count++);
  if (const auto error = llvm::sys::fs::create_directories(folder + "/work")) {
    return llvm::createFileError(folder, error);
  }
  TrialResult result;
  result.visits.resize(bench.program.mutants.size());
  std::string visits(result.visits.size() * sizeof(std::uint64_t), '\0');
  if (auto error = write_file(folder + "/visits", visits)) return error;

  auto outcome = run_captured(process_of(bench, trial, folder));
  if (!outcome) return outcome.takeError();
  result.output = std::move(outcome->output);
  if (auto relation = read_relation_result(folder + "/results.json")) {
    static_cast<RelationResult&>(result) = std::move(*relation);
  }
  if (result.verdict.empty() && outcome->status != 0) result.verdict = "crashed";

  if (auto error = read_file(folder + "/visits").moveInto(visits)) return error;
  visits.resize(result.visits.size() * sizeof(std::uint64_t));
  std::memcpy(result.visits.data(), visits.data(), visits.size());
  if (trial.mutant && result.visits[*trial.mutant] > trial.visit_limit)
    result.verdict = "timed_out";
  (void)llvm::sys::fs::remove_directories(folder);
  return result;
}

}  // namespace metamorph::tool
