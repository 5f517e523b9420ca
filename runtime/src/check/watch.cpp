#include "check/watch.h"

#include <metamorph/companion.h>

#include "check/checker.h"

namespace metamorph::detail {

Watch watch;

namespace {

// Helpers may compare while they transform, and those comparisons are not the condition.
bool is_judging() { return *state.phase == (watch.has_follow_up ? Phase::then : Phase::when); }

// A value may be large, so it is copied only if it is both kept and reported.
void pass_on(Event event, Value value, std::optional<Value>* kept) {
  if (!state.explaining) {
    if (kept != nullptr) *kept = std::move(value);
    return;
  }
  if (kept != nullptr) *kept = value;
  event.values.push_back(std::move(value));
  watch.report(std::move(event));
}

}  // namespace

void Watch::begin_check(bool inputs, bool outputs, bool explaining) {
  state.watching_inputs = inputs || explaining;
  state.watching_outputs = outputs || explaining;
  state.explaining = explaining;
  keeps_inputs = inputs;
  keeps_outputs = outputs;
  calls = {};
  slack = {};
  if (explaining) report({Event::Kind::check_begins});
}

void watch_inputs(Side side, Shown inputs) {
  const auto index = static_cast<int>(side);
  pass_on({Event::Kind::inputs, index}, value_of(inputs),
          watch.keeps_inputs ? &watch.calls[index].inputs : nullptr);
}

void watch_output(Side side, Shown output) {
  const auto index = static_cast<int>(side);
  watch.output_addresses[index] = output.object;
  pass_on({Event::Kind::output, index}, value_of(output),
          watch.keeps_outputs ? &watch.calls[index].output : nullptr);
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
