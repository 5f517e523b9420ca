// Checks that passed, as cases with an expected result.
#pragma once

#include "check/evidence.h"

namespace metamorph::detail {

// The fields of a corpus line from "inputs" on. docs/corpus.md describes them.
Value derived_case(const Evidence& evidence, const char* condition);

}  // namespace metamorph::detail
