#include "driver/mutate/campaign.h"

#include <fmt/format.h>

#include <algorithm>

#include "driver/parallel.h"
#include "llvm/Support/Threading.h"

namespace metamorph::tool {
namespace {

constexpr std::uint64_t quick_cases = 500;
constexpr double quick_share_of_time = 0.1;

/// A mutant hangs if it is reached this many times as often as without it, and then some.
constexpr std::uint64_t hang_factor = 50;
constexpr std::uint64_t hang_margin = 5'000'000;

Words flags_for(std::uint64_t cases, double seconds, const std::string& seed) {
  Words flags = {fmt::format("--mt_cases={}", std::max<std::uint64_t>(cases, 1)),
                 fmt::format("--mt_time={}", seconds)};
  if (!seed.empty()) flags.push_back("--mt_seed=" + seed);
  return flags;
}

llvm::Error run_baseline(const Bench& bench, const Limits& limits, Baseline& baseline) {
  const Words timeout =
      limits.timeout > 0 ? Words{fmt::format("--mt_timeout={}", limits.timeout)} : Words{};
  const auto run = [&](const Words& flags, std::uint64_t visit_limit, TrialResult& result) {
    return run_trial(bench, {baseline.test, flags + timeout, std::nullopt, visit_limit})
        .moveInto(result);
  };
  TrialResult& full = baseline.full;
  if (auto error = run(flags_for(limits.cases, limits.seconds, limits.seed), 0, full)) return error;
  // The output may vary so seldom that only an ordinary, longer run sees it.
  if (full.verdict == "vacuous") {
    if (auto error = run({"--mt_seed=" + std::to_string(full.seed)}, 0, full)) return error;
  }
  if (full.verdict != "held") return llvm::Error::success();
  return run(flags_for(std::min(quick_cases, full.checks), limits.seconds * quick_share_of_time,
                       std::to_string(full.seed)),
             unlimited_visits, baseline.quick);
}

/// A mutant meets only the cases that passed without it, so it gets no credit for a real fault.
Trial trial_of(std::size_t mutant, const Baseline& baseline, const Limits& limits, bool quick,
               double seconds) {
  const TrialResult& unmutated = quick ? baseline.quick : baseline.full;
  // No check of the unmutated run took longer than the whole of it.
  const double timeout = limits.timeout > 0 ? limits.timeout : 1 + 2 * baseline.full.seconds;
  // A mutant may have every case discarded, and then only the time ends its run.
  seconds = std::min(seconds, 0.5 + 20 * unmutated.seconds);
  const Words flags = flags_for(unmutated.checks, seconds, std::to_string(baseline.full.seed)) +
                      Words{"--mt_shrink_time=0", fmt::format("--mt_timeout={}", timeout)};
  return {baseline.test, flags, mutant,
          quick ? unmutated.visits[mutant] * hang_factor + hang_margin : unlimited_visits};
}

Fate fate_of(llvm::StringRef verdict) {
  if (verdict == "held") return Fate::survived;
  if (verdict == "vacuous") return Fate::vacuous;
  if (verdict == "violated" || verdict == "flaky") return Fate::violated;
  return verdict == "timed_out" ? Fate::timed_out : Fate::crashed;
}

struct Pairing {
  std::size_t mutant;
  const Baseline* baseline;
  Fate* fate;
};

llvm::Error try_survivors(const Bench& bench, llvm::ArrayRef<Baseline> baselines,
                          const Limits& limits, bool quick, std::vector<Fates>& fates) {
  std::vector<Pairing> pairings;
  for (std::size_t mutant = 0; mutant < fates.size(); ++mutant) {
    if (overall(fates[mutant]) != Fate::survived) continue;
    for (auto& [index, fate] : fates[mutant]) {
      const Baseline& baseline = baselines[index];
      const bool can_tell = quick ? baseline.quick.visits[mutant] > 0
                                  : baseline.full.checks > baseline.quick.checks ||
                                        baseline.quick.visits[mutant] == 0;
      if (can_tell) pairings.push_back({mutant, &baseline, &fate});
    }
  }
  if (pairings.empty()) return llvm::Error::success();
  const char* activity = quick ? "Trying mutants" : "Searching longer for the survivors";
  print_diagnostics(fmt::format("{}: {} runs\n", activity, pairings.size()));
  // A mutant may be slower, and should still meet every case that the unmutated run did.
  double seconds = 4 * limits.seconds;
  if (limits.pass_seconds > 0) {
    const unsigned threads = llvm::hardware_concurrency(bench.jobs).compute_thread_count();
    seconds =
        std::min(seconds, limits.pass_seconds * threads / static_cast<double>(pairings.size()));
  }
  return in_parallel(activity, pairings.size(), bench.jobs, [&](std::size_t i) {
    const auto [mutant, baseline, fate] = pairings[i];
    auto result = run_trial(bench, trial_of(mutant, *baseline, limits, quick, seconds));
    if (!result) return result.takeError();
    // A relation's own `cases` can take a mutant far past the run that its visit limit came from.
    const bool outran =
        quick && result->verdict == "timed_out" && result->checks > baseline->quick.checks;
    if (!outran) *fate = fate_of(result->verdict);
    return llvm::Error(llvm::Error::success());
  });
}

}  // namespace

llvm::Expected<std::vector<Baseline>> run_baselines(const Bench& bench, const Words& tests,
                                                    const Limits& limits) {
  std::vector<Baseline> baselines(tests.size());
  auto error = in_parallel("Running without mutants", tests.size(), bench.jobs, [&](std::size_t i) {
    baselines[i].test = tests[i];
    return run_baseline(bench, limits, baselines[i]);
  });
  if (error) return error;
  llvm::erase_if(baselines, [](const Baseline& baseline) { return baseline.full.verdict.empty(); });
  return baselines;
}

llvm::Expected<std::vector<Fates>> run_mutants(const Bench& bench,
                                               llvm::ArrayRef<Baseline> baselines,
                                               const Limits& limits) {
  std::vector<Fates> fates(bench.program.mutants.size());
  for (std::size_t index = 0; index < baselines.size(); ++index) {
    for (std::size_t mutant = 0; mutant < fates.size(); ++mutant) {
      if (baselines[index].full.visits[mutant] > 0) fates[mutant][index] = Fate::survived;
    }
  }
  for (const bool quick : {true, false}) {
    if (auto error = try_survivors(bench, baselines, limits, quick, fates)) return error;
  }
  return fates;
}

Fate overall(const Fates& fates) {
  Fate strongest = Fate::survived;
  for (const auto& [index, fate] : fates) strongest = std::min(strongest, fate);
  return strongest;
}

}  // namespace metamorph::tool
