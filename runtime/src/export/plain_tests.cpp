#include "export/plain_tests.h"

#include <fmt/format.h>

#include <sstream>

#include "check/derived.h"
#include "export/comparisons.h"
#include "export/words.h"

namespace metamorph::detail {
namespace {

// A C string as an output may be null, and must outlast the next call.
constexpr std::string_view c_string_class = R"(struct CString : std::string {
  bool is_null;
  CString(const char* text) : std::string(text ? text : ""), is_null(!text) {}
  explicit operator bool() const { return !is_null; }
  bool operator==(const CString& other) const { return is_null == other.is_null && compare(other) == 0; }
  bool operator==(const char* text) const { return *this == CString(text); }
  bool operator!=(const char* text) const { return !(*this == text); }
};
)";

std::string indented(const std::string& code) {
  std::string result;
  std::istringstream lines(code);
  for (std::string line; std::getline(lines, line);) result += "  " + line + '\n';
  return result;
}

// A value that a test states.
struct Variable {
  std::string name;
  Typed value;
  bool is_constant = true;

  std::string declaration() const {
    const std::string type = value.type();
    if (type.empty()) return "auto " + name;
    if (value.is_array()) return fmt::format("const std::add_const_t<{}>& {}", type, name);
    const bool adds_const = is_constant && type.back() != '*';
    return fmt::format("{}{} {}", adds_const ? "const " : "", type, name);
  }
};
using Variables = std::vector<Variable>;

// The statements that both kinds of test are made of, and what they need around them.
class Writer {
 public:
  explicit Writer(const Subject& subject)
      : subject_(subject),
        plain_(subject.function->plain),
        then_(subject.relation->then != nullptr ? subject.relation->then : "") {}

  Speller speller;

  std::string test_head(std::string_view ending) const {
    return fmt::format("TEST({}, {}_{})", subject_.function->suite, relation_name(), ending);
  }

  // The name that `then` has for an output, or another that hides no parameter.
  std::string name_for(const std::string& word) const {
    return is_parameter(word) || (mentions(then_, "mt_" + word) && !mentions(then_, word))
               ? "mt_" + word
               : word;
  }
  std::string judged_name() const {
    return name_for(subject_.relation->when != nullptr ? "after" : "before");
  }

  Variables parameters(const Value& inputs) const {
    Variables variables;
    for (std::size_t i = 0; i < inputs.items.size(); ++i) {
      const Value& input = inputs.items[i];
      const Typed whole(input);
      // An input may have given a smart pointer or a std::ref for what is passed as a reference.
      const std::string_view declared = subject_.function->parameters[i].type;
      const bool is_held = whole.level > 0 && !contains(declared, "_ptr") &&
                           !contains(declared, "reference_wrapper") &&
                           whole.is_standard({"unique_ptr", "shared_ptr", "reference_wrapper"}) &&
                           !input.types[whole.level - 1].facts.is_polymorphic;
      variables.push_back(
          {input.name, is_held ? whole.inner() : whole, !mentions(plain_.modified, input.name)});
    }
    return variables;
  }

  void add_used(Variables& variables, const std::vector<Value>& drawn) const {
    for (const Value& variable : drawn) {
      for (const std::string& name : {variable.name, "mt_" + variable.name}) {
        if (mentions(then_, name) && !is_parameter(name)) variables.push_back({name, variable});
      }
    }
  }

  std::string definitions(const Variables& variables) {
    std::string code;
    for (const Variable& one : variables)
      code += fmt::format("{} = {};\n", one.declaration(), speller.initializer(one.value));
    return code;
  }

  // `output` is what the call gave, if it returned. With `is_judged`, `then` comes next.
  std::string call(const std::string& name, const Value& inputs, const Value* output,
                   bool is_judged) const {
    const std::string type = output != nullptr ? Typed(*output).type() : "";
    const std::uint64_t samples = subject_.relation->samples;
    std::string copies;
    for (const Value& input : inputs.items) {
      const bool is_needed_again = samples > 0 || (is_judged && mentions(then_, input.name));
      if (mentions(plain_.modified, input.name) && is_needed_again && !has_move_only_part(input))
        copies += fmt::format(", {0} = {0}", input.name);
    }
    const std::string apart = fmt::format("[&{}]() mutable {{\n{}  return {};\n}}()", copies,
                                          indented(plain_.statements), plain_.output);
    if (samples > 0 && output != nullptr) {
      return fmt::format("{0}{1} {2};\nwhile ({2}.size() < {3}) {2}.emplace_back({4});\n",
                         plain_.aliases, type, name, samples, apart);
    }
    const std::string start =
        std::string(plain_.aliases) + (copies.empty() ? plain_.statements : "");
    const std::string result = copies.empty() ? plain_.output : apart;
    if (is_parameter(result)) return fmt::format("{}auto& {} = {};\n", start, name, result);
    // The function may return a view.
    if (type == "std::string" || type == "CString")
      return fmt::format("{}{} {}({});\n", start, type, name, result);
    return fmt::format("{}auto {} = {};\n", start, name, result);
  }

