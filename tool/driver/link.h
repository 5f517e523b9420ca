#pragma once

#include <string>

#include "driver/project.h"

namespace metamorph::tool {

/// Links objects and archives with the runtime. With a compile database, definitions that are
/// missing are looked for in its other sources.
llvm::Error link_program(const Project& project, const Words& objects, const std::string& program);

}  // namespace metamorph::tool
