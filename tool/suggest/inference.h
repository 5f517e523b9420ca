// From what a change was seen to do, to the laws that may explain it.
#pragma once

#include <vector>

#include "suggest/effects.h"

namespace metamorph::tool::suggest {

struct Inference {
  std::vector<Law> laws;  ///< The best first. The others stand in if it is refuted.
  std::optional<Law> near_miss;
};

Inference infer(const Subject& subject, const Conditions& conditions, const Change& change,
                llvm::ArrayRef<Observation> observations);

/// Whether a change is so plain that its law should have no exceptions.
bool is_telling(const Law& law);

}  // namespace metamorph::tool::suggest
