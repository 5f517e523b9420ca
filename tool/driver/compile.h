// Runs the user's compiler.
#pragma once

#include <string>
#include <vector>

#include "driver/process.h"
#include "driver/project.h"

namespace metamorph::tool {

/// The command that compiles a source for a test program.
Process compile_command(const Source& source, const std::string& object);

/// Runs a compiler or linker, and prints what it says. `what` completes "cannot ...".
llvm::Error run_tool(const Process& process, const llvm::Twine& what, bool verbose);

/// A new path for an object, in the project's folder.
llvm::Expected<std::string> object_path(const Project& project, const Source& source);

/// Compiles in parallel, and returns the objects in the same order.
llvm::Expected<Words> compile_all(const Project& project, llvm::ArrayRef<Source> sources);

}  // namespace metamorph::tool
