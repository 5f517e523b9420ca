// A copy of the tree of a project's sources and headers, in which some files are rewritten.
// GCC has no other way to read one header in place of another.
#pragma once

#include <map>
#include <string>

#include "driver/scan.h"

namespace metamorph::tool {

/// Texts, by the real paths of their files.
using FileTexts = std::map<std::string, std::string>;

/// Fills the folder `root` with the rewritten files and with links to the other files that were
/// read, and returns readings that compile from there.
llvm::Expected<std::vector<Reading>> mirror(std::vector<Reading> readings,
                                            const FileTexts& rewritten, const std::string& root);

}  // namespace metamorph::tool
