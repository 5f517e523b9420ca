// Spreads work over the cores, with progress on a terminal.
#pragma once

#include <cstddef>

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool {

/// Calls `work` with each index below `count`, on `jobs` threads (0: one for each core), and
/// returns all their errors in order. A terminal shows "`activity` 3/10" meanwhile.
llvm::Error in_parallel(llvm::StringRef activity, std::size_t count, unsigned jobs,
                        llvm::function_ref<llvm::Error(std::size_t)> work);

/// Prints to standard error in one piece, from any thread, clear of the progress line.
void print_diagnostics(llvm::StringRef text);

}  // namespace metamorph::tool
