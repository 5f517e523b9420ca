#pragma once

#include <string>

#include "llvm/Support/Error.h"

namespace metamorph::tool {

/// A private folder, removed when the tool exits or is interrupted. Every call gives the same one.
/// The first must come before any thread is started.
llvm::Expected<std::string> scratch_folder();

}  // namespace metamorph::tool
