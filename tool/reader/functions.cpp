#include "reader/functions.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/SourceManager.h"
#include "fmt/core.h"
#include "reader/callee.h"
#include "reader/generators.h"
#include "reader/instances.h"
#include "reader/macros.h"
#include "reader/places.h"
#include "reader/signature.h"

namespace metamorph::tool {
namespace {

void mark_survivors(Signature& signature) {
  for (const RelationSyntax& relation : signature.syntax.relations) {
    if (relation.then)
      for (const std::size_t index : signature.named_in(*relation.then))
        signature.slots[index].must_survive = true;
    if (relation.samples)
      for (Slot& slot : signature.slots) slot.must_survive = true;
  }
}

// The compiler finds misspellings, but not other words for the same thing.
void report_synonyms(const Span& clause, Reading& reading) {
  static const llvm::StringMap<const char*> meanings{
      {"shuffle", "permute"}, {"random", "pick"}, {"range", "pick"},    {"choose", "one_of"},
      {"arbitrary", "any"},   {"equal", "same"},  {"near", "close"},    {"approx", "close"},
      {"multiply", "scale"},  {"shift", "add"},   {"append", "insert"}, {"erase", "remove"}};
  for (std::size_t i = 2; i < clause.tokens.size(); ++i) {
    const Span word = clause.with(clause.tokens[i]);
    const std::string name = clause.tokens[i].text.str();
    const char* meant = meanings.lookup(name);
    const bool is_users = !reading.index.find(name).empty() || reading.helpers.words().count(name);
    if (meant && clause.tokens[i - 2].is("mt") && clause.tokens[i - 1].is("::") && !is_users)
      reading.diagnostics.error(
          word.location(), fmt::format("there is no 'mt::{}'; did you mean 'mt::{}'?", name, meant),
          replacing(word, meant));
  }
}

// C's abs would cut a real down to an integer, and so hide any difference below 1.
void prefer_standard_abs(const Reading& reading, Function& function) {
  if (llvm::any_of(reading.index.find("abs"),
                   [&](const clang::NamedDecl* own) {
                     return !reading.context.getSourceManager().isInSystemHeader(
                         own->getCanonicalDecl()->getLocation());
                   }) ||
      reading.helpers.function_modifies("abs", 0).has_value())
    return;
  function.aliases.emplace_back("using std::abs;");
  function.standard_names.insert("abs");
}

void read_words(const Signature& signature, Function& function) {
  Reading& reading = signature.reading;
  Names plain_words;
  for (const Span& clause : signature.syntax.clauses) {
    report_synonyms(clause, reading);
    const Names words = signature.words_in(clause);
    add_changed_macros(reading.preprocessor, words, clause.annotation->at, function.macros);
    function.user_names.insert(words.begin(), words.end());
    for (std::size_t i = 0; i < clause.tokens.size(); ++i) {
      if (!clause.tokens[i].is_word()) continue;
      function.user_names.insert(clause.tokens[i].text.str());
      if (clause.tokens[i].is("std"))
        function.standard_names.insert(token_at(clause.tokens, i + 2).text.str());
      if (!token_at(clause.tokens, i - 1).is_any({".", "->", "::"}))
        plain_words.insert(clause.tokens[i].text.str());
    }
  }
  Names parameters;
  for (const Slot& slot : signature.slots) {
    parameters.insert(slot.name);
    if (slot.default_argument)
      for (const Token& token : lex(slot.default_argument->text))
        if (token.is_word()) plain_words.insert(token.text.str());
  }
  for (const std::vector<std::string>& names : signature.names)
    parameters.insert(names.begin(), names.end());
  parameters.erase("");
  function.user_names.insert(parameters.begin(), parameters.end());
  // A macro defined further down must not replace these.
  parameters.insert({"before", "after", "result"});
  for (const std::string& name : parameters) {
    plain_words.erase(name);
    if (find_macro(reading.preprocessor, name)) function.macros.push_back({name, std::nullopt});
  }
  plain_words.erase("mt");
  if (plain_words.count("abs") > 0) prefer_standard_abs(reading, function);
  alias_members(signature.function, plain_words, reading, function);
  function.may_redraw = function.user_names.count("redraw") ||
                        reading.helpers.words().count("redraw") ||
                        runtime_namespace(reading.context) != nullptr;
}

Function read_function(const AnnotatedFunction& annotated, const Instance& instance,
                       const Syntax& syntax, clang::SourceLocation at, Reading& reading) {
  const clang::FunctionDecl& declaration = *instance.function;
  Function function;
  function.aliases = instance.aliases;
  function.place =
      place_of(reading.context.getSourceManager(), annotated.front().function->getLocation());
  if (const auto why = why_uncallable(declaration, reading)) {
    function.name = declaration.getQualifiedNameAsString();
    reading.diagnostics.error(
        at, fmt::format("cannot test '{}': it is {}", declaration.getNameAsString(), *why));
    return function;
  }
  read_callee(declaration, reading, function);

  // Each step builds on those before it, so their mistakes would only echo.
  const std::size_t errors_before = reading.diagnostics.errors();
  const auto is_sound = [&] { return reading.diagnostics.errors() == errors_before; };
  Signature signature{reading, declaration, syntax, at, {}, {}};
  declare_slots(signature, annotated);
  if (is_sound()) read_buffers(signature);
  if (is_sound()) read_owned_forms(signature);
  if (is_sound()) function.output_parameter = read_output(signature);
  function.draw_order = draw_order(signature);
  function.relations = read_relations(signature);
  function.examples = read_examples(signature);
  mark_survivors(signature);
  read_words(signature, function);

  if (syntax.output) function.output = signature.clause(*syntax.output);
  for (const Span& condition : syntax.preconditions)
    function.preconditions.push_back(signature.clause(condition));
  for (const Span& type : syntax.rejects) function.rejects.push_back(signature.clause(type));
  function.parameters.assign(signature.slots.begin(), signature.slots.end());
  function.parameter_names = signature.names;
  return function;
}

// The function with only the tests that stand in the file of `first`.
Function part_in_file(Function function, const Syntax& syntax, const Annotation& first,
                      const clang::SourceManager& sources) {
  function.annotation_file = real_path(sources, first.at);
  function.identity =
      fmt::format("{}:{} {} {}", function.annotation_file, sources.getFileOffset(first.at),
                  function.name, function.signature);
  const auto is_here = [&](const Span& span) {
    return real_path(sources, span.annotation->at) == function.annotation_file;
  };
  std::vector<Relation> relations;
  for (const auto [relation, written] : llvm::zip(function.relations, syntax.relations))
    if (is_here(written.name)) relations.push_back(std::move(relation));
  function.relations = std::move(relations);
  for (const auto [example, written] : llvm::zip(function.examples, syntax.examples))
    if (!is_here(written.call)) example.returns.reset();
  return function;
}

bool is_broken(const AnnotatedFunction& annotated) {
  return llvm::any_of(annotated, [](const AnnotatedDeclaration& declaration) {
    const clang::FunctionDecl& function = *declaration.function;
    return function.isInvalidDecl() || function.getType()->containsErrors() ||
           llvm::any_of(function.parameters(), [](const clang::ParmVarDecl* parameter) {
             return parameter->isInvalidDecl();
           });
  });
}

}  // namespace

std::vector<ReadFunction> read_tested(const AnnotatedFunction& annotated, const Syntax& syntax,
                                      Reading& reading) {
  const clang::SourceManager& sources = reading.context.getSourceManager();
  const std::vector<const Annotation*> tests = syntax.tests();
  const clang::SourceLocation at = tests.front()->at;
  if (is_broken(annotated)) {
    reading.diagnostics.error(
        at, fmt::format("cannot test '{}': Clang could not compile its declaration",
                        annotated.front().function->getNameAsString()));
    return {};
  }
  std::vector<const Annotation*> first_of_each_file;
  Names files;
  for (const Annotation* test : tests)
    if (files.insert(real_path(sources, test->at)).second) first_of_each_file.push_back(test);

  std::optional<Clause> missing_helper;
  for (const AnnotatedDeclaration& declaration : annotated)
    if (!missing_helper)
      missing_helper = reading.helpers.missing_for(declaration.annotations.front()->at);

  std::vector<ReadFunction> functions;
  for (const Instance& instance : instances_of(annotated, syntax, at, reading)) {
    Function whole;
    const auto read = [&] { whole = read_function(annotated, instance, syntax, at, reading); };
    // Without its helper, whatever else seems wrong with the function may not be.
    if (missing_helper)
      reading.diagnostics.first_error_of(read);
    else
      read();
    whole.deferred_error = missing_helper;
    for (const Annotation* first : first_of_each_file)
      functions.push_back({instance.function, part_in_file(whole, syntax, *first, sources)});
  }
  return functions;
}

UntestedFunction read_untested(const AnnotatedFunction& annotated, const Syntax& syntax,
                               Reading& reading) {
  const clang::FunctionDecl& declaration = *annotated.front().function;
  UntestedFunction untested;
  untested.function.name = declaration.getQualifiedNameAsString();
  untested.function.place = place_of(reading.context.getSourceManager(), declaration.getLocation());
  untested.obstacle = reading.diagnostics.first_error_of([&] {
    const std::vector<Instance> instances =
        instances_of(annotated, syntax, declaration.getLocation(), reading);
    if (!instances.empty())
      untested.function =
          read_function(annotated, instances.front(), syntax, declaration.getLocation(), reading);
  });
  return untested;
}

}  // namespace metamorph::tool
