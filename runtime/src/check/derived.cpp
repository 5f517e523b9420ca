#include "check/derived.h"

#include <algorithm>

namespace metamorph::detail {
namespace {

// Whether the condition is one call of that function, and nothing else.
bool is_call_of(std::string_view condition, const std::string& function) {
  if (condition.rfind(function + "(", 0) != 0) return false;
  int depth = 0;
  for (std::size_t at = function.size(); at < condition.size(); ++at) {
    depth += condition[at] == '(' ? 1 : condition[at] == ')' ? -1 : 0;
    if (depth == 0) return at + 1 == condition.size();
  }
  return false;
}

// Whether all that the condition asks is that the output equal some value.
bool is_equality(const Event& comparison, const Value& output, const char* condition) {
  if (comparison.index < 0) return false;
  // The output was told by its address, which its first field has too.
  const Value& side = comparison.values[comparison.index];
  if (side.types.empty() || output.types.empty() ||
      side.types.back().name != output.types.back().name)
    return false;
  // These are reported only where they are the whole condition.
  if (comparison.text == "==" || comparison.text == "returns") return true;
  if (comparison.text == "mt::same" && std::string_view(condition) == "after == before")
    return true;
  return (comparison.text == "mt::same" || comparison.text == "mt::close") &&
         is_call_of(condition, comparison.text);
}

bool may_hold_real(const Value& value) {
  return value.kind == Value::Kind::real ||
         (!value.has_own_equality &&
          std::any_of(value.items.begin(), value.items.end(), may_hold_real));
}

}  // namespace

std::optional<Value> tolerance_of(const Event& comparison) {
  // A real in an example is written in decimal.
  if (comparison.text == "returns" && may_hold_real(comparison.values[1]))
    return text_value("default");
  if (comparison.text != "mt::close") return std::nullopt;
  if (comparison.tolerance < 0) return text_value("default");
  Value tolerance = real_value(comparison.tolerance);
  add_type(tolerance, "double", {});
  return tolerance;
}

Value derived_case(const Evidence& evidence, const char* condition) {
  Value line;
  const Call& call = evidence.follow_up.inputs ? evidence.follow_up : evidence.source;
  add_field(line, "inputs", *call.inputs);
  add_field(line, "output", *call.output);
  const std::optional<Event>& comparison = evidence.comparison;
  if (comparison && is_equality(*comparison, *call.output, condition != nullptr ? condition : "")) {
    add_field(line, "expected", comparison->values[1 - comparison->index]);
    if (std::optional<Value> tolerance = tolerance_of(*comparison))
      add_field(line, "tolerance", std::move(*tolerance));
    return line;
  }
  add_field(line, "condition", text_value(condition != nullptr ? condition : "true"));
  if (evidence.follow_up.inputs) add_field(line, "before", *evidence.source.output);
  Value drawn;
  for (const Value& variable : evidence.variables) add_field(drawn, variable.name, variable);
  if (!drawn.items.empty()) add_field(line, "drawn", std::move(drawn));
  return line;
}

}  // namespace metamorph::detail
