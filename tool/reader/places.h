// From Clang's locations to paths that mean the same in any working directory.
#pragma once

#include <string>

#include "clang/Basic/SourceLocation.h"
#include "model/place.h"

namespace clang {
class SourceManager;
}

namespace metamorph::tool {

/// Keeps symbolic links, as `#include "..."` from within the file depends on them.
std::string absolute_path(const clang::SourceManager& sources, llvm::StringRef path);

/// The file that holds the location, with symbolic links resolved.
std::string real_path(const clang::SourceManager& sources, clang::SourceLocation location);

Place place_of(const clang::SourceManager& sources, clang::SourceLocation location);

}  // namespace metamorph::tool
