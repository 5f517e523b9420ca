// The three things done with any value: draw it, describe it, compare it. Each kind of type has a
// specialisation of Support under types/. The functions here put the user's own code in front.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "../description.h"
#include "choices.h"
#include "printers.h"
#include "type_name.h"
#include "values.h"

namespace metamorph::detail {

// Bits of Support<T>::traits. Described explains all but the first.
inline constexpr unsigned drawable = 1, loadable = 2, copyable = 4, plain = 8;
inline constexpr unsigned all_traits = drawable | loadable | copyable | plain;

// The two modes of comparison.
struct Exact {};
struct Near {
  double tolerance;   // negative for the type's default
  long double scale;  // the least magnitude that the tolerance is relative to
};
bool within(long double a, long double b, Near mode, std::size_t width);

namespace {

template <class T>
using Bare = std::remove_cv_t<std::remove_reference_t<T>>;

template <class T>
constexpr bool never = false;

template <class Void, template <class...> class Expression, class... Arguments>
constexpr bool detect = false;
template <template <class...> class Expression, class... Arguments>
constexpr bool detect<std::void_t<Expression<Arguments...>>, Expression, Arguments...> = true;
template <template <class...> class Expression, class... Arguments>
constexpr bool compiles = detect<void, Expression, Arguments...>;

template <class T>
using Complete = decltype(sizeof(T));
template <class T>
using Generated = decltype(Generator<T>::draw());
template <class T>
using Compared = decltype(static_cast<bool>(std::declval<const T&>() == std::declval<const T&>()));
template <class T>
using Element = Bare<decltype(*std::begin(std::declval<const T&>()))>;

// Has `traits`, `draw()`, `describe(value, object)` and `equal(a, b, mode)`.
template <class T, class = void>
struct Support;

template <class T>
constexpr unsigned traits_of =
    Support<Bare<T>>::traits | (compiles<Generated, Bare<T>> ? drawable : 0);
template <class T>
constexpr bool has(unsigned trait) {
  return (traits_of<T> & trait) != 0;
}

// The standard containers are always compared by their parts, so that NaN and `close` reach inside.
template <class T, class = void>
constexpr bool is_user_type = std::is_enum_v<T>;
template <class T>
constexpr bool is_user_type<T, typename Support<T>::UserType> = true;

template <class T>
constexpr bool has_own_equality() {
  if constexpr (is_user_type<T> && !std::is_enum_v<T> && Description<T>::equality) {
    return compiles<Compared, T>;
  }
  return false;
}

template <class T>
T draw() {
  if constexpr (compiles<Generated, T>) {
    if constexpr (has<T>(loadable)) {
      if (state.given) {
        open_frozen(type_label<T>);
        T given = Support<T>::draw();
        close_scope();
        return given;
      }
    }
    return Generator<T>::draw();
  } else {
    return Support<T>::draw();
  }
}

// Closes a scope after a return value has been built in place.
struct ScopeCloser {
  ScopeCloser() = default;
  ScopeCloser(const ScopeCloser&) = delete;
  ScopeCloser& operator=(const ScopeCloser&) = delete;
  ~ScopeCloser() { close_scope(); }
};

template <class T>
T draw_item() {
  open_item();
  const ScopeCloser closer;
  return detail::draw<T>();
}

template <class T>
constexpr TypeFacts facts_of() {
  if constexpr (is_user_type<T> && compiles<Complete, T>) {
    return {std::is_aggregate_v<T>, std::is_polymorphic_v<T>, std::is_default_constructible_v<T>};
  }
  return {};
}

template <class T>
void describe(Value& value, const T& object) {
  using Type = std::remove_cv_t<T>;
  Support<Type>::describe(value, const_cast<const Type&>(object));
  if (state.explaining) add_type(value, type_name<Type>, facts_of<Type>());
  if constexpr (has_own_equality<Type>()) set_own_equality(value);
  if constexpr (is_user_type<Type> && Description<Type>::printable) {
    detail::add_own_printing(value, const_cast<const Type&>(object));
  }
}

template <class T>
Shown shown(const T& object) {
  return {const_cast<const std::remove_cv_t<T>*>(__builtin_addressof(object)),
          [](Value& value, const void* erased) {
            detail::describe(value, *static_cast<const T*>(erased));
          }};
}

template <class T, class Mode>
bool equal(const T& a, const T& b, Mode mode) {
  using Type = std::remove_cv_t<T>;
  return Support<Type>::equal(const_cast<const Type&>(a), const_cast<const Type&>(b), mode);
}

// Widens a comparison's scale to a finite real.
template <class Real>
void include_in_scale(Near& mode, Real real) {
  const long double magnitude = real < 0 ? -real : real;
  if (magnitude > mode.scale && __builtin_isfinite(magnitude)) mode.scale = magnitude;
}

}  // namespace
}  // namespace metamorph::detail
