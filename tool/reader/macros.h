// The user's macros, as far as they matter to clauses, which are compiled after the whole source.
#pragma once

#include <string>
#include <vector>

#include "clang/Basic/SourceLocation.h"
#include "model/function.h"
#include "reader/tokens.h"

namespace clang {
class MacroInfo;
class Preprocessor;
}  // namespace clang

namespace metamorph::tool {

/// The macro's definition at that place, or at the source's end for an invalid one. Null if none.
const clang::MacroInfo* find_macro(clang::Preprocessor& preprocessor, llvm::StringRef name,
                                   clang::SourceLocation at = {});

/// All that follows `#define`.
std::string definition_of(const clang::Preprocessor& preprocessor, const clang::MacroInfo& macro);

/// Adds the names, and all words in the macros that they lead to.
void add_with_macros(clang::Preprocessor& preprocessor, llvm::StringRef name,
                     clang::SourceLocation at, Names& names);

/// Those of the names whose definitions at that place have since been changed or removed.
void add_changed_macros(clang::Preprocessor& preprocessor, const Names& names,
                        clang::SourceLocation at, std::vector<Macro>& macros);

/// Macros such as `min`, `value` or `N`, which would break any header that came after them.
std::vector<std::string> intrusive_macros(clang::Preprocessor& preprocessor);

}  // namespace metamorph::tool
