// Command lines and their parts.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/STLExtras.h"

namespace metamorph::tool {

using Words = std::vector<std::string>;

inline Words& operator+=(Words& words, const Words& more) {
  llvm::append_range(words, more);
  return words;
}

inline Words operator+(Words words, const Words& more) {
  words += more;
  return words;
}

}  // namespace metamorph::tool
