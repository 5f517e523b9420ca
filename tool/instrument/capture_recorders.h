// A recorder knows a function's types, and makes a case of the addresses that its probe hands on.
#pragma once

#include <string>

#include "model/source.h"

namespace metamorph::tool {

/// Why the function's calls cannot be recorded, or nothing.
std::string recording_obstacle(const Function& function);

struct RecorderFiles {
  std::string cxx;  ///< For a C++ source it stands in for the source, `main` and all.
  std::string c;    ///< Only for a C source, which it stands in for.
};

/// Covers all of the model's functions. `path` is where the C++ will be written.
RecorderFiles emit_recorders(SourceModel model, const std::string& path);

}  // namespace metamorph::tool
