// The values that one choice may take.
#pragma once

#include <metamorph/detail/choices.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace metamorph::detail {

struct IntegerDomain {
  Wide low, high;

  bool admits(Wide number) const { return low <= number && number <= high; }
  Wide clamp(Wide number) const { return std::clamp(number, low, high); }
  Wide simplest() const { return clamp(0); }
};

struct RealDomain {
  enum class Kind : std::uint8_t {
    interval,
    moderate,  // the default: an interval without the tiny magnitudes around 0
    any,       // NaN and infinities too
  };
  static constexpr double least_moderate = 1e-6, most_moderate = 1e6;

  double low, high;
  Kind kind;
  bool single;

  static RealDomain moderate(bool single) {
    return {-most_moderate, most_moderate, Kind::moderate, single};
  }
  static RealDomain any(bool single) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return {-infinity, infinity, Kind::any, single};
  }

  double round(double number) const { return single ? static_cast<float>(number) : number; }
  // Takes a rounded number.
  bool admits(double number) const {
    if (kind == Kind::any) return true;
    if (kind == Kind::moderate && number != 0 && std::abs(number) < least_moderate) return false;
    return low <= number && number <= high;
  }
  double simplest() const { return std::clamp(0.0, low, high); }
  double admit_or_simplest(double number) const {
    return admits(round(number)) ? round(number) : simplest();
  }
};

struct Lengths {
  std::size_t min, max;
};

// Past this many elements in one sequence, a draw is refused.
inline constexpr std::size_t longest_sequence = std::size_t{1} << 24;

}  // namespace metamorph::detail
