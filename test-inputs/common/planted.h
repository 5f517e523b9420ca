#pragma once

#include <cstdlib>
#include <string_view>

// Whether the environment switches this fault on, as in `FAULT=skips_last ./minimum`.
inline bool planted(std::string_view fault) {
  static const char* const chosen = std::getenv("FAULT");
  return chosen != nullptr && fault == chosen;
}
