// Harvests the constants that functions mention, and follows what they refer to.
#pragma once

#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "model/constants.h"

namespace clang {
class ASTContext;
class FunctionDecl;
}  // namespace clang

namespace metamorph::tool {

/// The function's key in a ConstantGraph. It is the same in every source that can name the
/// function, in C and in C++. The instantiations of a template share one.
std::string symbol_of(const clang::FunctionDecl& function);

/// Covers the annotated functions, the definitions that other sources can link to, and all that
/// these reach outside system headers. Inline code that none of them uses is never visited.
ConstantGraph harvest_constants(clang::ASTContext& context,
                                llvm::ArrayRef<const clang::FunctionDecl*> annotated);

}  // namespace metamorph::tool
