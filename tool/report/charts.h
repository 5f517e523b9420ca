#pragma once

#include "report/html.h"
#include "report/results.h"

namespace metamorph::tool::report {

// Each gives a figure, or nothing if there is nothing to show.

Html size_histogram(const std::vector<SizeRange>& sizes);

// `after` against `before`, with the counterexample's point if it has one.
Html output_plot(const Relation& relation);

}  // namespace metamorph::tool::report
