#pragma once

#include <string>

namespace metamorph::tool {

/// A position in a user's file. Lines and columns count from 1.
struct Place {
  std::string file;
  unsigned line = 0;
  unsigned column = 1;
};

}  // namespace metamorph::tool
