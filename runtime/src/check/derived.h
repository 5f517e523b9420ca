// Checks that passed, as cases with an expected result.
#pragma once

#include <optional>

#include "check/evidence.h"

namespace metamorph::detail {

// The fields of a corpus line from "inputs" on, as docs/corpus.md describes them, and "output":
// what the call gave.
Value derived_case(const Evidence& evidence, const char* condition);

// A number or "default". Nothing for an exact comparison.
std::optional<Value> tolerance_of(const Event& comparison);

}  // namespace metamorph::detail
