// From an annotated declaration and its `types` to the functions that are tested.
#pragma once

#include <string>
#include <vector>

#include "reader/placement.h"
#include "reader/reading.h"
#include "reader/syntax.h"

namespace metamorph::tool {

struct Instance {
  clang::FunctionDecl* function = nullptr;
  std::vector<std::string> aliases;  ///< `using T = int;`
};

/// The function itself, or one instantiation for each `types`. A mistake is reported at `at`.
std::vector<Instance> instances_of(const AnnotatedFunction& annotated, const Syntax& syntax,
                                   clang::SourceLocation at, Reading& reading);

}  // namespace metamorph::tool
