// The part of a companion that makes a source's input.
#include "emitter/companion.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace metamorph::tool {
namespace {

std::string held_type(const Parameter& parameter) {
  return parameter.holding == Holding::owned ? parameter.owned : "@type_" + parameter.name;
}

template <class Range, class Text>
std::string joined(const Range& items, Text text_of) {
  std::vector<std::string> texts;
  for (const auto& item : items) texts.push_back(text_of(item));
  return fmt::format("{}", fmt::join(texts, ", "));
}

// A clause that is a function of its own, because it must see the parameters by their names.
class ClauseFunction {
 public:
  ClauseFunction(const Function& function, std::size_t index, const char* kind,
                 const Clause& clause, bool sees_all)
      : function_(function),
        name_(fmt::format("@{}_{}", kind, function.parameters[index].name)),
        names_(function.parameter_names[clause.declaration]) {
    for (const std::size_t other : function.draw_order) {
      if (other == index && !sees_all) break;
      if (!names_[other].empty()) seen_.push_back(other);
    }
  }

  std::string head() const {
    return call_with(
        [&](std::size_t i) { return held_type(function_.parameters[i]) + "& " + names_[i]; });
  }
  std::string call(const std::string& object) const {
    return call_with([&](std::size_t i) { return object + function_.parameters[i].name; });
  }
  std::string unevaluated_call() const {
    return call_with([&](std::size_t i) {
      return fmt::format("std::declval<{}&>()", held_type(function_.parameters[i]));
    });
  }

 private:
  template <class Text>
  std::string call_with(Text argument) const {
    return fmt::format("{}({})", name_, joined(seen_, argument));
  }

