#include "reader/snippets.h"

#include <memory>
#include <vector>

#include "clang/Parse/Parser.h"
#include "clang/Sema/ParsedTemplate.h"
#include "clang/Sema/Sema.h"

namespace metamorph::tool {
namespace {

namespace tok = clang::tok;

clang::Token make_token(tok::TokenKind kind, clang::SourceLocation at, std::size_t length) {
  clang::Token token;
  token.startToken();
  token.setKind(kind);
  token.setLocation(at);
  token.setLength(length);
  return token;
}

std::vector<clang::Token> parser_tokens(clang::Preprocessor& preprocessor, const Snippet& snippet) {
  std::vector<clang::Token> tokens;
  int depth = 0;
  for (const Token& token : snippet.tokens) {
    depth += int{token.opens()} - int{token.closes()};
    const clang::SourceLocation at = snippet.location_of(token);
    if (token.is(">>") && depth == 0) {
      tokens.insert(tokens.end(), 2, make_token(tok::greater, at, 1));
      continue;
    }
    clang::Token& made = tokens.emplace_back(make_token(token.kind, at, token.text.size()));
    if (made.isLiteral()) made.setLiteralData(token.text.data());
    if (!token.is_word()) continue;
    made.setIdentifierInfo(preprocessor.getIdentifierInfo(token.text));
    made.setKind(made.getIdentifierInfo()->getTokenID());
  }
  if (snippet.ends_with_angle) tokens.pop_back();
  // The source is over, so the parser's look-ahead must never run off these tokens.
  constexpr std::size_t look_ahead = 8;
  tokens.insert(tokens.end(), look_ahead,
                make_token(tok::eof, snippet.location_of(snippet.tokens.back()), 0));
  return tokens;
}

template <class Parse>
std::optional<clang::TemplateArgumentLoc> parse(clang::Sema& sema, const Snippet& snippet,
                                                Parse parse_argument) {
  clang::Preprocessor& preprocessor = sema.getPreprocessor();
  // The parser registers itself as this handler, and lives until the consumers have finished.
  auto* parser = static_cast<clang::Parser*>(preprocessor.getCodeCompletionHandler());
  if (!parser || snippet.tokens.empty()) return std::nullopt;

  const std::vector<clang::Token> tokens = parser_tokens(preprocessor, snippet);
  auto stream = std::make_unique<clang::Token[]>(tokens.size());
  llvm::copy(tokens, stream.get());
  preprocessor.EnterTokenStream(std::move(stream), tokens.size(), /*DisableMacroExpansion=*/false,
                                /*IsReinject=*/true);
  const clang::DiagnosticErrorTrap trap(sema.getDiagnostics());
  const clang::Sema::ContextRAII context(sema, snippet.scope);
  const clang::Parser::ParseScope scope(parser, clang::Scope::DeclScope);
  if (!snippet.scope->isTranslationUnit()) parser->getCurScope()->setEntity(snippet.scope);

  parser->ConsumeAnyToken();
  std::optional<clang::TemplateArgumentLoc> argument = parse_argument(*parser);
  if (parser->getCurToken().isNot(tok::eof) || trap.hasErrorOccurred()) argument.reset();
  while (parser->getCurToken().isNot(tok::eof)) parser->ConsumeAnyToken();
  return argument;
}

std::optional<clang::TemplateArgumentLoc> translate(clang::Sema& sema,
                                                    clang::ParsedTemplateArgument parsed) {
  clang::TemplateArgumentListInfo list;
  sema.translateTemplateArguments(clang::ASTTemplateArgsPtr(parsed), list);
  return list[0];
}

}  // namespace

std::optional<clang::TemplateArgumentLoc> parse_type(clang::Sema& sema, const Snippet& snippet) {
  return parse(sema, snippet, [&](clang::Parser& parser) {
    // This context also takes the bare name of a template.
    const clang::TypeResult type =
        parser.ParseTypeName(nullptr, clang::DeclaratorContext::TemplateArg);
    return type.isUsable() ? translate(sema, sema.ActOnTemplateTypeArgument(type)) : std::nullopt;
  });
}

std::optional<clang::TemplateArgumentLoc> parse_constant(clang::Sema& sema,
                                                         const Snippet& snippet) {
  return parse(sema, snippet, [&](clang::Parser& parser) {
    const clang::ExprResult value = parser.ParseConstantExpression();
    return value.isUsable() ? translate(sema, {clang::ParsedTemplateArgument::NonType, value.get(),
                                               value.get()->getBeginLoc()})
                            : std::nullopt;
  });
}

}  // namespace metamorph::tool
