// Applies an arithmetic step to every number in a value, and discards the case on overflow.
#pragma once

#include <limits>
#include <type_traits>
#include <utility>

#include "types.h"

namespace metamorph::detail {
namespace {

struct Sum {
  template <class A, class B>
  static bool overflows(A a, B b, A* result) {
    return __builtin_add_overflow(a, b, result);
  }
  template <class A, class B>
  static auto apply(A& a, const B& b) -> decltype(void(a += b)) {
    a += b;
  }
};

struct Product {
  template <class A, class B>
  static bool overflows(A a, B b, A* result) {
    return __builtin_mul_overflow(a, b, result);
  }
  template <class A, class B>
  static auto apply(A& a, const B& b) -> decltype(void(a *= b)) {
    a *= b;
  }
};

template <class Step, class T, class Operand>
using Applied = decltype(Step::apply(std::declval<T&>(), std::declval<const Operand&>()));

template <class Step, class T, class Operand>
void combine_number(T& number, Operand operand) {
  static_assert(!std::is_same_v<T, bool>, "arithmetic transformations do not apply to bool");
  if constexpr (std::is_floating_point_v<T>) {
    const bool was_finite =
        __builtin_isfinite(number) && __builtin_isfinite(static_cast<long double>(operand));
    Step::apply(number, static_cast<T>(operand));
    if (was_finite && !__builtin_isfinite(number)) discard("a transformation would overflow");
  } else if constexpr (std::is_floating_point_v<Operand>) {
    auto result = static_cast<long double>(number);
    Step::apply(result, operand);
    const bool fits =
        result >= (std::numeric_limits<T>::min)() && result <= (std::numeric_limits<T>::max)();
    if (!fits || static_cast<T>(result) != result)
      discard("a transformation's result is no integer of that type");
    number = static_cast<T>(result);
  } else if (Step::overflows(number, +operand, &number)) {
    discard("a transformation would overflow");
  }
}

// `act` takes a number, or an object of a class that does its own arithmetic.
template <class Step, class Operand, class T, class Act>
void for_each_number(T& object, Act& act) {
  const auto recur = [&](auto& part) { detail::for_each_number<Step, Operand>(part, act); };
  if constexpr (is_number<T> ||
                (std::is_class_v<T> && !is_string<T> && compiles<Applied, Step, T, Operand>)) {
    act(object);
  } else if constexpr (is_set<T>) {
    T changed;
    for (auto element : object) {
      recur(element);
      changed.insert(std::move(element));
    }
    object = std::move(changed);
  } else if constexpr (is_map<T>) {
    for (auto& entry : object) recur(entry.second);
  } else if constexpr (is_standard<T>("optional")) {
    if (object) recur(*object);
  } else if constexpr (is_standard<T>("pair")) {
    recur(object.first);
    recur(object.second);
  } else if constexpr (compiles<Element, T> && !is_string<T>) {
    for (auto& element : object) recur(element);
  } else if constexpr (compiles<Fields, T>) {
    Description<T>::fields([&](const char* /*unused*/, auto& part) { recur(part); }, object);
  } else {
    static_assert(never<T>, "this transformation takes a number, or a range or struct of numbers");
  }
}

// `next()` gives the operand for each number.
template <class Step, class T, class Next>
void combine(T& object, Next next) {
  using Operand = Bare<decltype(next())>;
  auto act = [&](auto& part) {
    if constexpr (is_number<Bare<decltype(part)>>) {
      combine_number<Step>(part, next());
    } else {
      Step::apply(part, next());
    }
  };
  detail::for_each_number<Step, Operand>(object, act);
}

}  // namespace
}  // namespace metamorph::detail
