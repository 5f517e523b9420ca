// Gathers annotations as the preprocessor passes over them. Clang's parser skips the arguments of
// a plugin's attribute and never sees those of an empty macro, so both are taken from the tokens.
#pragma once

#include <deque>
#include <vector>

#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include "reader/annotation.h"
#include "reader/diagnostics.h"

namespace clang {
class MacroArgs;
class Preprocessor;
}  // namespace clang

namespace metamorph::tool {

class Collector {
 public:
  /// It must live until the last token has been read.
  Collector(clang::Preprocessor& preprocessor, Diagnostics& diagnostics);
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;

  /// Clang applied the attribute whose name is at `name` to this declaration.
  void bind(clang::SourceLocation name, clang::Decl& declaration);

  /// In the order of the source. Those spelt as attributes have their declarations.
  std::deque<Annotation>& finish();

 private:
  class MacroCallbacks;
  using RawTokens = llvm::ArrayRef<clang::Token>;

  void on_macro(const clang::Token& name, clang::SourceLocation end, const clang::MacroArgs* args);
  void on_token(const clang::Token& token);
  void limit_pending(const clang::Token& token);
  void read_attribute_list(RawTokens tokens);
  void read_attribute(const clang::Token* scope, RawTokens tokens);
  void report_unknown_attribute(const clang::Token& name);

  Annotation& add(const Attribute& attribute, const clang::Token& name);
  bool take_verbatim(Annotation& annotation, clang::SourceLocation begin,
                     clang::SourceLocation end) const;
  void take_spelling(Annotation& annotation, RawTokens tokens) const;
  bool has_macro_for_clause(const Annotation& annotation) const;

  clang::Preprocessor& preprocessor_;
  Diagnostics& diagnostics_;
  std::deque<Annotation> annotations_;
  llvm::DenseMap<clang::SourceLocation, std::vector<clang::Decl*>> bound_;

  std::vector<Annotation*> pending_;  ///< Macros whose declaration has not ended yet.
  std::size_t started_ = 0;           ///< How many of them have seen a token since.
  bool after_bracket_ = false;
  int bracket_depth_ = 0;  ///< Above zero within `[[ ]]`.
  std::vector<clang::Token> attribute_tokens_;
};

}  // namespace metamorph::tool
