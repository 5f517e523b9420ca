#include "check/derived.h"

namespace metamorph::detail {

Value derived_case(const Evidence& evidence, const char* condition) {
  Value line;
  const Call& call = evidence.follow_up.inputs ? evidence.follow_up : evidence.source;
  add_field(line, "inputs", *call.inputs);
  const std::optional<Event>& comparison = evidence.comparison;
  const bool is_close = comparison && comparison->text == "mt::close";
  if (comparison && comparison->result && comparison->index >= 0 &&
      (is_close || comparison->text == "==" || comparison->text == "mt::same" ||
       comparison->text == "returns")) {
    add_field(line, "expected", comparison->values[1 - comparison->index]);
    if (is_close)
      add_field(
          line, "tolerance",
          comparison->tolerance < 0 ? text_value("default") : real_value(comparison->tolerance));
    return line;
  }
  add_field(line, "condition", text_value(condition));
  if (evidence.follow_up.inputs) add_field(line, "before", *evidence.source.output);
  Value drawn;
  for (const Value& variable : evidence.variables) add_field(drawn, variable.name, variable);
  if (!drawn.items.empty()) add_field(line, "drawn", std::move(drawn));
  return line;
}

}  // namespace metamorph::detail
