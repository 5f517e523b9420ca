// What C++20 and C++23 add, with the Clang that the tool is built on.
// REDEFINE: %{flags} = --cxx %clangxx -- -std=c++23
// RUN: %verdicts
#include <algorithm>
#include <compare>
#include <concepts>
#include <span>
#include <string>
#include <string_view>

struct Version {
  short major, minor;
  auto operator<=>(const Version&) const = default;

  // CHECK: Version_swapped.explicit_object held
  [[mt::relation(explicit_object, then(before.swapped() == version))]]
  Version swapped(this const Version& version) { return {version.minor, version.major}; }
};

// CHECK: order.three_way held
[[mt::relation(three_way, when(std::swap(a, b)), then(after == (0 <=> before)))]]
std::strong_ordering order(Version a, Version b) { return a <=> b; }

// CHECK: either.abbreviated_template held
[[mt::types(long, int)]]
[[mt::relation(abbreviated_template, when(a |= b))]]
auto either(std::integral auto a, std::integral auto b) { return a | b; }

// CHECK: sort_all.writable_span held
[[mt::relation(writable_span, when(mt::permute(values)))]]
void sort_all(std::span<int> values) { std::ranges::sort(values); }

// CHECK: sort_three.fixed_span held
[[mt::relation(fixed_span, when(mt::permute(values)))]]
void sort_three(std::span<int, 3> values) { std::ranges::sort(values); }

// CHECK: tail.span_result violated
[[mt::precondition(!values.empty())]]
[[mt::relation(span_result, when(mt::permute(values)))]]
std::span<const int> tail(std::span<const int> values) { return values.subspan(1); }

// CHECK: units.utf8_view held
[[mt::relation(utf8_view, when(text += u8'x'), then(after == before + 1))]]
std::size_t units(std::u8string_view text) { return text.size(); }

template <class T>
class Box {
 public:
  explicit Box(T value) : value_(value) {}
  Box(T low, T high) requires std::floating_point<T> : value_((low + high) / 2) {}

  // CHECK: Box_get.constrained_constructor held
  [[mt::types(std::string)]]
  [[mt::relation(constrained_constructor, then(before == self.value_))]]
  T get() const { return value_; }

 private:
  T value_;
};
