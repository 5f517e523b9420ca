#include "instrument/mutants_text.h"

#include <vector>

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "instrument/mutants.h"

namespace metamorph::tool {
namespace {

// These also keep the copy's parentheses within the 256 levels that Clang accepts.
constexpr std::size_t max_repeated_tokens = 120;
constexpr std::size_t max_repeated_bytes = 4000;

struct RawToken {
  clang::tok::TokenKind kind;
  llvm::StringRef text;
};

std::vector<RawToken> tokens_of(llvm::StringRef code) {
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.CPlusPlus17 = true;
    options.LineComment = options.RawStringLiterals = true;
    return options;
  }();
  const std::string terminated = code.str();
  const char* const begin = terminated.c_str();
  clang::Lexer lexer({}, language, begin, begin, begin + code.size());
  std::vector<RawToken> tokens;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token))
    tokens.push_back(
        {token.getKind(),
         code.take_front(lexer.getBufferLocation() - begin).take_back(token.getLength())});
  return tokens;
}

bool is_self_contained(llvm::ArrayRef<RawToken> tokens) {
  int depth = 0;
  for (const RawToken& token : tokens) {
    using namespace clang::tok;
    if (llvm::is_contained({l_paren, l_square, l_brace}, token.kind)) ++depth;
    if (llvm::is_contained({r_paren, r_square, r_brace}, token.kind)) --depth;
    if (depth < 0 || token.kind == hash) return false;
  }
  return depth == 0;
}

}  // namespace

std::optional<FileSpan> span_of(clang::SourceRange tokens, const clang::ASTContext& context) {
  if (tokens.isInvalid()) return std::nullopt;
  const clang::SourceManager& sources = context.getSourceManager();
  const clang::CharSourceRange range = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(tokens), sources, context.getLangOpts());
  if (range.isInvalid()) return std::nullopt;
  const auto [file, begin] = sources.getDecomposedLoc(range.getBegin());
  const unsigned end = sources.getFileOffset(range.getEnd());
  return FileSpan{file, begin, end, sources.getBufferData(file).slice(begin, end)};
}

bool is_self_contained(llvm::StringRef code) { return is_self_contained(tokens_of(code)); }

bool is_repeatable(llvm::StringRef code) {
  if (code.size() > max_repeated_bytes) return false;
  const std::vector<RawToken> tokens = tokens_of(code);
  return tokens.size() <= max_repeated_tokens && is_self_contained(tokens) &&
         llvm::none_of(tokens, [](const RawToken& token) {
           return token.text.contains('\n') || token.text == "__COUNTER__";
         });
}

std::string on_one_line(llvm::StringRef code) {
  std::string line;
  const char* previous_end = nullptr;
  for (const RawToken& token : tokens_of(code)) {
    if (!line.empty() && token.text.begin() != previous_end) line += ' ';
    line += token.text;
    previous_end = token.text.end();
  }
  return line;
}

}  // namespace metamorph::tool
