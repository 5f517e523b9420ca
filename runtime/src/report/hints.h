// What a report suggests to the user.
#pragma once

#include <string>
#include <vector>

#include "run/result.h"

namespace metamorph::detail {

// Where the relation, and not the function, may be at fault.
std::vector<std::string> failure_hints(const Subject& subject, const Counterexample& failure);

bool is_leak(const Counterexample& failure);

struct Diagnosis {
  std::string cause, remedy;
};
Diagnosis vacuity_diagnosis(const Result& result);

// As in "97% of the discards: the source missed the precondition ...".
std::string main_discard_reason(const Reply& search);

// The numbers that `when` drew itself, not through a transformation or a generator of sequences.
std::vector<Value> drawn_numbers(const Counterexample& failure);

}  // namespace metamorph::detail
