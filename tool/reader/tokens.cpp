#include "reader/tokens.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"

namespace metamorph::tool {
namespace {

clang::LangOptions clause_language() {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.CPlusPlus17 = language.CPlusPlus20 = true;
  language.LineComment = language.RawStringLiterals = language.DollarIdents = true;
  return language;
}

std::vector<Tokens> split_at(Tokens tokens, llvm::StringRef separator, bool skip_angles) {
  std::vector<Tokens> parts;
  if (tokens.empty()) return parts;
  std::size_t start = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].opens()) {
      i = closing_bracket(tokens, i);
    } else if (skip_angles && tokens[i].is("<")) {
      const std::size_t end = closing_angle(tokens, i);
      if (end < tokens.size()) i = end;
    } else if (tokens[i].is(separator)) {
      parts.push_back(tokens.slice(start, i - start));
      start = i + 1;
    }
  }
  parts.push_back(tokens.drop_front(start));
  return parts;
}

}  // namespace

bool Token::is_any(std::initializer_list<llvm::StringRef> spellings) const {
  return llvm::is_contained(spellings, text);
}

std::vector<Token> lex(llvm::StringRef text) {
  static const clang::LangOptions language = clause_language();
  clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
  std::vector<Token> tokens;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    llvm::StringRef spelling(lexer.getBufferLocation() - token.getLength(), token.getLength());
    // The lexer counts a line splice as part of the token after it.
    if (token.needsCleaning()) spelling = spelling.ltrim("\\\r\n");
    tokens.push_back({token.getKind(), spelling});
  }
  return tokens;
}

const Token& token_at(Tokens tokens, std::size_t index) {
  static const Token none;
  return index < tokens.size() ? tokens[index] : none;
}

std::size_t closing_bracket(Tokens tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i].opens()) ++depth;
    if (tokens[i].closes() && --depth == 0) return i;
  }
  return tokens.size();
}

std::size_t closing_angle(Tokens tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i].closes() || tokens[i].is_any({";", "=", "||"})) break;
    if (tokens[i].opens()) {
      i = closing_bracket(tokens, i);
    } else if (tokens[i].is("<")) {
      ++depth;
    } else if (tokens[i].is_any({">", ">>"})) {
      depth -= static_cast<int>(tokens[i].text.size());
      if (depth <= 0) return i;
    }
  }
  return tokens.size();
}

const Token* unbalanced_bracket(Tokens tokens) {
  std::vector<const Token*> open;
  for (const Token& token : tokens) {
    if (token.opens()) open.push_back(&token);
    if (!token.closes()) continue;
    if (open.empty()) return &token;
    const llvm::StringRef partner = token.is(")") ? "(" : token.is("]") ? "[" : "{";
    if (!open.back()->is(partner)) return open.back()->is("(") ? &token : open.back();
    open.pop_back();
  }
  return open.empty() ? nullptr : open.back();
}

std::vector<Tokens> split(Tokens tokens, llvm::StringRef separator) {
  return split_at(tokens, separator, /*skip_angles=*/false);
}

std::vector<Tokens> split_types(Tokens tokens) {
  return split_at(tokens, ",", /*skip_angles=*/true);
}

bool is_plain_name(Tokens tokens, std::size_t index) {
  return tokens[index].is_word() && !token_at(tokens, index - 1).is_any({".", "->", "::"}) &&
         !token_at(tokens, index + 1).is("::");
}

llvm::StringRef text_of(Tokens tokens) {
  if (tokens.empty()) return {};
  const char* begin = tokens.front().text.begin();
  return {begin, static_cast<std::size_t>(tokens.back().text.end() - begin)};
}

std::string one_line(Tokens tokens) {
  std::string line;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (i > 0 && tokens[i - 1].text.end() != tokens[i].text.begin()) line += ' ';
    line += tokens[i].text;
  }
  return line;
}

bool is_cxx_only_keyword(llvm::StringRef word) {
  static const llvm::StringSet<> keywords{
      "and",        "and_eq",       "bitand",    "bitor",     "bool",
      "catch",      "char16_t",     "char32_t",  "char8_t",   "class",
      "co_await",   "co_return",    "co_yield",  "compl",     "concept",
      "const_cast", "consteval",    "constexpr", "constinit", "decltype",
      "delete",     "dynamic_cast", "explicit",  "export",    "false",
      "friend",     "mutable",      "namespace", "new",       "noexcept",
      "not",        "not_eq",       "nullptr",   "operator",  "or",
      "or_eq",      "private",      "protected", "public",    "reinterpret_cast",
      "requires",   "static_cast",  "template",  "this",      "throw",
      "true",       "try",          "typeid",    "typename",  "using",
      "virtual",    "wchar_t",      "xor",       "xor_eq"};
  return keywords.contains(word);
}

}  // namespace metamorph::tool
