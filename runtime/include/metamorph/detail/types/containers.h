// The standard containers, their adaptors and views, and arrays.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "../bags.h"
#include "../storage.h"
#include "../support.h"
#include "numbers.h"

namespace metamorph::detail {
namespace {

template <class T>
constexpr bool is_sequence = is_standard<T>("vector", "deque", "list", "forward_list", "valarray");
template <class T>
constexpr bool is_set = is_standard<T>("set", "multiset", "unordered_set", "unordered_multiset");
template <class T>
constexpr bool is_map = is_standard<T>("map", "multimap", "unordered_map", "unordered_multimap");
template <class T>
using Hasher = typename T::hasher;

// Not std::begin alone, whose overload for valarray is declared after this header.
template <class Range>
auto first_of(Range& range) {
  using std::begin;
  return begin(range);
}
template <class Range>
auto last_of(Range& range) {
  using std::end;
  return end(range);
}

template <class Item, class Range>
void describe_items(Value& value, const Range& range, Shape shape) {
  set_sequence(value, shape);
  if constexpr (is_standard<Range>("vector")) reserve_items(value, range.size());
  for (const Item& item : range) detail::describe(add_item(value), item);
}

template <class Item, class Left, class Right, class Mode>
bool equal_items(const Left& left, const Right& right, Mode mode) {
  if constexpr (std::is_same_v<Mode, Near> && std::is_floating_point_v<Item>) {
    for (const Item item : left) include_in_scale(mode, item);
    for (const Item item : right) include_in_scale(mode, item);
  }
  auto other = detail::first_of(right);
  for (const Item& item : left) {
    if (other == detail::last_of(right) || !detail::equal<Item>(item, *other, mode)) return false;
    ++other;
  }
  return other == detail::last_of(right);
}

template <class Vector, class Make>
Vector make_vector(std::size_t min, std::size_t max, Make& make) {
  const std::size_t size = open_sequence(min, max);
  Vector items;
  items.reserve(size);
  for (std::size_t i = 0; i < size; ++i) {
    open_item();
    items.emplace_back(make());
    close_scope();
  }
  close_sequence();
  return items;
}

template <class Vector>
Vector draw_vector(std::size_t min, std::size_t max) {
  using Item = typename Vector::value_type;
  if constexpr (std::is_integral_v<Item> && !std::is_same_v<Item, bool> && !is_wide<Item> &&
                !compiles<Generated, Item>) {
    Vector items(open_sequence(min, max));
    choose_integers(items.data(), items.size(), sizeof(Item), is_signed_integer<Item>);
    close_sequence();
    return items;
  } else {
    return make_vector<Vector>(min, max, detail::draw<Item>);
  }
}

template <class T>
struct Support<T, std::enable_if_t<is_sequence<T> || is_set<T> || is_map<T>>> {
  using Item = typename T::value_type;
  static constexpr unsigned traits = traits_of<Item>;
  static constexpr bool is_unordered = compiles<Hasher, T>;

