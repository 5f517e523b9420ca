// Where Metamorph's parts are. They are found from the running tool, so an installation can move.
#pragma once

#include <string>

#include "llvm/ADT/StringRef.h"

namespace metamorph::tool {

std::string tool_path();

/// For example `installed("lib/libmetamorph_runtime.a")`.
std::string installed(llvm::StringRef relative_path);

}  // namespace metamorph::tool
