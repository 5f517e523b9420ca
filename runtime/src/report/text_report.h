// What a test program prints about a relation. None of these ends with a new line.
#pragma once

#include <string>

#include "run/result.h"

namespace metamorph::detail {

std::string held_report(const Result& result);
std::string failure_report(const Result& result, bool colours);
std::string problem_report(const Problem& problem, const char* severity);

}  // namespace metamorph::detail
