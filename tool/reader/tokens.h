// C++ tokens of a piece of text. Clauses are compiled by the user's compiler, so the reader needs
// only their outline.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace metamorph::tool {

struct Token {
  clang::tok::TokenKind kind = clang::tok::eof;
  llvm::StringRef text;  ///< Points into the text that was lexed.

  bool is(llvm::StringRef spelling) const { return text == spelling; }
  bool is_any(std::initializer_list<llvm::StringRef> spellings) const;
  /// An identifier or a keyword.
  bool is_word() const { return kind == clang::tok::raw_identifier; }
  bool opens() const { return is_any({"(", "[", "{"}); }
  bool closes() const { return is_any({")", "]", "}"}); }
};

using Tokens = llvm::ArrayRef<Token>;
using Names = std::set<std::string>;

/// The text must be followed by a NUL, and outlive the tokens.
std::vector<Token> lex(llvm::StringRef text);

/// An empty token where the index is out of range, as one before the first is.
const Token& token_at(Tokens tokens, std::size_t index);

/// The index of the bracket that closes the one at `open`, or the number of tokens.
std::size_t closing_bracket(Tokens tokens, std::size_t open);

/// The same for a `<` that starts template arguments.
std::size_t closing_angle(Tokens tokens, std::size_t open);

/// The first bracket without its partner, or null.
const Token* unbalanced_bracket(Tokens tokens);

/// Splits at each separator outside brackets. No tokens give no parts.
std::vector<Tokens> split(Tokens tokens, llvm::StringRef separator);

/// Splits at commas, also keeping template arguments together.
std::vector<Tokens> split_types(Tokens tokens);

/// Whether the word at `index` stands alone: it is no member, qualified name or qualifier.
bool is_plain_name(Tokens tokens, std::size_t index);

/// The text from the first token to the last.
llvm::StringRef text_of(Tokens tokens);

/// The same without comments, and with one space for each gap.
std::string one_line(Tokens tokens);

/// A keyword of C++ that is an ordinary name in C.
bool is_cxx_only_keyword(llvm::StringRef word);

}  // namespace metamorph::tool
