// Writes harvested constants as the arrays that the runtime draws from.
#pragma once

#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "model/constants.h"

namespace metamorph::tool {

/// Defines `mt_integers`, `mt_reals` and `mt_texts`, one a line, leaving out those that are empty.
std::string emit_constant_arrays(const Constants& constants);

/// The initialiser that names those arrays, such as `{mt_integers, {}, mt_texts}`.
std::string emit_constants_initializer(const Constants& constants);

/// An annotated function, and the graph of the source whose companion tests it.
struct TestedSymbol {
  std::string identity;
  std::string symbol;
  const ConstantGraph* own_graph = nullptr;
};

/// A C++ file that gives each function the constants that only other sources could see.
std::string emit_cross_file_constants(llvm::ArrayRef<TestedSymbol> functions,
                                      llvm::ArrayRef<const ConstantGraph*> graphs);

}  // namespace metamorph::tool
