// The kinds of fault. Each is one method of Mutator, in mutants_operators.cpp.
#pragma once

#include <string>
#include <vector>

#include "instrument/mutants.h"
#include "instrument/mutants_places.h"

namespace metamorph::tool {

struct Replacement {
  Change::Form form;
  std::string text;
};

/// What can stand in the place's span, and still compile.
std::vector<Replacement> replacements_at(const Place& place, const clang::ASTContext& context);

}  // namespace metamorph::tool
