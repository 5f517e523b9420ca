// Collections compared without regard to order, in time linear in their size.
#pragma once

#include <cstddef>
#include <vector>

#include "support.h"

namespace metamorph::detail {

struct Bag {
  const void* const* elements;
  std::size_t size;
  void (*describe)(Value&, const void*);
  bool (*equal)(const void*, const void*);
};

struct Overlap {
  std::size_t left, right;  // the sizes
  std::size_t shared;       // pairs of equal elements, each element in at most one pair
};

// Without `exact`, elements that are equal may hash differently.
Overlap overlap(const Bag& left, const Bag& right, bool exact);
// The same, for the distinct elements of each side.
Overlap distinct_overlap(const Bag& left, const Bag& right);
bool could_share_distribution(const Bag& left, const Bag& right);

namespace {

// The mode of the comparison in progress, since a bag's `equal` carries no state.
template <class Mode>
Mode bag_mode{};

// Owns copies only if the range has no T to point to: it yields proxies, or another type.
template <class T, class Mode = Exact>
class BagOf : public Bag {
 public:
  template <class Range>
  explicit BagOf(const Range& range) {
    using Reference = decltype(*std::begin(range));
    if constexpr (std::is_lvalue_reference_v<Reference> && std::is_same_v<Bare<Reference>, T>) {
      for (const T& element : range) pointers_.push_back(__builtin_addressof(element));
    } else {
      for (auto&& element : range) copies_.push_back({T(element)});
      for (const Copy& copy : copies_) pointers_.push_back(__builtin_addressof(copy.element));
    }
    elements = pointers_.data();
    size = pointers_.size();
    describe = [](Value& value, const void* element) {
      detail::describe(value, *static_cast<const T*>(element));
    };
    equal = [](const void* a, const void* b) {
      return detail::equal(*static_cast<const T*>(a), *static_cast<const T*>(b), bag_mode<Mode>);
    };
  }

 private:
  struct Copy {
    T element;
  };
  std::vector<Copy> copies_;
  std::vector<const void*> pointers_;
};

}  // namespace
}  // namespace metamorph::detail
