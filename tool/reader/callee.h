// A function's names, and how a companion reaches it.
#pragma once

#include <optional>
#include <string>

#include "model/function.h"
#include "reader/reading.h"

namespace metamorph::tool {

/// Why no test can call the function, completing "it is".
std::optional<std::string> why_uncallable(const clang::FunctionDecl& function, Reading& reading);

/// Sets the names, the namespaces and the callee.
void read_callee(const clang::FunctionDecl& declaration, Reading& reading, Function& function);

/// Lets a member's clauses use its class's types, constants and static functions by short names.
void alias_members(const clang::FunctionDecl& declaration, const Names& words, Reading& reading,
                   Function& function);

}  // namespace metamorph::tool
