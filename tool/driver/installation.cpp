#include "driver/installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {

std::string tool_path() {
  return llvm::sys::fs::getMainExecutable("metamorph", reinterpret_cast<void*>(&tool_path));
}

std::string installed(llvm::StringRef relative_path) {
  using llvm::sys::path::parent_path;
  return (parent_path(parent_path(tool_path())) + "/" + relative_path).str();
}

}  // namespace metamorph::tool
