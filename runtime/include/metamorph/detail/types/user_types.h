// Every type that no other specialisation takes: described, reflected, or opaque.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "../reflection.h"
#include "../support.h"
#include "containers.h"
#include "records.h"

namespace metamorph::detail {
namespace {

// The numbers in another library's vector or matrix.
template <class Number>
struct Numbers {
  const Number* first;
  const Number* last;
  const Number* begin() const { return first; }
  const Number* end() const { return last; }
};

template <class T>
using DataPointer = decltype(std::declval<const T&>().data() + std::declval<const T&>().size());
template <class T>
using Component = Bare<decltype(std::declval<const T&>()[T::length() - 1])>;
template <class T>
using Rows = decltype(std::declval<const T&>().rows() + std::declval<const T&>().cols());

template <class T>
constexpr bool holds_numbers() {
  if constexpr (compiles<DataPointer, T>)
    return std::is_floating_point_v<Bare<std::remove_pointer_t<DataPointer<T>>>>;
  return false;
}

template <class T>
auto numbers_of(const T& object) {
  return Numbers<Bare<decltype(*object.data())>>{object.data(), object.data() + object.size()};
}

template <class T>
auto components_of(const T& object) {
  std::vector<Component<T>> components;
  for (decltype(T::length()) i = 0; i < T::length(); ++i) components.push_back(object[i]);
  return components;
}

// Another library's container. A JSON value or a path, whose elements are of its own type, is none.
template <class T>
constexpr bool holds_items() {
  if constexpr (compiles<Element, T>) return !std::is_same_v<Element<T>, T>;
  return false;
}

// Another library's optional.
template <class T>
using OptionalValue =
    decltype(std::declval<const T&>().has_value(), std::declval<const T&>().value());

template <class T>
constexpr unsigned undescribed_traits() {
  if constexpr (std::is_pointer_v<T> || std::is_member_pointer_v<T>) {
    return 0;
  } else if constexpr (reflected_fields<T>() > 0) {
    return std::is_trivially_copy_constructible_v<T> ? drawable | copyable : drawable;
  } else if constexpr (compiles<Complete, T>) {
    // Such a pointer shares its target with its copies.
    return std::is_copy_constructible_v<T> && !is_standard<T>("shared_ptr", "weak_ptr") ? copyable
                                                                                        : 0;
  } else {
    return 0;
  }
}

template <class T, class>
struct Support {
  using UserType = std::enable_if_t<true>;
  static constexpr bool is_described = Description<T>::name != nullptr;
  static constexpr unsigned traits = [] {
    if constexpr (is_described)
      return described_traits<T>();
    else
      return undescribed_traits<T>();
  }();

  static T draw() {
    static_assert((traits & drawable) != 0,
                  "Metamorph cannot draw this type: give the parameter an mt::input, or specialise "
                  "metamorph::Generator for the type");
    if constexpr ((traits & drawable) == 0) {
      __builtin_unreachable();
    } else if constexpr (is_described) {
      return draw_described<T>();
    } else {
      return draw_reflected<T>(std::make_index_sequence<reflected_fields<T>()>{});
    }
  }

  static void describe(Value& value, const T& object) {
    if constexpr (compiles<Fields, T>) {
      set_record(value, Description<T>::name);
      Description<T>::fields(
          [&](const char* name, const auto& part) {
            detail::describe(add_field(value, name), part);
          },
          object);
    } else if constexpr (reflected_fields<T>() > 0) {
      set_sequence(value, Shape::tuple);
      with_fields(object,
                  [&](const auto&... parts) { (detail::describe(add_item(value), parts), ...); });
    } else if constexpr (holds_numbers<T>()) {
      describe_items<Element<decltype(numbers_of(object))>>(value, numbers_of(object), Shape::list);
    } else if constexpr (compiles<Component, T>) {
      detail::describe(value, components_of(object));
    } else if constexpr (holds_items<T>()) {
      describe_items<Element<T>>(value, object, Shape::list);
    } else if constexpr (compiles<OptionalValue, T>) {
      object.has_value() ? detail::describe(value, object.value()) : set_null(value, "{}");
    } else if constexpr (is_described) {
      set_opaque(value, Description<T>::name);
    } else {
      set_opaque(value, type_name<T>);
    }
  }

  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    if constexpr (compiles<Rows, T>) {
      // A matrix library may abort when it compares different shapes.
      if (a.rows() != b.rows() || a.cols() != b.cols()) return false;
    }
    if constexpr (std::is_same_v<Mode, Exact> && has_own_equality<T>()) {
      return static_cast<bool>(a == b);
    } else if constexpr (compiles<Fields, T>) {
      return equal_fields([&](auto visit) { Description<T>::fields(visit, a, b); }, mode);
    } else if constexpr (reflected_fields<T>() > 0) {
      return equal_fields(
          [&](auto visit) {
            with_fields(a, [&](const auto&... lefts) {
              with_fields(b, [&](const auto&... rights) { (visit("", lefts, rights), ...); });
            });
          },
          mode);
    } else if constexpr (holds_numbers<T>()) {
      return equal_items<Element<decltype(numbers_of(a))>>(numbers_of(a), numbers_of(b), mode);
    } else if constexpr (compiles<Component, T>) {
      return detail::equal(components_of(a), components_of(b), mode);
    } else if constexpr (has_own_equality<T>()) {
      return static_cast<bool>(a == b);
    } else if constexpr (holds_items<T>()) {
      return equal_items<Element<T>>(a, b, mode);
    } else if constexpr (compiles<OptionalValue, T>) {
      return a.has_value() == b.has_value() &&
             (!a.has_value() || detail::equal(a.value(), b.value(), mode));
    } else if constexpr (is_standard<T>("function")) {
      return !a == !b;
    } else {
      static_assert(never<T>,
                    "Metamorph cannot compare this type: give it an operator==, or choose what to "
                    "compare with mt::output");
      return false;
    }
  }
};

}  // namespace
}  // namespace metamorph::detail
