// Watches the first checks of a relation until it is clear that they test something.
#pragma once

#include <optional>

#include "check/subject.h"
#include "check/watch.h"

namespace metamorph::detail {

class Vacuity {
 public:
  explicit Vacuity(const Subject& subject)
      : awaits_change_(subject.has(companion::modifies_input)),
        awaits_variation_(subject.has(companion::compares_outputs)) {}

  bool awaits_change() const { return awaits_change_; }
  bool awaits_variation() const { return awaits_variation_; }
  bool is_open() const { return awaits_change_ || awaits_variation_; }
  const std::optional<Value>& first_output() const { return first_output_; }

  // After a check that passed while what is awaited was watched.
  void observe(const Watch& seen) {
    const auto& [source, follow_up] = seen.calls;
    if (awaits_change_ && source.inputs && follow_up.inputs)
      awaits_change_ = known_alike(*source.inputs, *follow_up.inputs);
    if (!awaits_variation_ || !source.output || !follow_up.output) return;
    if (!first_output_) first_output_ = source.output;
    awaits_variation_ = known_alike(*first_output_, *source.output, seen.slack) &&
                        known_alike(*first_output_, *follow_up.output, seen.slack);
  }

 private:
  bool awaits_change_, awaits_variation_;
  std::optional<Value> first_output_;
};

}  // namespace metamorph::detail
