// Relations and examples, checked against the parameters.
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "fmt/core.h"
#include "reader/outline.h"
#include "reader/places.h"
#include "reader/signature.h"

namespace metamorph::tool {
namespace {

class RelationReader {
 public:
  RelationReader(const Signature& signature, const RelationSyntax& syntax)
      : signature_(signature), syntax_(syntax), diagnostics_(signature.reading.diagnostics) {
    for (const auto [slot, name] :
         llvm::zip(signature.slots, signature.names[syntax.name.declaration]))
      if (!slot.hidden() && !name.empty()) parameters_.insert(name);
    values_ = parameters_;
    values_.insert({"before", "after", "mt_before", "mt_after"});
  }

  Relation read() {
    relation_.name = syntax_.name.tokens[0].text.str();
    relation_.place =
        place_of(signature_.reading.context.getSourceManager(), syntax_.name.annotation->at);
    relation_.declaration = syntax_.name.declaration;
    relation_.when = clause(syntax_.when);
    relation_.then = clause(syntax_.then);
    relation_.samples = clause(syntax_.samples);
    relation_.cases = clause(syntax_.cases);
    relation_.timeout = clause(syntax_.timeout);
    relation_.compares_outputs = !syntax_.then;
    if (syntax_.when) read_when(*syntax_.when);
    if (syntax_.then) read_then(*syntax_.then);
    return relation_;
  }

 private:
  std::optional<Clause> clause(const std::optional<Span>& span) const {
    return span ? std::optional(signature_.clause(*span)) : std::nullopt;
  }

  const Token* use_of_after(const Span& span) const {
    for (std::size_t i = 0; i < span.tokens.size(); ++i) {
      const Token& token = span.tokens[i];
      if (token.is_any({"after", "mt_after"}) && is_plain_name(span.tokens, i) &&
          !parameters_.count(token.text.str()))
        return is_declared_at(span.tokens, i) ? nullptr : &token;
    }
    return nullptr;
  }

  bool mentions_output(const Names& words, const std::string& side) const {
    return words.count("mt_" + side) || (words.count(side) && !parameters_.count(side));
  }

  bool is_only_comparisons(Tokens statement) const {
    for (const Tokens alternative : split(statement, "||"))
      for (const Tokens part : split(alternative, "&&"))
        if (!sides_of(part, values_)) return false;
    return !statement.empty();
  }

  void report_result(const Span& then) const {
    const Reading& reading = signature_.reading;
    if (values_.count("result") || !reading.index.find("result").empty() ||
        reading.helpers.words().count("result"))
      return;
    for (std::size_t i = 0; i < then.tokens.size(); ++i) {
      if (!then.tokens[i].is("result") || !is_plain_name(then.tokens, i)) continue;
      if (is_declared_at(then.tokens, i)) return;
      const Span word = then.with(then.tokens[i]);
      const char* meant = syntax_.when ? "after" : "before";
      return diagnostics_.error(
          word.location(), fmt::format("only mt::output sees 'result'; did you mean '{}'?", meant),
          replacing(word, meant));
    }
  }

  void read_when(const Span& when) {
    if (const Token* after = use_of_after(when))
      diagnostics_.error(when.with(*after).location(),
                         "'after' is the follow-up's output, so only 'then' can see it");
    for (const Tokens statement : split(when.tokens, ";")) {
      if (is_only_comparisons(statement))
        diagnostics_.error(when.with(statement).location(),
                           "this comparison does nothing, as 'when' changes the input; assign with "
                           "'=', or restrict the cases with mt::precondition or mt::assume");
      if (token_at(statement, 0).is("return"))
        diagnostics_.error(when.with(statement).location(),
                           "'when' cannot return; discard a case with mt::assume");
    }
    for (const Token* variable : declared_variables(when.tokens, values_)) {
      const std::string name = variable->text.str();
      if (!values_.insert(name).second)
        diagnostics_.error(
            when.with(*variable).location(),
            parameters_.count(name)
                ? fmt::format("this declares a new '{}', and leaves the parameter as "
                              "it was; assign to it instead",
                              name)
                : fmt::format("'{}' is already a name in this relation", name));
      relation_.variables.push_back(name);
    }
    const Reading& reading = signature_.reading;
    const Effects effects{
        [&](llvm::StringRef name, std::size_t argument) {
          const std::optional<bool> known = reading.helpers.function_modifies(name, argument);
          return known ? known : reading.index.function_modifies(name, argument);
        },
        [&](llvm::StringRef name) { return reading.index.method_modifies(name); }};
    relation_.modifies_input = modifies_any(when.tokens, parameters_, effects);
  }

