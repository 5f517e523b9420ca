// Every difference between the supported versions of Clang.
#pragma once

#include "clang/Basic/Version.h"
#include "clang/Sema/Sema.h"

namespace metamorph::tool::compat {

inline clang::QualType specialize(clang::Sema& sema, clang::TemplateDecl& pattern,
                                  clang::SourceLocation at,
                                  clang::TemplateArgumentListInfo& arguments) {
#if CLANG_VERSION_MAJOR >= 22
  return sema.CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName(&pattern),
                                  at, arguments, /*Scope=*/nullptr,
                                  /*ForNestedNameSpecifier=*/false);
#else
  return sema.CheckTemplateIdType(clang::TemplateName(&pattern), at, arguments);
#endif
}

}  // namespace metamorph::tool::compat
