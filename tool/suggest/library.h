// What the C and C++ libraries' functions may do. A function that is on neither side is unseen.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace metamorph::tool::suggest {

/// Completes "it may ..."; null unless it is known to touch files, processes or the network.
const char* effect_of_c_function(llvm::StringRef name);

/// For a function without such an effect. `header` is the path of the file that declares it.
bool is_harmless_c_function(llvm::StringRef name, llvm::StringRef header, bool is_builtin);

/// A name in namespace std, of a class, a namespace or a variable.
bool is_standard_file_access(llvm::StringRef name);

/// `fprintf` and its like, which are harmless if their stream is the terminal.
bool writes_to_stream(llvm::StringRef function);
bool is_terminal(llvm::StringRef stream);

}  // namespace metamorph::tool::suggest
