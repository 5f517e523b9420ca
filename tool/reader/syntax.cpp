#include "reader/syntax.h"

#include <map>
#include <string>

#include "fmt/core.h"

namespace metamorph::tool {
namespace {

using ClauseMap = std::map<std::string, Span>;

std::string usage(const Annotation& annotation) {
  return fmt::format("write {}({})", annotation.spelling(), annotation.attribute->arguments);
}

std::optional<Span> find(const ClauseMap& clauses, const std::string& name) {
  const auto found = clauses.find(name);
  return found == clauses.end() ? std::nullopt : std::optional(found->second);
}

bool is_integer_literal_below(Tokens tokens, long least) {
  long value = 0;
  return !llvm::StringRef(one_line(tokens)).getAsInteger(0, value) && value < least;
}

// The tokens outside all brackets that are one of the symbols, and follow an operand.
std::vector<const Token*> binary_operators(Tokens tokens,
                                           std::initializer_list<llvm::StringRef> symbols) {
  std::vector<const Token*> found;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& last = token_at(tokens, i - 1);
    const bool follows_operand =
        (last.is_word() && !last.is("not")) || last.closes() || clang::tok::isLiteral(last.kind);
    if (tokens[i].opens())
      i = closing_bracket(tokens, i);
    else if (follows_operand && tokens[i].is_any(symbols))
      found.push_back(&tokens[i]);
  }
  return found;
}

// The second operator of `0 <= x <= 100`. Template arguments need brackets of both directions.
const Token* chained_comparison(Tokens condition) {
  for (const Tokens alternative : split(condition, "||")) {
    for (const Tokens part : split(alternative, "&&")) {
      std::vector<const Token*> chain = binary_operators(part, {"<", "<="});
      const std::vector<const Token*> falling = binary_operators(part, {">", ">="});
      if (chain.empty() == falling.empty()) continue;
      if (chain.empty()) chain = falling;
      if (chain.size() > 1 && llvm::none_of(part, [](const Token& token) {
            return token.is_any({"==", "!=", "?", ">>", "and", "or", "&", "|", "^"});
          }))
        return chain[1];
    }
  }
  return nullptr;
}

bool is_arithmetic(Tokens condition) {
  return !binary_operators(condition, {"+", "-", "*", "/"}).empty() &&
         split(condition, "?").size() == 1 &&
         llvm::none_of(
             std::initializer_list<llvm::StringRef>{"==", "!=", "<", "<=", ">", ">=", "&&", "||",
                                                    "and", "or", "not_eq", "&", "|", "^", "="},
             [&](llvm::StringRef symbol) { return split(condition, symbol).size() > 1; });
}

class Parser {
 public:
  explicit Parser(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void parse(const Span& whole) {
    const Annotation& annotation = *whole.annotation;
    if (whole.tokens.empty())
      return error(whole, fmt::format("{} is empty; {}", annotation.spelling(), usage(annotation)));
    if (const Token* bracket = unbalanced_bracket(whole.tokens))
      return error(whole.with(*bracket), fmt::format("unmatched '{}'", bracket->text.str()));
    switch (annotation.attribute->kind) {
      case AttributeKind::relation:
        return relation(whole);
      case AttributeKind::example:
        return example(whole);
      case AttributeKind::input:
        return about_parameter(whole, syntax_.inputs);
      case AttributeKind::buffer:
        return about_parameter(whole, syntax_.buffers);
      case AttributeKind::precondition:
        if (is_expression(whole) && is_condition(whole))
          syntax_.preconditions.push_back(code(whole));
        return;
      case AttributeKind::output:
        return output(whole);
      case AttributeKind::rejects:
        for (const Tokens type : type_list(whole))
          syntax_.rejects.push_back(code(whole.with(type)));
        return;
      case AttributeKind::types:
        if (!type_list(whole).empty()) syntax_.types.push_back(whole);
        return;
      case AttributeKind::include:
        return include(whole);
    }
  }

  Syntax finish() {
    const auto named = names_.find("examples");
    if (named != names_.end() && syntax_.tests().size() > syntax_.relations.size())
      error(named->second, "'examples' is the name of the test of this function's examples");
    return std::move(syntax_);
  }

 private:
  void error(const Span& at, const std::string& message, const Fix& fix = {}) {
    diagnostics_.error(at.location(), message, fix);
  }

  Span code(const Span& span) { return syntax_.clauses.emplace_back(span); }

  // A comma operator would drop all but the last operand without a word.
  bool is_expression(const Span& span) {
    const std::vector<Tokens> statements = split(span.tokens, ";");
    if (statements.size() > 1) {
      const Span semicolon = span.with(*statements.front().end());
      const bool is_last = statements.size() == 2 && statements.back().empty();
      error(semicolon, "this clause is one expression, so it has no ';'",
            is_last ? replacing(semicolon, "") : Fix{});
      return false;
    }
    const std::vector<Tokens> operands = split_types(span.tokens);
    if (operands.size() <= 1) return true;
    error(span.with(*operands.front().end()),
          "this clause is one expression; join conditions with '&&', and values with "
          "std::make_tuple");
    return false;
  }

  // Both of these convert to bool, and would nearly always hold.
  bool is_condition(const Span& span) {
    if (const Token* second = chained_comparison(span.tokens)) {
      error(span.with(*second), "comparisons do not chain in C++; write 'a <= b && b <= c'");
      return false;
    }
    if (!is_arithmetic(span.tokens)) return true;
    error(
        span,
        "this is a value, not a condition; compare it with something, as in 'after == 2 * before'");
    return false;
  }

  // Reads `name(...), name(...)`. It gives nothing after a mistake.
  std::optional<ClauseMap> clauses(const Span& whole, llvm::ArrayRef<Tokens> parts,
                                   const std::vector<std::string>& known) {
    const std::size_t errors_before = diagnostics_.errors();
    ClauseMap found;
    for (const Tokens part : parts) {
      const Span head = whole.with(part.take_front());
      if (part.size() < 3 || !part[0].is_word() || !part[1].is("(")) {
        error(head, "expected a clause; " + usage(*whole.annotation));
        continue;
      }
      const std::string name = part[0].text.str();
      const std::size_t end = closing_bracket(part, 1);
      if (!llvm::is_contained(known, name))
        diagnostics_.unknown(head, fmt::format("unknown clause '{}'", name), known,
                             "the clauses are " + listed(known));
      else if (end + 1 < part.size())
        error(whole.with(part[end + 1]), fmt::format("expected ',' after '{}(...)'", name),
              part[end + 1].is_word() ? replacing(whole.with(part[end]), "),") : Fix{});
      else if (end == 2 && name != "when" && name != "call")
        error(head, fmt::format("'{}' is empty", name));
      else if (!found.emplace(name, whole.with(part.slice(2, end - 2))).second)
        error(head, fmt::format("'{}' is given twice", name));
    }
    for (const auto& [name, span] : found)
      if (name != "when" && name != "call") is_expression(span);
    if (diagnostics_.errors() > errors_before) return std::nullopt;
    for (const auto& [name, span] : found) code(span);
    return found;
  }

  void relation(const Span& whole) {
    const std::vector<Tokens> parts = split(whole.tokens, ",");
    const Span name = whole.with(parts.front());
    if (name.tokens.size() != 1 || !name.tokens[0].is_word()) {
      const llvm::StringRef text = text_of(name.tokens);
      const bool is_quoted =
          name.tokens.size() == 1 && text.starts_with("\"") && !text.contains(' ');
      return error(name,
                   "a relation starts with its name, an identifier; " + usage(*whole.annotation),
                   is_quoted ? replacing(name, text.trim('"').str()) : Fix{});
    }
    const std::string text = name.tokens[0].text.str();
    if (const auto [other, is_new] = names_.emplace(text, name); !is_new) {
      error(name, fmt::format("this function already has a relation named '{}'", text));
      return diagnostics_.note(other->second.location(), "the other one is here");
    }
    const auto found = clauses(whole, llvm::ArrayRef(parts).drop_front(),
                               {"when", "then", "samples", "cases", "timeout"});
    if (!found) return;
    if (found->count("then") && !is_condition(found->at("then"))) return;
    if (!found->count("when") && !found->count("then"))
      return error(
          name, fmt::format("relation '{}' checks nothing; give it 'when', 'then' or both", text));
    for (const auto& [clause, span] : *found)
      if (clause != "when" && clause != "then" && is_integer_literal_below(span.tokens, 1))
        return error(span, fmt::format("'{}' must be above 0", clause));
    syntax_.relations.push_back({name, find(*found, "when"), find(*found, "then"),
                                 find(*found, "samples"), find(*found, "cases"),
                                 find(*found, "timeout")});
  }

  void example(const Span& whole) {
    const auto found = clauses(whole, split(whole.tokens, ","), {"call", "returns"});
    if (!found) return;
    if (!found->count("call"))
      return error(whole, "an example needs 'call'; " + usage(*whole.annotation));
    syntax_.examples.push_back({found->at("call"), find(*found, "returns")});
  }

  void about_parameter(const Span& whole, std::vector<ParameterSyntax>& list) {
    const Tokens tokens = whole.tokens;
    if (tokens.size() < 3 || !tokens[0].is_word() || !tokens[1].is(","))
      return error(whole, "expected a parameter's name, a comma and an expression; " +
                              usage(*whole.annotation));
    const Span value = whole.with(tokens.drop_front(2));
    if (whole.annotation->attribute->kind == AttributeKind::input &&
        split_types(value.tokens).size() == 2) {
      const std::string draw = fmt::format("mt::pick({})", one_line(value.tokens));
      return error(value, "an input is one expression; for a range, write " + draw,
                   replacing(value, draw));
    }
    if (is_expression(value)) list.push_back({whole.with(tokens.take_front()), code(value)});
  }

  void output(const Span& whole) {
    if (syntax_.output) {
      error(whole, "a function has one output; join the two with std::make_pair");
      return diagnostics_.note(syntax_.output->location(), "the other one is here");
    }
    if (is_expression(whole)) syntax_.output = code(whole);
  }

  std::vector<Tokens> type_list(const Span& whole) {
    std::vector<Tokens> types = split_types(whole.tokens);
    if (llvm::none_of(types, [](Tokens type) { return type.empty(); })) return types;
    error(whole, "expected a type on each side of a comma");
    return {};
  }

  void include(const Span& whole) {
    const llvm::StringRef name = text_of(whole.tokens);
    const bool is_quoted = whole.tokens.size() == 1 && name.starts_with("\"");
    if (name.size() > 2 && (is_quoted || (name.starts_with("<") && name.ends_with(">"))))
      return syntax_.includes.push_back(whole);
    error(whole, "expected one header's name in quotes",
          name.contains('"') ? Fix{} : replacing(whole, "\"" + name.str() + "\""));
  }

  Diagnostics& diagnostics_;
  Syntax syntax_;
  ClauseMap names_;
};

}  // namespace

std::vector<const Annotation*> Syntax::tests() const {
  std::vector<const Annotation*> found;
  for (const RelationSyntax& relation : relations) found.push_back(relation.name.annotation);
  for (const ExampleSyntax& example : examples)
    if (example.returns) found.push_back(example.call.annotation);
  return found;
}

Syntax parse_syntax(const AnnotatedFunction& function, Diagnostics& diagnostics) {
  Parser parser(diagnostics);
  for (std::size_t i = 0; i < function.size(); ++i)
    for (const Annotation* annotation : function[i].annotations)
      parser.parse({annotation, annotation->tokens, i});
  return parser.finish();
}

}  // namespace metamorph::tool
