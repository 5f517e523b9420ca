#pragma once

#include <metamorph/detail/bags.h>

#include <array>
#include <cstddef>
#include <vector>

namespace metamorph::detail {

// Elements of two bags that are equal to one another.
struct EqualClass {
  const void* example;
  std::array<std::size_t, 2> counts;  // in the left bag and in the right
};

std::vector<EqualClass> classify(const Bag& left, const Bag& right, bool exact = true);

}  // namespace metamorph::detail
