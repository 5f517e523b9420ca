// What one step of a CMake build leaves for the next, as JSON.
#pragma once

#include <map>
#include <string>

#include "driver/scan.h"
#include "llvm/Support/JSON.h"

namespace metamorph::tool {

/// What the compile step does with one source.
struct Task {
  std::string scan;    ///< The path of its scan.
  std::string object;  ///< The tested target's object, if the test program can use it as it is.
  bool keeps_main = false;

  /// A source tests the functions that are annotated in it, and none from its headers, except for
  /// these companions. Listing only them keeps the plan, and so other sources, safe from most
  /// edits.
  Words exceptions;
};

struct Plan {
  Compiler cxx;  ///< For the C++ side of C sources.
  std::map<std::string, Task> tasks;
};

llvm::json::Value toJSON(const Compiler& compiler);
llvm::json::Value toJSON(const Scan& scan);
llvm::json::Value toJSON(const Task& task);
llvm::json::Value toJSON(const Plan& plan);
bool fromJSON(const llvm::json::Value& json, Compiler& compiler, llvm::json::Path path);
bool fromJSON(const llvm::json::Value& json, Scan& scan, llvm::json::Path path);
bool fromJSON(const llvm::json::Value& json, Task& task, llvm::json::Path path);
bool fromJSON(const llvm::json::Value& json, Plan& plan, llvm::json::Path path);

}  // namespace metamorph::tool
