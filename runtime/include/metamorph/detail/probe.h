// For the annotations with which `metamorph suggest` observes a function. Not for users.
#pragma once

#include <initializer_list>

#include "types.h"

namespace metamorph::detail {

// A precondition. Returns whether the inputs meet the conditions that the tool asks for.
bool probe_inputs(std::initializer_list<bool> conditions, std::initializer_list<Shown> inputs);

// A `then` that is always true, and writes an Observation.
bool probe_outputs(int probe, Shown before, Shown expected, Shown actual,
                   std::initializer_list<long double> amounts);

}  // namespace metamorph::detail
