// Puts annotations into the text of a source.
#pragma once

#include <string>
#include <vector>

#include "driver/words.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool::suggest {

struct Insertion {
  unsigned offset = 0;  ///< Where the function begins.
  Words lines;
};

/// Where an #include goes: after the last one that stands in front of `limit` whatever is defined,
/// and otherwise after the opening comment or the include guard.
unsigned include_offset(llvm::StringRef text, unsigned limit);

/// Keeps the text's line endings and each function's indentation. Also includes annotations.h, if
/// `include_at` says where.
llvm::Expected<std::string> annotated(llvm::StringRef text, llvm::ArrayRef<Insertion> insertions,
                                      std::optional<unsigned> include_at);

/// Breaks an annotation into lines that fit a source file, between its arguments or statements.
Words wrapped(llvm::StringRef annotation);

}  // namespace metamorph::tool::suggest
