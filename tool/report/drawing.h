#pragma once

#include "report/html.h"
#include "report/results.h"

namespace metamorph::tool::report {

// One picture for each call, all at one scale, of the points in its inputs and output.
// Gives none unless some call has a sequence of points.
std::vector<Html> draw_calls(const std::vector<const Call*>& calls);

}  // namespace metamorph::tool::report
