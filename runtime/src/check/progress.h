// What a worker publishes as it goes, so that its parent still has it after a crash or in a hang.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "choices/stream.h"

namespace metamorph::detail {

// A case's place in the search. Given cases have this bit set.
inline constexpr std::uint64_t given_position = std::uint64_t{1} << 63;

struct Tally {
  std::uint64_t checks, discards;
  std::uint64_t elements;               // in the inputs of all checks
  std::array<std::uint64_t, 64> sizes;  // checks whose number of elements has i binary digits
};

struct Progress {
  static constexpr std::size_t most_choices = std::size_t{1} << 25;

  volatile Phase phase;
  std::uint64_t position;
  Tally tally;

  // Set by the parent.
  alignas(64) volatile bool half_time_up;
  volatile bool time_up;

  // The last case that was recorded. The parent also puts a tape to replay here.
  alignas(64) bool given;
  int example;
  std::size_t tape_size;
  std::array<Choice, most_choices> tape;

  Case recorded() const {
    Case last{given, example, Tape(tape.begin(), tape.begin() + std::min(tape_size, most_choices))};
    balance(last.tape);
    return last;
  }
};

}  // namespace metamorph::detail
