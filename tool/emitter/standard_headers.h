// A clause may use the standard library without making the production source include it.
#pragma once

#include <set>
#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "model/function.h"

namespace metamorph::tool {

/// The standard headers that the functions' clauses and owned types need, without brackets.
std::set<std::string> standard_headers(llvm::ArrayRef<Function> functions);

}  // namespace metamorph::tool
