// Sums up what became of the mutants.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "driver/mutate/campaign.h"

namespace metamorph::tool {

struct Tally {
  std::array<std::size_t, 4> by_fate{};

  void add(Fate fate) { ++by_fate[static_cast<std::size_t>(std::min(fate, Fate::survived))]; }
  std::size_t operator[](Fate fate) const { return by_fate[static_cast<std::size_t>(fate)]; }
  std::size_t mutants() const { return by_fate[0] + by_fate[1] + by_fate[2] + by_fate[3]; }
  std::size_t caught() const { return mutants() - (*this)[Fate::survived]; }
  /// The percentage that was caught in any way.
  double score() const;
};

struct MutantResult {
  const Mutant* mutant = nullptr;
  Fates fates;
};

struct FunctionScore {
  std::string name;
  Tally tally;
};

struct RelationScore {
  std::string test;
  std::string name;
  Tally tally = {};       ///< Of the mutants that it reaches.
  std::size_t alone = 0;  ///< How many mutants violate no other relation.
  /// Every mutant that violates it also violates a relation that is not redundant.
  bool redundant = false;
};

struct Scores {
  std::vector<MutantResult> mutants;
  std::vector<FunctionScore> functions;  ///< In the order of the source.
  std::vector<RelationScore> relations;  ///< In the order of the baselines.
  Tally total;
};

Scores score(std::vector<MutantResult> mutants, llvm::ArrayRef<Baseline> baselines);

/// The indices of the relations under which the mutant met this fate.
std::vector<std::size_t> relations_with(Fate wanted, const Fates& fates);

}  // namespace metamorph::tool
