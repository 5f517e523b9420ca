// The limits of capture, for the recorder and the tool alike. docs/corpus.md states them.
#pragma once

#include <cstddef>

namespace metamorph::capture {

// For each function.
inline constexpr std::size_t most_cases = 1000;
inline constexpr std::size_t most_bytes = std::size_t{16} << 20;

// For each case.
inline constexpr std::size_t most_parts = 100'000;
inline constexpr std::size_t longest_line = std::size_t{1} << 20;

}  // namespace metamorph::capture
