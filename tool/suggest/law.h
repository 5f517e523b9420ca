// A relation that a function seems to satisfy: a change, its effect, and what the cases must meet.
#pragma once

#include <cstdint>
#include <string>

#include "suggest/changes.h"
#include "suggest/conditions.h"

namespace metamorph::tool::suggest {

struct Effect {
  /// From the strongest to the weakest.
  enum class Kind : std::uint8_t {
    same,
    linear,
    same_elements,
    steps,
    never_falls,
    never_rises,
    widens,
    narrows,
  };

  Kind kind = Kind::same;
  /// C++. The factor and the offset of `linear`; the least and the most of `steps`.
  std::string first = {}, second = {};

  bool is_equation() const { return kind <= Kind::same_elements; }
};

struct Law {
  const Change* change = nullptr;
  Effect effect;
  Mask guard = 0;
  double tolerance = 0;      ///< 0 for an exact comparison.
  double failure_share = 0;  ///< Above 0 only for a suspected fault.
};

/// The annotation, on one line: the catalogue's own macro for it if there is one. A `name` replaces
/// that of the change, and rules such a macro out.
std::string annotation_of(const Law& law, const Conditions& conditions,
                          const std::string& name = "");

}  // namespace metamorph::tool::suggest
