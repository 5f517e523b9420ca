// Random bits, from one addition and one wide multiplication for each word.
#pragma once

#include <metamorph/detail/choices.h>

#include <cstdint>

namespace metamorph::detail {

inline std::uint64_t scramble(std::uint64_t word) {
  const UnsignedWide product = UnsignedWide{word} * (word ^ 0xD6E8FEB86659FD93);
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

// Takes a number below `count` out of the high end of a random word, and leaves the rest.
inline std::uint64_t take_below(std::uint64_t& word, std::uint64_t count) {
  const UnsignedWide product = UnsignedWide{word} * count;
  word = static_cast<std::uint64_t>(product);
  return static_cast<std::uint64_t>(product >> 64);
}

struct Random {
  std::uint64_t position = 0;

  std::uint64_t next() { return scramble(position += 0x9E3779B97F4A7C15); }
  std::uint64_t below(std::uint64_t count) {
    std::uint64_t word = next();
    return take_below(word, count);
  }
  // From 0 to `most`, which may be the largest word.
  std::uint64_t up_to(std::uint64_t most) {
    return most == ~std::uint64_t{0} ? next() : below(most + 1);
  }
  bool one_in(std::uint64_t count) { return below(count) == 0; }
  // In [0, 1).
  double share() { return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53; }
};

}  // namespace metamorph::detail
