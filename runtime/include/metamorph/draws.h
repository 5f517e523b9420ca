// Draws. A generator is an ordinary function that calls these; it needs no shrinker.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "detail/types.h"

namespace metamorph {
namespace detail {

void add_note(std::string_view text);

namespace {

// T if the caller named one.
template <class T, class Deduced>
using Chosen = std::conditional_t<std::is_void_v<T>, Deduced, T>;

template <class Range>
std::size_t count_of(const Range& range) {
  return static_cast<std::size_t>(std::distance(detail::first_of(range), detail::last_of(range)));
}

template <class Range>
auto at_index(Range& range, std::size_t index) {
  return std::next(detail::first_of(range), static_cast<std::ptrdiff_t>(index));
}

}  // namespace
}  // namespace detail

// Discards the case unless `condition` holds. A precondition does the same at less cost.
inline void assume(bool condition) {
  if (!condition) detail::discard("mt::assume");
}

// Adds a line to the report, if this case fails.
inline void note(std::string_view text) {
  if (detail::state.explaining) detail::add_note(text);
}

// UTF-8 without NUL, mostly ASCII: at least `min` characters, and at most `max` bytes.
inline std::string string(std::size_t min, std::size_t max) {
  return detail::choose_text(min, max, {});
}

// From `min` to `max` of the alphabet's characters.
inline std::string string(std::size_t min, std::size_t max, std::string_view alphabet) {
  if (alphabet.empty() && min > 0) detail::discard("mt::string has an empty alphabet");
  return detail::choose_text(min, alphabet.empty() ? 0 : max, alphabet);
}

inline namespace {

// From the type's default domain, or from its Generator.
template <class T>
T any() {
  return detail::draw<T>();
}

// Any real, NaN, infinities and extremes included.
template <class T = double>
T any_float() {
  static_assert(std::is_floating_point_v<T>, "mt::any_float draws float, double or long double");
  return static_cast<T>(detail::choose_any_real(sizeof(T) <= 4));
}

// An integer or a real from `low` to `high`, both included. An empty range discards the case.
template <class T = void, class Low, class High>
detail::Chosen<T, std::common_type_t<Low, High>> pick(Low low, High high) {
  using Number = detail::Chosen<T, std::common_type_t<Low, High>>;
  static_assert(std::is_arithmetic_v<Number>, "mt::pick draws integers and reals");
  return detail::draw_between(static_cast<Number>(low), static_cast<Number>(high));
}

// Shrinks towards the first. An empty range discards the case.
template <class Range>
detail::Element<Range> one_of(const Range& options) {
  return *detail::at_index(options, detail::choose_index(detail::count_of(options)));
}

template <class T>
T one_of(std::initializer_list<T> options) {
  return options.begin()[detail::choose_index(options.size())];
}

template <class T>
std::vector<T> vector(std::size_t min, std::size_t max) {
  return detail::draw_vector<std::vector<T>>(min, max);
}

// Each element is what one call of `make` returns.
template <class T = void, class Make>
std::vector<detail::Chosen<T, std::decay_t<std::invoke_result_t<Make&>>>> vector(std::size_t min,
                                                                                 std::size_t max,
                                                                                 Make make) {
  using Item = detail::Chosen<T, std::decay_t<std::invoke_result_t<Make&>>>;
  return detail::make_vector<std::vector<Item>>(min, max, make);
}

template <class Byte = unsigned char>
std::vector<Byte> bytes(std::size_t min, std::size_t max) {
  return metamorph::vector<Byte>(min, max);
}

}  // namespace
}  // namespace metamorph
