// Runs the relations against the unmutated program, and then against each mutant that they reach.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "driver/mutate/trial.h"

namespace metamorph::tool {

/// From the strongest evidence to the weakest. A mutant that makes a relation vacuous was caught
/// by no condition, so it counts as a survivor.
enum class Fate : std::uint8_t { violated, crashed, timed_out, survived, vacuous };

struct Limits {
  std::uint64_t cases = 0;
  double seconds = 0;
  double timeout = 0;  ///< 0: worked out from the unmutated run.
  std::string seed;
  double pass_seconds = 0;  ///< Shared among the runs of each pass over the mutants. 0: no limit.
};

/// A relation, and how it ran without a mutant.
struct Baseline {
  std::string test;
  TrialResult full;   ///< Its visits tell only whether a mutant is reached.
  TrialResult quick;  ///< Fewer cases, with every visit counted.
};

/// What became of one mutant under each relation that reaches it, by the baseline's index.
using Fates = std::map<std::size_t, Fate>;

/// Tests that are no relations are left out. A relation that fails keeps its verdict and output.
llvm::Expected<std::vector<Baseline>> run_baselines(const Bench& bench, const Words& tests,
                                                    const Limits& limits);

/// Every relation gets a quick try at each mutant. Only the survivors cost a full search.
llvm::Expected<std::vector<Fates>> run_mutants(const Bench& bench,
                                               llvm::ArrayRef<Baseline> baselines,
                                               const Limits& limits);

/// Never `vacuous`.
Fate overall(const Fates& fates);

}  // namespace metamorph::tool
