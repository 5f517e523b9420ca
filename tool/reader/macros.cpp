#include "reader/macros.h"

#include <algorithm>

#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace metamorph::tool {
namespace {

// The standard library needs most system macros, but not these of X11, curses, Qt and Windows.
bool is_intrusive_system_macro(llvm::StringRef name) {
  return llvm::is_contained(
      {"I",     "min",   "max",    "near",    "far",   "None",    "Status",  "Bool",    "Success",
       "True",  "False", "Always", "move",    "erase", "clear",   "timeout", "refresh", "major",
       "minor", "check", "verify", "require", "emit",  "signals", "slots",   "foreach", "forever"},
      name);
}

}  // namespace

const clang::MacroInfo* find_macro(clang::Preprocessor& preprocessor, llvm::StringRef name,
                                   clang::SourceLocation at) {
  const clang::IdentifierInfo* identifier = preprocessor.getIdentifierInfo(name);
  const clang::MacroInfo* macro =
      at.isValid() ? preprocessor.getMacroDefinitionAtLoc(identifier, at).getMacroInfo()
                   : preprocessor.getMacroInfo(identifier);
  return macro && !macro->isBuiltinMacro() ? macro : nullptr;
}

std::string definition_of(const clang::Preprocessor& preprocessor, const clang::MacroInfo& macro) {
  const auto range =
      clang::CharSourceRange::getTokenRange(macro.getDefinitionLoc(), macro.getDefinitionEndLoc());
  const std::string text = clang::Lexer::getSourceText(range, preprocessor.getSourceManager(),
                                                       preprocessor.getLangOpts())
                               .str();
  return one_line(lex(text));
}

void add_with_macros(clang::Preprocessor& preprocessor, llvm::StringRef name,
                     clang::SourceLocation at, Names& names) {
  if (!names.insert(name.str()).second) return;
  const clang::MacroInfo* macro = find_macro(preprocessor, name, at);
  if (!macro) return;
  for (const clang::Token& token : macro->tokens())
    if (const clang::IdentifierInfo* word = token.getIdentifierInfo())
      if (macro->getParameterNum(word) < 0)
        add_with_macros(preprocessor, word->getName(), at, names);
}

void add_changed_macros(clang::Preprocessor& preprocessor, const Names& names,
                        clang::SourceLocation at, std::vector<Macro>& macros) {
  for (const std::string& name : names) {
    const clang::MacroInfo* then = find_macro(preprocessor, name, at);
    if (then && then != find_macro(preprocessor, name) &&
        !preprocessor.getSourceManager().isInSystemHeader(then->getDefinitionLoc()) &&
        llvm::none_of(macros, [&](const Macro& macro) { return macro.name == name; }))
      macros.push_back({name, definition_of(preprocessor, *then)});
  }
}

std::vector<std::string> intrusive_macros(clang::Preprocessor& preprocessor) {
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  std::vector<std::string> names;
  for (const auto& entry : preprocessor.macros()) {
    const llvm::StringRef name = entry.first->getName();
    if (name.starts_with("_") || (name.size() > 2 && llvm::none_of(name, llvm::isLower))) continue;
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(entry.first);
    if (macro &&
        (!sources.isInSystemHeader(macro->getDefinitionLoc()) || is_intrusive_system_macro(name)))
      names.push_back(name.str());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace metamorph::tool
