// The worker's side. A worker is the test program started again, so that the user's main and
// GoogleTest environments set it up; after a bare fork, a thread pool would hang.
#pragma once

#include <cstddef>
#include <optional>

namespace metamorph::detail {

inline constexpr const char* assignment_variable = "METAMORPH_WORKER";
// The one test that a worker runs.
inline constexpr const char *worker_suite = "metamorph", *worker_test = "worker";

struct Assignment {
  std::size_t function_index, relation_index;
  int socket, progress, parent;
};

// Empty unless this process is a worker. The first call also ties the worker's life to its
// parent's.
const std::optional<Assignment>& assignment();

// Makes a worker save its coverage data, and end with all that it has started.
int stop_signal();

// Answers the parent's requests until it has no more.
void serve(const Assignment& assigned);

}  // namespace metamorph::detail
