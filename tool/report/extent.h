#pragma once

#include <algorithm>
#include <limits>

namespace metamorph::tool::report {

// The range of some finite numbers. It works in halves, as `high - low` can overflow.
struct Extent {
  double low = std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::lowest();

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  double middle() const { return low / 2 + high / 2; }
  double radius() const { return high / 2 - low / 2; }

  // 0 for `low` and 1 for `high`.
  double fraction(double value) const {
    return radius() > 0 ? (value / 2 - low / 2) / radius() : 0.5;
  }
};

}  // namespace metamorph::tool::report
