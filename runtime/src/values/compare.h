// Comparing values after their objects are gone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "values/value.h"

namespace metamorph::detail {

// How far numbers may differ.
struct Slack {
  double relative = 0;  // as in mt::close, where a negative one is the default
  double absolute = 0;
};

// False if either has a part that cannot be seen.
bool known_alike(const Value& a, const Value& b, Slack slack = {});

struct Difference {
  std::string path;  // as in "[3].x", and empty for the values themselves
  const Value *left, *right;
};
// The innermost part that differs first. It ends at sequences of different lengths.
std::optional<Difference> first_difference(const Value& a, const Value& b, Slack slack);

// Values that are the same have the same hash. With `loosely`, so do values that are close.
// A part with its own operator== counts only with `by_parts`, as it may ignore some of them.
struct Hashing {
  bool loosely = false;
  bool by_parts = false;
};
std::uint64_t hash_of(const Value& value, Hashing hashing);

}  // namespace metamorph::detail
