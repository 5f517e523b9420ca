// The header that all of a source's companions start with: the source, the runtime, its types.
#pragma once

#include <string>
#include <vector>

#include "model/source.h"

namespace metamorph::tool {

/// `path` is where the text will be written.
std::string emit_prelude(const SourceModel& model, const std::string& path);

/// The lines that include the source, with any `main` out of the way.
std::string emit_source_inclusion(const std::string& source, bool defines_main);

/// The C definitions of the pointers through which C++ reaches the source.
std::vector<std::string> emit_c_exports(const CInterface& interface);

}  // namespace metamorph::tool
