// What programmers mean by a name. C and C++ have no other way to say that an integer is a length.
#pragma once

#include <string>

#include "llvm/ADT/StringRef.h"

namespace metamorph::tool {

/// `n`, `len`, `num_items`, `bufferSize`
bool names_length(llvm::StringRef name);

/// `rows`, `width`
bool names_dimension(llvm::StringRef name);

/// `pos`, `offset`, `seed`: a size_t that is no length.
bool names_position(llvm::StringRef name);

/// `end`, `last`
bool names_end(llvm::StringRef name);

/// `out`, `dest`, `buf`
bool names_destination(llvm::StringRef name);

/// A function's name as part of an identifier: `operator-` is `operator_minus`.
std::string in_words(llvm::StringRef name);

}  // namespace metamorph::tool