  // Values that the test compares.
  void compare(const Value* value) {
    if (value != nullptr) compared_.push_back(value);
  }

  // `tolerance` is as in a corpus line, or null for an exact comparison.
  std::string equality(const Variable& actual, const Variable& wanted,
                       const Value* tolerance) const {
    const std::string sides = actual.name + ", " + wanted.name;
    if (tolerance != nullptr) {
      return fmt::format("EXPECT_TRUE(mt::close({}{}));\n", sides,
                         tolerance->is_number() ? ", " + name_for("tolerance") : "");
    }
    const bool is_plain =
        actual.value.type() != wanted.value.type() || has_plain_equality(compared_);
    return is_plain ? fmt::format("EXPECT_EQ({});\n", sides)
                    : fmt::format("EXPECT_TRUE(mt::same({}));\n", sides);
  }

  std::string condition() const {
    std::string code;
    for (const char* side : {"before", "after"}) {
      if (name_for(side) == side && mentions(then_, fmt::format("mt_{}", side)))
        code += fmt::format("auto& mt_{0} = {0};\n", side);
    }
    // A macro would split the condition at a comma in braces or between angle brackets.
    const bool may_split = contains(then_, ",") && then_.find_first_of("{<[") != std::string::npos;
    return code + fmt::format(may_split ? "EXPECT_TRUE(({}));\n" : "EXPECT_TRUE({});\n", then_);
  }

  // `logic` is the part of the tests that is no data.
  std::string in_scope(const std::string& tests, bool needs_own_scope, const std::string& logic) {
    const std::string comparisons = stand_ins(logic, compared_, speller);
    const std::string helpers =
        fmt::format("{}{}{}", mentions(logic + comparisons, "CString") ? c_string_class : "",
                    speller.declarations(), comparisons);
    std::vector<std::string> names;
    if (*plain_.scope != '\0') names.emplace_back(plain_.scope);
    if (needs_own_scope || !helpers.empty()) {
      names.push_back(fmt::format("{}_{}_{}", subject_.function->suite, relation_name(),
                                  needs_own_scope ? "cases" : "regression"));
    }
    if (names.empty()) return tests;
    return fmt::format("namespace {} {{\n{}{}}}\n", fmt::join(names, "::"), helpers, tests);
  }

 private:
  bool is_parameter(std::string_view name) const {
    const auto& parameters = subject_.function->parameters;
    return std::any_of(parameters.begin(), parameters.end(),
                       [&](const auto& parameter) { return name == parameter.name; });
  }

  std::string relation_name() const {
    std::string name = subject_.name;
    std::replace(name.begin(), name.end(), '/', '_');
    return name;
  }

  const Subject& subject_;
  const companion::PlainCall& plain_;
  std::string then_;
  std::vector<const Value*> compared_;
};

// What a derived case passes to the function that checks it.
Variables arguments_of(const Writer& writer, const Subject& subject, const Value& derived) {
  Variables variables = writer.parameters(*derived.field("inputs"));
  if (const Value* expected = derived.field("expected")) {
    variables.push_back({writer.name_for("expected"), *expected});
    // It may have been drawn.
    if (const Value* tolerance = derived.field("tolerance"); tolerance && tolerance->is_number())
      variables.push_back({writer.name_for("tolerance"), *tolerance});
    return variables;
  }
  const Value* const before = derived.field("before");
  if (before != nullptr && mentions(subject.relation->then, writer.name_for("before")))
    variables.push_back({writer.name_for("before"), *before});
  if (const Value* drawn = derived.field("drawn")) writer.add_used(variables, drawn->items);
  return variables;
}

std::string checking_function(Writer& writer, const Subject& subject, const Value& derived) {
  const Variables variables = arguments_of(writer, subject, derived);
  std::vector<std::string> declarations;
  for (const Variable& variable : variables) declarations.push_back(variable.declaration());
  const Variable output{writer.judged_name(), *derived.field("output")};
  const bool has_expected = derived.field("expected") != nullptr;
  const std::string body =
      writer.call(output.name, *derived.field("inputs"), &output.value.value, !has_expected) +
      (has_expected
           ? writer.equality(output, {writer.name_for("expected"), *derived.field("expected")},
                             derived.field("tolerance"))
           : writer.condition());
  return fmt::format("void check_case({}) {{\n{}}}\n", fmt::join(declarations, ", "),
                     indented(body));
}