  static T draw() {
    if constexpr (is_standard<T>("vector")) {
      return draw_vector<T>(0, any_length);
    } else if constexpr (is_standard<T>("valarray")) {
      const auto items = draw_vector<std::vector<Item>>(0, any_length);
      T array(items.size());
      for (std::size_t i = 0; i < items.size(); ++i) array[i] = items[i];
      return array;
    } else if constexpr (is_sequence<T>) {
      auto items = draw_vector<std::vector<Item>>(0, any_length);
      return T(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
    } else {
      T items;
      for (std::size_t left = open_sequence(0, any_length); left > 0; --left)
        items.insert(draw_item<Item>());
      close_sequence();
      return items;
    }
  }

  static void describe(Value& value, const T& items) {
    constexpr Shape as_map = is_unordered ? Shape::unordered_map : Shape::map;
    constexpr Shape as_list = is_unordered ? Shape::unordered_list : Shape::list;
    describe_items<Item>(value, items, is_map<T> ? as_map : as_list);
  }

  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    if constexpr (!is_unordered) {
      return equal_items<Item>(a, b, mode);
    } else if constexpr (is_standard<T>("unordered_map")) {
      for (const Item& item : a) {
        const auto other = b.find(item.first);
        if (other == b.end() || !detail::equal(item.second, other->second, mode)) return false;
      }
      return a.size() == b.size();
    } else {
      bag_mode<Mode> = mode;
      return a.size() == b.size() &&
             overlap(BagOf<Item, Mode>(a), BagOf<Item, Mode>(b), std::is_same_v<Mode, Exact>)
                     .shared == a.size();
    }
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("stack", "queue", "priority_queue")>> {
  using Container = typename T::container_type;
  static constexpr unsigned traits = traits_of<Container>;

  static T draw() {
    T adaptor;
    for (auto&& item : detail::draw<Container>()) adaptor.push(std::move(item));
    return adaptor;
  }
  static void describe(Value& value, const T& adaptor) {
    detail::describe(value, Opened::items(adaptor));
  }
  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    if constexpr (is_standard<T>("priority_queue")) {
      // The same items can form different heaps.
      using Items = BagOf<typename T::value_type, Mode>;
      bag_mode<Mode> = mode;
      return a.size() == b.size() &&
             overlap(Items(Opened::items(a)), Items(Opened::items(b)), std::is_same_v<Mode, Exact>)
                     .shared == a.size();
    } else {
      return detail::equal(Opened::items(a), Opened::items(b), mode);
    }
  }

 private:
  struct Opened : T {
    static const Container& items(const T& adaptor) { return adaptor.*&Opened::c; }
  };
};

// What arrays and views have in common.
template <class T, class Item>
struct ItemsSupport {
  static void describe(Value& value, const T& items) {
    describe_items<Item>(value, items, Shape::list);
  }
  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    return equal_items<Item>(a, b, mode);
  }
};

// Draws into an existing object, which is the only way for a C array.
template <class T>
void fill(T& object) {
  if constexpr (std::is_array_v<T>) {
    Support<T>::fill(object);
  } else {
    object = detail::draw<T>();
  }
}

template <class Array>
void fill_items(Array& items) {
  open_tuple(std::size(items));
  for (auto& item : items) {
    open_item();
    detail::fill(item);
    close_scope();
  }
  close_scope();
}

template <class Item, std::size_t Size>
struct Support<Item[Size], std::enable_if_t<!std::is_same_v<Item, char>>>
    : ItemsSupport<Item[Size], Item> {
  static constexpr unsigned traits = traits_of<Item>;
  static void fill(Item (&items)[Size]) { fill_items(items); }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("array")>>
    : ItemsSupport<T, typename T::value_type> {
  using Item = typename T::value_type;
  static constexpr unsigned traits = traits_of<Item>;

  static T draw() {
    if constexpr (std::is_default_constructible_v<Item> && std::is_move_assignable_v<Item>) {
      T items{};
      fill_items(items);
      return items;
    } else {
      return draw_each(std::make_index_sequence<std::tuple_size<T>::value>{});
    }
  }

 private:
  template <std::size_t... Index>
  static T draw_each(std::index_sequence<Index...> /*unused*/) {
    open_tuple(sizeof...(Index));
    const ScopeCloser closer;
    return T{(void(Index), draw_item<Item>())...};
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("span")>>
    : ItemsSupport<T, typename T::value_type> {
  using Item = typename T::value_type;
  static constexpr unsigned traits = traits_of<Item> & (drawable | loadable);

  static T draw() {
    auto& items = make_for_check<std::vector<Item>>([] {
      return draw_vector<std::vector<Item>>(T::extent == any_length ? 0 : T::extent, T::extent);
    });
    return T(items.data(), items.size());
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("initializer_list")>>
    : ItemsSupport<T, typename T::value_type> {
  static constexpr unsigned traits = 0;
};

}  // namespace
}  // namespace metamorph::detail
