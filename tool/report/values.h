#pragma once

#include "llvm/Support/JSON.h"

#include <optional>
#include <string>
#include <vector>

namespace metamorph::tool::report {

// On one line, in the manner of a C++ initializer: {1, 2} or {x: 1, name: "a"}.
std::string to_text(const llvm::json::Value& value);

// As between the quotes of a C++ literal.
std::string with_escapes(llvm::StringRef text);

// The names in either object, sorted, as LLVM's objects have no order.
std::vector<std::string> names_in(const llvm::json::Object& a, const llvm::json::Object& b = {});

std::optional<double> finite_number(const llvm::json::Value& value);

}  // namespace metamorph::tool::report
