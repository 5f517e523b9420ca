#include "check/watch.h"

#include <metamorph/companion.h>

#include "check/checker.h"

namespace metamorph::detail {

Watch watch;

namespace {

// Helpers may compare while they transform, and those comparisons are not the condition.
bool is_judging() { return *state.phase == (watch.has_follow_up ? Phase::then : Phase::when); }

void report_copy(Event::Kind kind, int side, const Value& value) {
  if (!state.explaining) return;
  Event event{kind, side};
  event.values.push_back(value);
  watch.report(std::move(event));
}

}  // namespace

void Watch::begin_check(bool inputs, bool outputs, bool explaining) {
  state.watching_inputs = inputs || explaining;
  state.watching_outputs = outputs || explaining;
  state.explaining = explaining;
  calls = {};
  slack = {};
  if (explaining) report({Event::Kind::check_begins});
}

void watch_inputs(Side side, Shown inputs) {
  const auto index = static_cast<int>(side);
  report_copy(Event::Kind::inputs, index, watch.calls[index].inputs.emplace(value_of(inputs)));
}

void watch_output(Side side, Shown output) {
  const auto index = static_cast<int>(side);
  watch.output_addresses[index] = output.object;
  report_copy(Event::Kind::output, index, watch.calls[index].output.emplace(value_of(output)));
}

bool condition_failed() {
  was_judged_false = true;
  if (state.explaining || !watch.reports_first_failure) return false;
  return state.explaining = true;
}

void add_note(std::string_view text) { watch.report({Event::Kind::note, 0, std::string(text)}); }

void explain_comparison(const char* name, bool result, Shown left, Shown right, double tolerance) {
  if (!is_judging()) return;
  const void* const judged = watch.output_addresses[watch.has_follow_up ? 1 : 0];
  const int index = left.object == judged ? 0 : right.object == judged ? 1 : -1;
  watch.report(
      {Event::Kind::comparison, index, name, {value_of(left), value_of(right)}, result, tolerance});
}

void note_tolerance(const void* left, const void* right, double tolerance) {
  // A tolerance on something computed from the outputs says nothing about their own scale.
  for (const void* output : watch.output_addresses) {
    if (is_judging() && (output == left || output == right)) watch.slack.relative = tolerance;
  }
}

}  // namespace metamorph::detail

namespace metamorph::companion {

void explain_variable(const char* name, detail::Shown value) {
  detail::watch.report({detail::Event::Kind::variable, 0, name, {detail::value_of(value)}});
}

void note_absolute_tolerance(double tolerance) { detail::watch.slack.absolute = tolerance; }

}  // namespace metamorph::companion
