// Another library's containers, optionals and references, which keep their state out of sight.
// RUN: %verdicts
#include <memory>

#include "Inputs/library.h"

struct Hit {
  int at;
};

// Its own operator== would not compile for Hit.
// CHECK: hits.container held
// CHECK: hits.container_differs violated
[[mt::relation(container, when(n ^= 1))]]
[[mt::relation(container_differs, when(n ^= 2))]]
library::Vector<Hit> hits(int n) {
  library::Vector<Hit> all(2);
  all.begin()[0] = {0};
  all.begin()[1] = {n >> 1};
  return all;
}

// CHECK: find.optional held
// CHECK: find.optional_differs violated
[[mt::relation(optional, when(n ^= 1))]]
[[mt::relation(optional_differs, when(n ^= 2))]]
library::Maybe<Hit> find(int n) { return n < 0 ? library::Maybe<Hit>() : Hit{n >> 1}; }

// CHECK: round_down.reference_class held
[[mt::relation(reference_class, when(hit.at ^= 1))]]
void round_down(library::Ref<Hit> hit) { hit->at &= ~1; }

// CHECK: is_open.shared_handle held
[[mt::input(handle, std::shared_ptr<library::Handle>())]]
[[mt::relation(shared_handle, then(!before))]]
bool is_open(library::Handle* handle) { return handle != nullptr; }
