// What to compile in place of a source, so that a program records its calls.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/scan.h"

namespace metamorph::tool {

/// The symbols of the functions to capture. It is true for those that a source defines which also
/// sees their annotations: then no other source needs a recorder for them.
using Wanted = std::map<std::string, bool>;

/// By symbol, for each wanted function that was met: why it cannot be captured, or nothing.
using Obstacles = std::map<std::string, std::string>;

void add_obstacles(Obstacles& all, const Obstacles& more);

struct ProbedSource {
  /// The first stands in for the source. A second is the C++ side of a C source.
  std::vector<Source> sources;
  Obstacles obstacles;
};

/// Fills `folder`, which is the source's own. `cxx` compiles the C++ side of a C source.
llvm::Expected<ProbedSource> probe_source(Reading reading, const Wanted& wanted,
                                          const Compiler& cxx, const std::string& folder);

}  // namespace metamorph::tool
