// What a test program tells `metamorph suggest` about one check. The tool includes this too, and
// reads files that are arrays of Observation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace metamorph::detail {

// The folder for the files, each named by its probe's number.
inline constexpr const char* observations_variable = "METAMORPH_OBSERVATIONS";
// The conditions that a case must meet, as a decimal mask.
inline constexpr const char* domain_variable = "METAMORPH_DOMAIN";

// Enough of a value to guess at a relation. The guess is then checked on whole values.
struct Digest {
  std::array<long double, 4> numbers;  // the first ones, at any depth
  std::uint64_t hash;
  std::uint64_t count;  // of all its numbers
};

struct Observation {
  Digest expected, actual;             // usually `before` and `after`
  std::array<long double, 4> amounts;  // what the transformation drew
  std::uint64_t conditions;            // a bit for each that the source and the follow-up both meet
  std::uint64_t output_hash;           // of the source
  bool input_changed;
  bool lost_elements, gained_elements;  // from `expected` to `actual`
};

}  // namespace metamorph::detail
