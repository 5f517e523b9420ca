// How the driver reports what went wrong. `main` prints the error and exits with 2.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/WithColor.h"

namespace metamorph::tool {

inline llvm::Error failure(const llvm::Twine& message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), message);
}

inline void warn(const llvm::Twine& message) {
  llvm::WithColor::warning(llvm::errs(), "metamorph") << message << '\n';
}

}  // namespace metamorph::tool
