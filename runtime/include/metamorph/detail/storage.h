// Objects that live until the check ends, and objects that are built late.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

namespace metamorph::detail {

void release_after_check(void* object, void (*release)(void*));
// No byte beyond `size` is addressable, so a sanitizer sees the first step past the end.
void* allocate_for_check(std::size_t size, std::size_t alignment);

namespace {

// `make` returns a T, which need not be movable.
template <class T, class Make>
T& make_for_check(Make make) {
  struct Box {
    T object;
  };
  Box* box = new Box{make()};
  release_after_check(box, [](void* owned) { delete static_cast<Box*>(owned); });
  return box->object;
}

// Holds what a function returns, a reference or an immovable object included, once it is called.
template <class T>
class Slot {
 public:
  Slot() {}  // NOLINT: a union with a non-trivial member has no default constructor
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() {
    if (filled_) box_.~Box();
  }

  template <class Make>
  void fill(Make make) {
    ::new (static_cast<void*>(&box_)) Box{make()};
    filled_ = true;
  }
  bool filled() const { return filled_; }
  std::remove_reference_t<T>& operator*() { return box_.object; }

 private:
  struct Box {
    T object;
  };
  union {
    Box box_;
  };
  bool filled_ = false;
};

}  // namespace
}  // namespace metamorph::detail
