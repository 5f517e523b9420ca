// Chooses the few laws of a function that each say something new.
#pragma once

#include <vector>

#include "suggest/law.h"

namespace metamorph::tool::suggest {

/// `laws` are in the order of their changes, and the best of each change first.
std::vector<Law> select(const Subject& subject, const Conditions& conditions,
                        llvm::ArrayRef<Law> laws);

/// The near misses that are worth a look, given the laws that hold.
std::vector<Law> select_suspects(llvm::ArrayRef<Law> near_misses, llvm::ArrayRef<Law> laws);

}  // namespace metamorph::tool::suggest
