// Transformations, for `when`. Each works in place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "detail/arithmetic.h"
#include "draws.h"

namespace metamorph {
namespace detail {

// These never split a UTF-8 character.
void permute_text(std::string& text);
void reverse_text(std::string& text);
std::size_t choose_gap(std::string_view text);
std::size_t choose_single_byte(std::string_view text);

// Lets the companion redraw a parameter from its `input`, if `address` is that parameter's.
struct Redraw {
  const void* address;
  std::uint32_t label;
  bool done;

  template <class T, class Make>
  void offer(T& parameter, Make make) {
    if constexpr (std::is_move_assignable_v<T>) {
      if (done || address != __builtin_addressof(parameter) || label != type_label<T>) return;
      parameter = make();
      done = true;
    }
  }
};
struct RedrawHook {
  void* inputs;
  void (*offer)(void* inputs, Redraw&);
};
extern RedrawHook redraw_hook;
[[noreturn]] void cannot_redraw(std::string_view type);

namespace {

template <class T>
constexpr bool is_utf8 = std::is_base_of_v<std::string, T>;

template <class String, class Edit>
void edit_as_utf8(String& text, Edit edit) {
  if constexpr (is_utf8<String>) {
    edit(text);
  } else {
    std::string bytes = to_utf8(text);
    edit(bytes);
    text = from_utf8<String>(std::move(bytes));
  }
}

template <class Range>
using Indexable = decltype(detail::first_of(std::declval<Range&>())[0]);

// Calls edit(first, count) with an iterator that can jump.
template <class Range, class Edit>
void edit_in_order(Range& range, Edit edit) {
  static_assert(!is_set<Range> && !is_map<Range>, "a set or a map has no order to change");
  if constexpr (compiles<Indexable, Range>) {
    edit(detail::first_of(range), detail::count_of(range));
  } else {
    std::vector<Element<Range>> items(std::make_move_iterator(range.begin()),
                                      std::make_move_iterator(range.end()));
    edit(items.begin(), items.size());
    auto next = items.begin();
    for (auto& item : range) item = std::move(*next++);
  }
}

template <class Iterator>
void swap_items(Iterator first, std::size_t a, std::size_t b) {
  using std::swap;
  swap(first[static_cast<std::ptrdiff_t>(a)], first[static_cast<std::ptrdiff_t>(b)]);
}

template <class Range>
std::size_t choose_element(const Range& range) {
  if constexpr (is_utf8<Range>) {
    return choose_single_byte(range);
  } else {
    return choose_index(detail::count_of(range));
  }
}

}  // namespace
}  // namespace detail

inline namespace {

template <class Range>
void permute(Range& range) {
  if constexpr (detail::is_string<Range> || detail::is_utf8<Range>) {
    detail::edit_as_utf8(range, detail::permute_text);
  } else {
    detail::edit_in_order(range, [](auto first, std::size_t count) {
      const std::uint32_t* partners = detail::choose_swaps(count);
      for (std::size_t i = 1; i < count; ++i) {
        // Swapping a number with itself is cheaper than a branch that cannot be predicted.
        if (std::is_arithmetic_v<detail::Element<Range>> || partners[i] != i)
          detail::swap_items(first, i, partners[i]);
      }
    });
  }
}

template <class Range>
void reverse(Range& range) {
  if constexpr (detail::is_string<Range> || detail::is_utf8<Range>) {
    detail::edit_as_utf8(range, detail::reverse_text);
  } else {
    detail::edit_in_order(range, [](auto first, std::size_t count) {
      for (std::size_t i = 0; i < count / 2; ++i) detail::swap_items(first, i, count - 1 - i);
    });
  }
}

// The arithmetic ones take a number, or ranges and structs of numbers at any depth. In a map they
// change the values. A result that does not fit discards the case. The operand is taken by value,
// as it may be one of the numbers.
template <class T, class Amount>
void add(T& numbers, Amount amount) {
  detail::combine<detail::Sum>(numbers, [&] { return amount; });
}

template <class T, class Factor>
void scale(T& numbers, Factor factor) {
  detail::combine<detail::Product>(numbers, [&] { return factor; });
}

template <class T>
void negate(T& numbers) {
  metamorph::scale(numbers, -1);
}

// Adds a different draw from -amount to amount to each number.
template <class T, class Amount>
void perturb(T& numbers, Amount amount) {
  using Signed = std::conditional_t<std::is_floating_point_v<Amount>, Amount, std::int64_t>;
  const auto most = static_cast<Signed>(amount);
  detail::combine<detail::Sum>(numbers, [&] { return detail::draw_between<Signed>(-most, most); });
}

// At a drawn position.
template <class Range, class Item = typename Range::value_type>
void insert(Range& range, Item&& item) {
  if constexpr (detail::is_set<Range> || detail::is_map<Range>) {
    range.insert(std::forward<Item>(item));
  } else if constexpr (detail::is_utf8<Range> && std::is_convertible_v<Item, std::string_view>) {
    range.insert(detail::choose_gap(range), std::string_view(item));
  } else if constexpr (detail::is_utf8<Range>) {
    range.insert(detail::choose_gap(range), 1, static_cast<char>(item));
  } else {
    range.insert(detail::at_index(range, detail::choose_index(range.size() + 1)),
                 std::forward<Item>(item));
  }
}

// Removes a drawn element and returns it. From a string it takes a character of one byte.
template <class Range>
typename Range::value_type remove(Range& range) {
  const auto position = detail::at_index(range, detail::choose_element(range));
  typename Range::value_type removed = std::move(*position);
  range.erase(position);
  return removed;
}

// Inserts a copy of a drawn element at a drawn position, and returns it.
template <class Range>
typename Range::value_type duplicate(Range& range) {
  typename Range::value_type copy = *detail::at_index(range, detail::choose_element(range));
  metamorph::insert(range, copy);
  return copy;
}

// Swaps the case of some ASCII letters, in a character, a string or ranges of them.
template <class T>
void change_case(T& text) {
  if constexpr (std::is_integral_v<T>) {
    const bool is_letter = (text | 0x20) >= 'a' && (text | 0x20) <= 'z';
    // The simplest choice swaps, so that the case stays changed while the text shrinks.
    if (is_letter && detail::choose_index(2) == 0) text = static_cast<T>(text ^ 0x20);
  } else {
    for (auto& part : text) metamorph::change_case(part);
  }
}

// Draws a parameter again from its `input`, and anything else from its default domain.
template <class T>
void redraw(T& parameter) {
  detail::Redraw target{__builtin_addressof(parameter), detail::type_label<T>, false};
  if (detail::redraw_hook.offer != nullptr)
    detail::redraw_hook.offer(detail::redraw_hook.inputs, target);
  if (target.done) return;
  if constexpr (detail::has<T>(detail::drawable) &&
                (std::is_move_assignable_v<T> || std::is_array_v<T>)) {
    detail::fill(parameter);
  } else {
    detail::cannot_redraw(detail::type_name<T>);
  }
}

}  // namespace
}  // namespace metamorph