  void read_then(const Span& then) {
    if (const Token* after = syntax_.when ? nullptr : use_of_after(then))
      diagnostics_.error(then.with(*after).location(),
                         "without 'when' there is one call, and its output is 'before'",
                         replacing(then.with(*after), after->is("after") ? "before" : "mt_before"));
    const std::vector<Tokens> assigned = split(then.tokens, "=");
    if (assigned.size() > 1)
      diagnostics_.error(then.with(*assigned[0].end()).location(),
                         "'then' assigns instead of comparing; did you mean '=='?",
                         replacing(then.with(*assigned[0].end()), "=="));
    report_result(then);
    const Names words = signature_.words_in(then);
    relation_.compares_outputs =
        mentions_output(words, "after") && mentions_output(words, "before");
    const std::optional<Sides> sides = sides_of(then.tokens, values_);
    if (!sides) return;
    relation_.comparison = {signature_.clause(then.with(sides->left)), sides->symbol.str(),
                            signature_.clause(then.with(sides->right))};
    if (const std::optional<Tokens> tolerance = tolerance_of(*sides);
        tolerance && relation_.compares_outputs)
      relation_.tolerance = signature_.clause(then.with(*tolerance));
  }

  const Signature& signature_;
  const RelationSyntax& syntax_;
  Diagnostics& diagnostics_;
  Names parameters_;
  Names values_;
  Relation relation_;
};

std::optional<Clause> default_argument(const Signature& signature, const Slot& slot) {
  const bool is_as_written =
      llvm::is_contained({Passing::value, Passing::reference, Passing::rvalue_reference,
                          Passing::view, Passing::c_string},
                         slot.passing);
  if (!slot.declaration || !is_as_written || slot.holding == Holding::kept) return std::nullopt;
  const clang::SourceRange range = signature.function.getMostRecentDecl()
                                       ->getParamDecl(slot.declaration->getFunctionScopeIndex())
                                       ->getDefaultArgRange();
  const clang::ASTContext& context = signature.reading.context;
  const clang::SourceManager& sources = context.getSourceManager();
  if (range.isInvalid()) return std::nullopt;
  const llvm::StringRef text =
      clang::Lexer::getSourceText(sources.getExpansionRange(range), sources, context.getLangOpts())
          .ltrim("= ");
  if (text.empty() || text == "nullptr" || text == "NULL") return std::nullopt;
  return Clause{text.str(), text.str(), place_of(sources, range.getBegin())};
}

void check_arguments(Signature& signature, const Span& call) {
  std::vector<Slot*> visible;
  std::vector<std::string> names;
  for (Slot& slot : signature.slots) {
    if (slot.hidden()) continue;
    visible.push_back(&slot);
    names.push_back(slot.name);
  }
  const std::size_t given = split_types(call.tokens).size();
  bool fits = given <= visible.size();
  for (std::size_t i = given; i < visible.size() && fits; ++i) {
    visible[i]->default_argument = default_argument(signature, *visible[i]);
    fits = visible[i]->default_argument.has_value();
  }
  // A `<` and a `>` may be comparisons in two arguments.
  if (fits || split(call.tokens, ",").size() == visible.size()) return;
  signature.reading.diagnostics.error(
      call.location(), fmt::format("this example has {} argument{}, but the call takes {}", given,
                                   given == 1 ? "" : "s", names.empty() ? "none" : listed(names)));
}

}  // namespace

std::vector<Relation> read_relations(const Signature& signature) {
  std::vector<Relation> relations;
  for (const RelationSyntax& syntax : signature.syntax.relations)
    relations.push_back(RelationReader(signature, syntax).read());
  return relations;
}

std::vector<Example> read_examples(Signature& signature) {
  std::vector<Example> examples;
  for (const ExampleSyntax& syntax : signature.syntax.examples) {
    check_arguments(signature, syntax.call);
    examples.push_back({signature.clause(syntax.call), std::nullopt});
    if (syntax.returns) examples.back().returns = signature.clause(*syntax.returns);
  }
  return examples;
}

}  // namespace metamorph::tool
