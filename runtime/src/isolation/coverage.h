// Keeps the coverage data of workers, which GCC's and Clang's runtimes would lose or overwrite.
#pragma once

#include <string>
#include <vector>

namespace metamorph::detail {

bool has_coverage();

// In the parent. Gives the environment entries that a worker needs.
std::vector<std::string> share_coverage();
// In a worker.
void join_coverage();
// For a process that will not reach exit().
void flush_coverage();

}  // namespace metamorph::detail
