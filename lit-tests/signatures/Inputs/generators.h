#pragma once
#include <metamorph/metamorph.h>

template <>
struct metamorph::Generator<calendar::Month> {
  static calendar::Month draw() { return {pick(1, 12), nullptr}; }
};

namespace metamorph {
template <class T>
struct Generator<Chain<T>> {
  static Chain<T> draw() { return {any<T>(), nullptr}; }
};
}  // namespace metamorph

inline void next_month(calendar::Month& month) { month.number = month.number % 12 + 1; }
inline void look_at(const short&) {}
inline void forget_to_change(short&) {}
