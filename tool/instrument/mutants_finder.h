// Finds the mutants of one parsed source, and chooses among those of a whole program.
#pragma once

#include <string>
#include <vector>

#include "instrument/mutants.h"
#include "model/constants.h"

namespace clang {
class Sema;
}  // namespace clang

namespace metamorph::tool {

struct SourceMutants {
  /// Of every function in the main file, and in a header that defines an annotated function.
  std::vector<Mutant> mutants;
  ConstantGraph calls;
};

/// `annotated` holds the symbols of the whole program's annotated functions.
SourceMutants find_mutants(clang::Sema& sema, llvm::ArrayRef<std::string> annotated);

/// The mutants of the annotated functions and of what they call, sorted and each once.
std::vector<Mutant> reachable_mutants(llvm::ArrayRef<SourceMutants> sources,
                                      llvm::ArrayRef<std::string> annotated);

}  // namespace metamorph::tool
