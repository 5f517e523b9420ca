// Builds the one test program that holds every mutant.
#pragma once

#include <string>
#include <vector>

#include "driver/mutate/mirror.h"
#include "instrument/mutants.h"

namespace metamorph::tool {

struct MutatedProgram {
  std::string path;
  std::vector<Mutant> mutants;  ///< A mutant's number is its index.
  FileTexts originals;          ///< Of the files with mutants.
};

/// A mutant that the user's compiler refuses is left out, with a warning.
llvm::Expected<MutatedProgram> build_mutated_program(const Project& project);

}  // namespace metamorph::tool
