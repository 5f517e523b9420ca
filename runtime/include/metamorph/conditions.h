// Conditions on inputs, for `precondition` and `assume`.
#pragma once

#include <string_view>
#include <type_traits>

#include "detail/types.h"

namespace metamorph {
namespace detail {
namespace {

template <class T>
bool all_between(const T& object, long double low, long double high) {
  bool all = true;
  const auto recur = [&](const auto& part) { all = all && detail::all_between(part, low, high); };
  if constexpr (is_number<T>) {
    const auto number = static_cast<long double>(object);
    all = number >= low && number <= high;
  } else if constexpr (is_map<T>) {
    for (const auto& entry : object) recur(entry.second);
  } else if constexpr (is_standard<T>("optional")) {
    if (object) recur(*object);
  } else if constexpr (is_standard<T>("pair")) {
    recur(object.first);
    recur(object.second);
  } else if constexpr (compiles<Element, T>) {
    if constexpr (!is_string<T>) {
      for (const auto& element : object) recur(element);
    }
  } else if constexpr (compiles<Fields, T>) {
    Description<T>::fields([&](const char* /*unused*/, const auto& part) { recur(part); }, object);
  }
  return all;
}

}  // namespace
}  // namespace detail

inline bool all_ascii(std::string_view text) {
  unsigned bits = 0;
  for (const char unit : text) bits |= static_cast<unsigned char>(unit);
  return bits < 0x80;
}

inline namespace {

// No element is less than the one before it.
template <class Range>
bool ascending(const Range& range) {
  const detail::Element<Range>* previous = nullptr;
  for (const auto& element : range) {
    if (previous != nullptr && element < *previous) return false;
    previous = &element;
  }
  return true;
}

// These take a number, or ranges and structs at any depth, and pass over what is no number. In a
// map they look at the values.

// No number's magnitude is above `most`.
template <class T>
bool bounded(const T& numbers, long double most) {
  return detail::all_between(numbers, -most, most);
}

template <class T>
bool at_least(const T& numbers, long double least) {
  return detail::all_between(numbers, least, __builtin_huge_vall());
}

}  // namespace
}  // namespace metamorph
