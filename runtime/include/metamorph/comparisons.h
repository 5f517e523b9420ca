// Comparisons, for `then`. A failure's report shows the two sides of the one that was false.
#pragma once

#include <cstddef>
#include <type_traits>

#include "detail/bags.h"
#include "detail/types.h"

namespace metamorph {
namespace detail {

void explain_comparison(const char* name, bool result, Shown left, Shown right, double tolerance);
// Outputs that never vary by more than this make a relation vacuous.
void note_tolerance(const void* left, const void* right, double tolerance);

namespace {

template <class A, class B>
bool explained(const char* name, bool result, const A& a, const B& b, double tolerance = 0) {
  if (state.explaining)
    explain_comparison(name, result, detail::shown(a), detail::shown(b), tolerance);
  return result;
}

template <class A, class B, class Mode>
bool equal_across_types(const A& a, const B& b, Mode mode) {
  if constexpr (std::is_same_v<A, B>) {
    return detail::equal(a, b, mode);
  } else if constexpr (is_integer<A> && is_integer<B>) {
    return detail::equal<Wide>(a, b, mode);
  } else if constexpr (is_number<A> && is_number<B>) {
    // The less precise side decides the default tolerance.
    if constexpr (std::is_same_v<Mode, Near> &&
                  (std::is_same_v<A, float> || std::is_same_v<B, float>)) {
      return within(a, b, mode, sizeof(float));
    }
    return detail::equal<std::common_type_t<A, B>>(a, b, mode);
  } else if constexpr (std::is_class_v<A> && std::is_convertible_v<const B&, A>) {
    return detail::equal<A>(a, b, mode);
  } else if constexpr (std::is_class_v<B> && std::is_convertible_v<const A&, B>) {
    return detail::equal<B>(a, b, mode);
  } else if constexpr (compiles<Element, A> && compiles<Element, B>) {
    return equal_items<std::common_type_t<Element<A>, Element<B>>>(a, b, mode);
  } else {
    return static_cast<bool>(a == b);
  }
}

template <class A, class B>
using CommonBag = BagOf<std::common_type_t<Element<A>, Element<B>>>;

template <class A, class B>
Overlap overlap_of(const A& a, const B& b) {
  return overlap(CommonBag<A, B>(a), CommonBag<A, B>(b), true);
}

}  // namespace
}  // namespace detail

inline namespace {

// A class's own operator==, and otherwise part by part. NaN is the same as NaN.
template <class A, class B = A>
bool same(const A& a, const B& b) {
  return detail::explained("mt::same", detail::equal_across_types(a, b, detail::Exact{}), a, b);
}

// Part by part, |a - b| <= tolerance * max(1, |a|, |b|): by default 1e-9, or 1e-5 for float.
// In a sequence of reals, or a struct of reals alone, the largest part sets the scale for all.
template <class A, class B = A>
bool close(const A& a, const B& b, double tolerance = -1) {
  if (detail::state.watching_outputs)
    detail::note_tolerance(__builtin_addressof(a), __builtin_addressof(b), tolerance);
  return detail::explained(
      "mt::close", detail::equal_across_types(a, b, detail::Near{tolerance, 1}), a, b, tolerance);
}

// In any order, and duplicates count.
template <class A, class B = A>
bool same_elements(const A& a, const B& b) {
  const detail::Overlap found = detail::overlap_of(a, b);
  return detail::explained("mt::same_elements",
                           found.shared == found.left && found.shared == found.right, a, b);
}

// Duplicates count.
template <class A, class B = A>
bool subset(const A& part, const B& whole) {
  const detail::Overlap found = detail::overlap_of(part, whole);
  return detail::explained("mt::subset", found.shared == found.left, part, whole);
}

template <class A, class B = A>
bool disjoint(const A& a, const B& b) {
  return detail::explained("mt::disjoint", detail::overlap_of(a, b).shared == 0, a, b);
}

// Jaccard's index of the distinct elements: 0 if none is shared, and 1 if all are or both are
// empty.
template <class A, class B = A>
double similarity(const A& a, const B& b) {
  const detail::Overlap found =
      detail::distinct_overlap(detail::CommonBag<A, B>(a), detail::CommonBag<A, B>(b));
  const std::size_t all = found.left + found.right - found.shared;
  return all == 0 ? 1 : static_cast<double>(found.shared) / static_cast<double>(all);
}

// False if two samples, of numbers or of categories, are too different to come from one
// distribution.
template <class A, class B = A>
bool same_distribution(const A& a, const B& b) {
  const bool result =
      detail::could_share_distribution(detail::CommonBag<A, B>(a), detail::CommonBag<A, B>(b));
  return detail::explained("mt::same_distribution", result, a, b);
}

}  // namespace
}  // namespace metamorph