bool is_functions_fault(const Subject& subject, const Counterexample& failure) {
  const Outcome& outcome = failure.outcome;
  if (!failure.evidence.source.inputs || outcome.cause == "mistake") return false;
  const Phase judging = subject.relation->when != nullptr ? Phase::then : Phase::when;
  return outcome.phase == Phase::source_call || outcome.phase == Phase::follow_up_call ||
         outcome.phase == Phase::then || outcome.phase == judging;
}

// About the number of characters that it takes to write.
std::size_t size_of(const Value& value) {
  std::size_t size = 4 + value.text.size();
  for (const Value& item : value.items) size += size_of(item);
  return size;
}

bool is_too_large(const Call& call) { return call.inputs && size_of(*call.inputs) > 5000; }

// Ends the test of a failure whose calls all returned.
std::string judgement_of(Writer& writer, const Subject& subject, const Evidence& evidence) {
  const std::optional<Event>& comparison = evidence.comparison;
  for (std::size_t i = 0; comparison && i < comparison->values.size(); ++i)
    writer.compare(&comparison->values[i]);
  const Variable before{writer.name_for("before"), *evidence.source.output};
  if (subject.has(companion::checks_examples)) {
    if (!comparison) return "";
    const Variable expected{writer.name_for("expected"), comparison->values[1]};
    const std::optional<Value> tolerance = tolerance_of(*comparison);
    return writer.definitions({expected}) +
           writer.equality(before, expected, tolerance ? &*tolerance : nullptr);
  }
  if (evidence.follow_up.output && std::string_view(subject.relation->then) == "after == before")
    return writer.equality({writer.name_for("after"), *evidence.follow_up.output}, before, nullptr);
  return writer.condition();
}

}  // namespace

PlainTests derived_tests(const Subject& subject, const std::vector<Value>& cases) {
  if (cases.empty()) return {};
  Writer writer(subject);
  PlainTests tests;
  std::string calls;
  const Value* first = nullptr;
  for (const Value& derived : cases) {
    std::vector<std::string> arguments;
    for (const Variable& variable : arguments_of(writer, subject, derived))
      arguments.push_back(writer.speller.initializer(variable.value));
    if (std::string obstacle = writer.speller.take_obstacle(); !obstacle.empty()) {
      ++tests.left_out;
      tests.obstacle = std::move(obstacle);
      continue;
    }
    for (const char* field : {"expected", "before", "output"}) writer.compare(derived.field(field));
    if (derived.field("condition") != nullptr) {
      for (const Value& input : derived.field("inputs")->items) {
        if (mentions(subject.relation->then, input.name)) writer.compare(&input);
      }
    }
    if (first == nullptr) first = &derived;
    const auto number = static_cast<std::size_t>(&derived - cases.data()) - tests.left_out;
    calls += fmt::format("{} {{ check_case({}); }}\n", writer.test_head(std::to_string(number)),
                         fmt::join(arguments, ", "));
  }
  if (first == nullptr) return tests;
  const std::string checker = checking_function(writer, subject, *first);
  if (std::string name = unsupported_name(checker); !name.empty())
    return {"", cases.size(), std::move(name)};
  tests.code = writer.in_scope(checker + calls, true, checker);
  return tests;
}

std::string regression_test(const Subject& subject, const Counterexample& failure) {
  if (!is_functions_fault(subject, failure)) return "";
  const Evidence& evidence = failure.evidence;
  if (is_too_large(evidence.source) || is_too_large(evidence.follow_up))
    return "// The case is too large to show. --mt_corpus saves it.";
  const Call& last = evidence.follow_up.inputs ? evidence.follow_up : evidence.source;
  const bool is_judged = last.output && evidence.source.output &&
                         (subject.relation->when == nullptr || evidence.follow_up.inputs);
  Writer writer(subject);
  std::string logic;
  const auto steps_of = [&](const Call& call, const char* side) {
    const bool is_last = is_judged && &call == &last;
    const Value* const output = call.output ? &*call.output : nullptr;
    writer.compare(output);
    Variables variables = writer.parameters(*call.inputs);
    if (is_last) writer.add_used(variables, evidence.variables);
    const std::string name = writer.name_for(side);
    std::string code = writer.call(name, *call.inputs, output, is_last);
    if (is_last) code += judgement_of(writer, subject, evidence);
    if (!is_judged) code += fmt::format("static_cast<void>({});\n", name);
    logic += code;
    return writer.definitions(variables) + code;
  };
  std::string body = steps_of(evidence.source, "before");
  if (evidence.follow_up.inputs)
    body += "{\n" + indented(steps_of(evidence.follow_up, "after")) + "}\n";
  std::string obstacle = writer.speller.take_obstacle();
  if (obstacle.empty()) obstacle = unsupported_name(logic);
  return writer.in_scope(
      fmt::format("{}{} {{\n{}}}\n",
                  obstacle.empty() ? "" : "// Supply " + obstacle + " by hand.\n",
                  writer.test_head("regression"), indented(body)),
      false, logic);
}

}  // namespace metamorph::detail
