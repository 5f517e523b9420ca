#pragma once

#include <string>
#include <vector>

namespace metamorph::tool::report {

struct Span {
  std::size_t begin = 0, size = 0;
};

// Pieces that are equal on both sides, or all the pieces between two such stretches.
struct Stretch {
  Span left, right;
};

// Covers both sequences in order, matching a longest common subsequence. Where that would take
// too long, only the common start and end are matched.
std::vector<Stretch> align(const std::vector<std::string>& left,
                           const std::vector<std::string>& right);

}  // namespace metamorph::tool::report
