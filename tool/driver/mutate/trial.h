// One run of one relation, with one mutant on or with none.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "driver/mutate/mutated_program.h"
#include "driver/test_program.h"

namespace metamorph::tool {

inline constexpr std::uint64_t unlimited_visits = std::numeric_limits<std::uint64_t>::max();

/// What all trials share.
struct Bench {
  const MutatedProgram& program;
  std::string folder;     ///< Each trial gets a new folder in it.
  std::string directory;  ///< Where the program runs. Empty for the trial's own folder.
  Words corpus;           ///< Absolute. Never written to.
  unsigned megabytes = 0;
  unsigned jobs = 0;
};

struct Trial {
  std::string test;
  Words flags;
  std::optional<std::size_t> mutant = std::nullopt;
  /// How often the mutant may be reached before it counts as hanging. Without a mutant, how far
  /// the visits to each are counted.
  std::uint64_t visit_limit = unlimited_visits;
};

/// The verdict is empty if the test passed and is no relation.
struct TrialResult : RelationResult {
  std::string output;
  std::vector<std::uint64_t> visits;  ///< By mutant.
};

llvm::Expected<TrialResult> run_trial(const Bench& bench, const Trial& trial);

}  // namespace metamorph::tool
