// The types for which the user has specialised metamorph::Generator.
#pragma once

#include "clang/AST/Type.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "reader/helpers.h"

namespace clang {
class Sema;
}

namespace metamorph::tool {

/// The runtime's namespace, if the source includes its headers.
const clang::NamespaceDecl* runtime_namespace(const clang::ASTContext& context);

class Generators {
 public:
  Generators(clang::Sema& sema, const Helpers& helpers);

  bool cover(clang::QualType type) const;

 private:
  void read_source(const clang::ASTContext& context);
  void read_helper(clang::Sema& sema, Tokens type);

  llvm::SmallPtrSet<const clang::Type*, 4> types_;
  Names names_;  ///< Of templates, and of types that only a helper's own scope could resolve.
};

}  // namespace metamorph::tool
