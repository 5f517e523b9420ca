#include <metamorph/detail/storage.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "choices/stream.h"

namespace metamorph::detail {
namespace {

struct Owned {
  void* object;
  void (*release)(void*);
};
std::vector<Owned> owned;

}  // namespace

bool has_check_storage = false;

void release_after_check(void* object, void (*release)(void*)) {
  owned.push_back({object, release});
  has_check_storage = true;
}

void* allocate_for_check(std::size_t size, std::size_t alignment) {
  // Allocators round 0 up, so an empty buffer is the end of one that is not.
  const std::size_t padding = size == 0 ? alignment : 0;
  void* block = nullptr;
  if (posix_memalign(&block, std::max(alignment, sizeof(void*)), size + padding) != 0)
    throw std::bad_alloc();
  release_after_check(block, std::free);
  return static_cast<char*>(block) + padding;
}

void release_check_storage() {
  while (!owned.empty()) {
    const Owned last = owned.back();
    owned.pop_back();
    last.release(last.object);
  }
  has_check_storage = false;
}

}  // namespace metamorph::detail
