// Watches the first checks of a relation until it is clear that they test something.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "check/subject.h"
#include "check/watch.h"

namespace metamorph::detail {

class Vacuity {
 public:
  explicit Vacuity(const Subject& subject)
      : parameters_(subject.function->parameters),
        awaits_change_(subject.has(companion::modifies_input)),
        awaits_variation_(subject.has(companion::compares_outputs)) {}

  bool awaits_change() const { return awaits_change_; }
  bool awaits_variation() const { return awaits_variation_; }
  // Objects that are the same in every check so far, as when their class has only a default
  // constructor. That is no failure, since the other parameters may vary, but the report names
  // them.
  bool awaits_objects() const {
    return objects_seen_ == 0 || (objects_seen_ < most_objects_seen && !fixed_objects_.empty());
  }
  std::string fixed_object() const {
    return objects_seen_ < most_objects_seen || fixed_objects_.empty() ? ""
                                                                       : fixed_objects_[0].name;
  }

  bool is_open() const { return awaits_change_ || awaits_variation_; }
  const std::optional<Value>& first_output() const { return first_output_; }

  // After a check that passed while what is awaited was watched.
  void observe(const Watch& seen) {
    const auto& [source, follow_up] = seen.calls;
    if (awaits_objects() && source.inputs) observe_objects(*source.inputs);
    if (awaits_change_ && source.inputs && follow_up.inputs)
      awaits_change_ = known_alike(*source.inputs, *follow_up.inputs);
    if (!awaits_variation_ || !source.output || !follow_up.output) return;
    if (!first_output_) first_output_ = source.output;
    awaits_variation_ = known_alike(*first_output_, *source.output, seen.slack) &&
                        known_alike(*first_output_, *follow_up.output, seen.slack);
  }

 private:
  static constexpr std::size_t most_objects_seen = 200;

  void observe_objects(const Value& inputs) {
    if (objects_seen_++ > 0) {
      const auto varies = [&](const Value& object) {
        return !known_alike(object, *inputs.field(object.name));
      };
      fixed_objects_.erase(std::remove_if(fixed_objects_.begin(), fixed_objects_.end(), varies),
                           fixed_objects_.end());
      return;
    }
    for (const companion::Parameter& parameter : parameters_) {
      const Value* const input = inputs.field(parameter.name);
      if (input != nullptr && !parameter.has_input && input->kind == Value::Kind::record &&
          !input->items.empty())
        fixed_objects_.push_back(*input);
    }
  }

  companion::List<companion::Parameter> parameters_;
  std::size_t objects_seen_ = 0;
  std::vector<Value> fixed_objects_;
  bool awaits_change_, awaits_variation_;
  std::optional<Value> first_output_;
};

}  // namespace metamorph::detail
