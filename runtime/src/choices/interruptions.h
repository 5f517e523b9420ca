// What the runtime throws through the user's clauses. None is a std::exception, so that a handler
// for those lets them pass.
#pragma once

#include <string>

namespace metamorph::detail {

struct Interruption {};

// The case does not count.
struct Discard : Interruption {
  const char* reason;
};

// A given value does not fit the parameter's type.
struct Misfit : Interruption {
  std::string message;
};

// The annotation is wrong in a way that shows only when it runs.
struct Mistake : Interruption {
  std::string message;
};

}  // namespace metamorph::detail