  const Function& function_;
  std::string name_;
  const std::vector<std::string>& names_;
  std::vector<std::size_t> seen_;
};

ClauseFunction input_function(const Function& function, std::size_t index) {
  return {function, index, "input", *function.parameters[index].input, false};
}

ClauseFunction length_function(const Function& function, std::size_t index) {
  const Parameter& buffer = function.parameters[index];
  return {function, index, "length", *buffer.length, buffer.input.has_value()};
}

bool is_sized(const Parameter& parameter) {
  return !parameter.hidden() && (parameter.length || parameter.leader);
}

std::string wanted_length(const Function& function, std::size_t index, const std::string& object) {
  const Parameter& buffer = function.parameters[index];
  if (buffer.length) return length_function(function, index).call(object);
  return fmt::format("{}{}.size()", object, function.parameters[*buffer.leader].name);
}

void emit_input_function(Code& code, const Function& function, std::size_t index) {
  const Parameter& parameter = function.parameters[index];
  const ClauseFunction input = input_function(function, index);
  code.open("{} {}", parameter.holding == Holding::owned ? parameter.owned : "auto", input.head());
  if (parameter.passing == Passing::null)
    code.line("return nullptr;");
  else if (parameter.holding == Holding::either)
    code.clause(fmt::format("return mt_rt::hold<{}>(", parameter.owned), *parameter.input, ");");
  else if (parameter.holding == Holding::kept && parameter.passing != Passing::value)
    code.clause(
        fmt::format("return mt_rt::kept<{}>([&]() -> decltype(auto) {{ return ", parameter.owned),
        *parameter.input, "; });");
  else
    code.clause("return ", *parameter.input, ";");
  code.close();
  if (parameter.holding != Holding::owned)
    code.line("using {} = decltype({});", held_type(parameter), input.unevaluated_call());
  code.blank();
}

void emit_length_function(Code& code, const Function& function, std::size_t index) {
  code.open("auto {}", length_function(function, index).head());
  code.clause("return ", *function.parameters[index].length, ";");
  code.close();
  code.blank();
}

std::string draw_of(const Function& function, std::size_t index) {
  const Parameter& parameter = function.parameters[index];
  const std::string rest =
      fmt::format("parameter<{}>({}", parameter.owned, literal(parameter.name));
  if (parameter.input)
    return fmt::format("mt_rt::{}, [&] {{ return {}; }})", rest,
                       input_function(function, index).call(""));
  if (is_sized(parameter))
    return fmt::format("mt_rt::sized_{}, {})", rest, wanted_length(function, index, ""));
  return fmt::format("mt_rt::{}{})", parameter.is_size ? "size_" : "", rest);
}

void emit_struct(Code& code, const Function& function) {
  code.open("struct @inputs");
  for (const std::size_t index : function.draw_order) {
    const Parameter& parameter = function.parameters[index];
    code.line("{} {} = {};", held_type(parameter), parameter.name, draw_of(function, index));
  }
  code.line("static constexpr bool mt_plain = mt_rt::plain<{}>;",
            joined(function.draw_order,
                   [&](std::size_t i) { return held_type(function.parameters[i]); }));
  code.line("template <class @visitor>");
  code.open("void mt_each(@visitor @visit) const");
  for (const Parameter& parameter : function.parameters)
    if (!parameter.hidden()) code.line("@visit({}, {});", literal(parameter.name), parameter.name);
  code.close();
  code.close(";");
  code.blank();
}

void emit_admits(Code& code, const Function& function) {
  code.open("bool @admits(@inputs& @in)");
  for (const auto& [index, condition] : llvm::enumerate(function.preconditions)) {
    code.open("");
    emit_bindings(code, function, condition.declaration, "@in");
    code.clause("if (!(", condition, fmt::format(")) return mt_rt::miss({});", index));
    code.close();
  }
  for (const auto& [index, buffer] : llvm::enumerate(function.parameters))
    if (is_sized(buffer))
      code.line("mt_rt::require_length({}, @in.{}.size(), {}, {});", literal(buffer.name),
                buffer.name,
                literal(buffer.length ? buffer.length->shown : wanted_length(function, index, "")),
                wanted_length(function, index, "@in."));
  code.line("return true;");
  code.close();
  code.blank();
}

void emit_examples(Code& code, const Function& function) {
  code.line("@inputs @arguments(");
  const char* separator = "    ";
  for (const Parameter& parameter : function.parameters) {
    if (parameter.hidden()) continue;
    const std::string declaration = fmt::format("{}{} {}", std::exchange(separator, "  , "),
                                                held_type(parameter), parameter.name);
    if (parameter.default_argument)
      code.clause(declaration + " = ", *parameter.default_argument, "");
    else
      code.line("{}", declaration);
  }
  code.open(")");
  code.line("return {{{}}};", joined(function.draw_order, [&](std::size_t i) {
              return fmt::format("std::move({})", function.parameters[i].name);
            }));
  code.close();
  code.blank();
  code.open("@inputs @example(int @index)");
  for (const auto& [index, example] : llvm::enumerate(function.examples)) {
    if (index + 1 < function.examples.size()) code.line("if (@index == {})", index);
    code.clause("return @arguments(", example.arguments, ");");
  }
  code.close();
  code.blank();
}

void emit_redraw(Code& code, const Function& function) {
  code.open("void @redraw(@inputs& @in, mt_rt::Redraw& @target)");
  for (const auto& [index, parameter] : llvm::enumerate(function.parameters)) {
    if (!parameter.input && !parameter.is_size) continue;
    code.line("@target.offer(@in.{}, [&] {{ return {}; }});", parameter.name,
              parameter.input ? input_function(function, index).call("@in.")
                              : fmt::format("mt::detail::draw_size<{}>()", parameter.owned));
  }
  code.close();
  code.blank();
}

}  // namespace

bool has_admission(const Function& function) {
  return !function.preconditions.empty() || llvm::any_of(function.parameters, is_sized);
}

bool has_redraw(const Function& function) {
  return function.may_redraw && llvm::any_of(function.parameters, [](const Parameter& parameter) {
           return parameter.input || parameter.is_size;
         });
}

void emit_bindings(Code& code, const Function& function, std::size_t declaration,
                   const std::string& inputs) {
  for (const auto [parameter, name] :
       llvm::zip(function.parameters, function.parameter_names[declaration]))
    if (!parameter.hidden() && !name.empty())
      code.line("auto& {} = {}.{};", name, inputs, parameter.name);
}

void emit_inputs(Code& code, const Function& function) {
  for (const std::size_t index : function.draw_order)
    if (function.parameters[index].input) emit_input_function(code, function, index);
  for (const std::size_t index : function.draw_order)
    if (function.parameters[index].length) emit_length_function(code, function, index);
  emit_struct(code, function);
  if (has_admission(function)) emit_admits(code, function);
  if (!function.examples.empty()) emit_examples(code, function);
  if (has_redraw(function)) emit_redraw(code, function);
}

}  // namespace metamorph::tool
