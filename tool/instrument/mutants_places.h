// Finds the places in a function where code runs, and need not be a constant.
#pragma once

#include <cstdint>
#include <vector>

#include "instrument/mutants_text.h"

namespace clang {
class FunctionDecl;
class Stmt;
}  // namespace clang

namespace metamorph::tool {

/// What the enclosing code does with an expression.
enum class Role : std::uint8_t { operand, statement, condition, guard, loop_condition, returned };

struct Place {
  const clang::Stmt* code = nullptr;    ///< Never a parenthesis or an implicit conversion.
  Role role = Role::operand;            ///< A guard is the condition of an early return or throw.
  const clang::Stmt* parent = nullptr;  ///< Null inside parentheses.
  bool read = false;                    ///< Only its value is used, never its address.
  bool promoted = false;                ///< It is converted to a type at least as wide as `int`.
  FileSpan span = {};
};

/// Includes the function's lambdas and local classes, and leaves out assertions and logging.
std::vector<Place> places_in(const clang::FunctionDecl& function);

}  // namespace metamorph::tool
