// Cutting and joining sequences and strings. None of these splits a UTF-8 character.
#pragma once

#include <cstddef>

#include "transformations.h"

namespace metamorph {
inline namespace {

// The elements of `first`, then those of `second`.
template <class Range>
Range joined(Range first, const Range& second) {
  for (const auto& element : second) first.insert(first.end(), element);
  return first;
}

template <class Range>
Range reversed(Range range) {
  metamorph::reverse(range);
  return range;
}

// Cuts the range at a drawn position, keeps the head and returns the tail. A case in which either
// would be empty is discarded.
template <class Range>
Range split(Range& range) {
  std::size_t gap = 0;
  if constexpr (detail::is_utf8<Range>) {
    gap = detail::choose_gap(range);
  } else {
    gap = detail::choose_index(range.size());
  }
  if (gap == 0 || gap == range.size()) detail::discard("mt::split would leave a part empty");
  Range tail(detail::at_index(range, gap), range.end());
  range.erase(detail::at_index(range, gap), range.end());
  return tail;
}

// Moves a drawn number of elements from the end to the front.
template <class Range>
void rotate(Range& range) {
  const Range tail = metamorph::split(range);
  range = metamorph::joined(tail, range);
}

}  // namespace
}  // namespace metamorph
