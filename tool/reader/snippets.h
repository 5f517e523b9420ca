// Has Clang parse a type or a constant after the source's end, where it cannot change the object.
#pragma once

#include <optional>

#include "clang/AST/TemplateBase.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "reader/tokens.h"

namespace clang {
class Sema;
}

namespace metamorph::tool {

struct Snippet {
  Tokens tokens;
  llvm::function_ref<clang::SourceLocation(const Token&)> location_of;
  clang::DeclContext* scope = nullptr;
  bool ends_with_angle = false;  ///< Its last `>` is no part of it.
};

/// Each gives nothing on failure, and Clang may have said why.
std::optional<clang::TemplateArgumentLoc> parse_type(clang::Sema& sema, const Snippet& snippet);
std::optional<clang::TemplateArgumentLoc> parse_constant(clang::Sema& sema, const Snippet& snippet);

}  // namespace metamorph::tool
