// What a check was seen to do. It is sent event by event, so that a crash loses none of it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "values/value.h"

namespace metamorph::detail {

struct Event {
  enum class Kind : std::uint8_t {
    check_begins,
    inputs,    // of side `index`
    output,    // of side `index`
    variable,  // that `when` declared
    note,
    comparison,  // of two values; `index` is the one that is the judged output, or -1
    // These are about the search as a whole.
    misfit,   // of corpus case `index`
    point,    // two numeric outputs
    derived,  // a case to export
  };

  Kind kind = Kind::check_begins;
  int index = 0;
  std::string text{};
  std::vector<Value> values{};
  bool result = false;   // of a comparison
  double tolerance = 0;  // of mt::close
};

struct Call {
  std::optional<Value> inputs, output;
};

struct Evidence {
  Call source, follow_up;
  std::vector<Value> variables;  // named
  std::vector<std::string> notes;
  std::optional<Event> comparison;  // the last that was false, or else the last
  std::vector<Call> steps;          // the sources of the earlier checks in a chain

  // Takes the kinds of event that are about one check.
  void add(Event event);
};

}  // namespace metamorph::detail
