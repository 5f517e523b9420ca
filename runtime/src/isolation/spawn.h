// Starts this program again, as a worker.
#pragma once

#include <sys/types.h>

#include "isolation/serve.h"

namespace metamorph::detail {

// Sanitizers name the lines of a stack only if it `explains`, since that takes them a long time.
pid_t spawn_worker(const Assignment& assigned, int output, bool explains);

}  // namespace metamorph::detail
