// From one annotated function to the model.
#pragma once

#include <vector>

#include "model/source.h"
#include "reader/placement.h"
#include "reader/reading.h"
#include "reader/syntax.h"

namespace metamorph::tool {

struct ReadFunction {
  const clang::FunctionDecl* declaration = nullptr;
  Function function;
};

/// One for each instantiation, and each file that holds tests of it.
std::vector<ReadFunction> read_tested(const AnnotatedFunction& annotated, const Syntax& syntax,
                                      Reading& reading);

/// Reads a function that has no tests. `annotated` has at least one declaration.
UntestedFunction read_untested(const AnnotatedFunction& annotated, const Syntax& syntax,
                               Reading& reading);

}  // namespace metamorph::tool
