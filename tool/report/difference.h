#pragma once

#include "llvm/Support/JSON.h"

#include "report/html.h"

namespace metamorph::tool::report {

// Two values, with what only the left has in <del> and what only the right has in <ins>.
struct Difference {
  Html left, right;
};

Difference compare_values(const llvm::json::Value& left, const llvm::json::Value& right);

// Word by word, without quotes or escapes.
Difference compare_text(llvm::StringRef left, llvm::StringRef right);

}  // namespace metamorph::tool::report
