// For generated code: from the owned values that clauses see to a call's arguments, and from its
// result back to an owned value.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "storage.h"
#include "types.h"

namespace metamorph::detail {

// Calls `load` while draws are answered from the description of `original`.
void rebuild(Shown original, void (*load)(void*), void* context);

namespace {

template <class T>
using Got = decltype(std::declval<T&>().get());

// Whether a `Held` leads to a T, or to something derived from it, without being one.
template <class T, class Held>
constexpr bool points_to() {
  if constexpr (std::is_same_v<Bare<T>, Held>) {
    return false;
  } else if constexpr (is_standard<Held>("reference_wrapper")) {
    return std::is_convertible_v<typename Held::type*, const volatile T*>;
  } else if constexpr (compiles<Got, Held>) {
    return std::is_pointer_v<Got<Held>> && std::is_convertible_v<Got<Held>, const volatile T*>;
  } else {
    return (std::is_pointer_v<Held> || std::is_null_pointer_v<Held>) &&
           std::is_convertible_v<Held, const volatile T*>;
  }
}

template <class T, class Held>
constexpr bool is_kept = std::is_convertible_v<Held*, const volatile T*> || points_to<T, Held>();

template <class T>
constexpr bool is_c_string = std::is_same_v<T, const char*> || std::is_same_v<T, char*>;

}  // namespace
}  // namespace metamorph::detail

namespace metamorph::companion {
inline namespace {

// An input for a pointer or a reference to T: as it is if it is or leads to a T, else converted.
template <class T, class Input, class Held = detail::Bare<Input>>
std::enable_if_t<detail::is_kept<T, Held> || std::is_convertible_v<Input, T>,
                 std::conditional_t<detail::is_kept<T, Held>, Held, std::remove_cv_t<T>>>
hold(Input&& input) {
  return std::forward<Input>(input);
}

// An object that `make` only refers to is kept as a pointer, because a copy could slice it.
template <class Target, class Make>
auto kept(Make make) {
  using Made = decltype(make());
  if constexpr (std::is_lvalue_reference_v<Made> &&
                std::is_convertible_v<std::remove_reference_t<Made>*, const volatile Target*> &&
                !std::is_void_v<Target>) {
    return __builtin_addressof(make());
  } else {
    return make();
  }
}

template <class T, class Held>
T* address(Held& held) {
  using Type = std::remove_cv_t<Held>;
  if constexpr (!detail::points_to<T, Type>()) {
    static_assert(
        std::is_convertible_v<Held*, T*>,
        "this mt::input must yield the parameter's type, a type derived from it, a pointer "
        "or smart pointer to one, or a std::ref");
    return __builtin_addressof(held);
  } else if constexpr (detail::is_standard<Type>("reference_wrapper")) {
    return __builtin_addressof(held.get());
  } else if constexpr (std::is_class_v<Type>) {
    return held.get();
  } else {
    return held;
  }
}

template <class T, class Held>
T& referent(Held& held) {
  return *companion::address<T>(held);
}

// For a parameter that the call may modify or consume.
template <class T>
T& working_copy(T& original) {
  if constexpr (detail::has<T>(detail::copyable)) {
    return detail::make_for_check<T>([&] { return T(original); });
  } else {
    return original;
  }
}

// The same, but it also rebuilds a value that cannot be copied, which is slow.
template <class T>
T& preserving_copy(T& original) {
  if constexpr (!detail::has<T>(detail::copyable) && detail::has<T>(detail::loadable)) {
    T* copy = nullptr;
    const auto load = [](void* result) {
      *static_cast<T**>(result) = &detail::make_for_check<T>(detail::draw<T>);
    };
    detail::rebuild(detail::shown(original), load, &copy);
    return *copy;
  } else {
    return companion::working_copy(original);
  }
}

// The elements, in an allocation with no spare capacity that could hide an overrun.
template <class Range, class Item = typename Range::value_type>
Item* exact(Range& range, std::size_t extra = 0) {
  if constexpr (std::is_trivially_copy_constructible_v<Item> &&
                std::is_trivially_destructible_v<Item>) {
    auto* const items = static_cast<Item*>(
        detail::allocate_for_check((range.size() + extra) * sizeof(Item), alignof(Item)));
    Item* next = items;
    for (const Item& item : std::as_const(range)) ::new (static_cast<void*>(next++)) Item(item);
    return items;
  } else {
    return const_cast<Item*>(range.data());
  }
}

template <class String, class Unit = typename String::value_type>
Unit* c_string(String& text) {
  Unit* const units = companion::exact(text, 1);
  units[text.size()] = Unit();
  return units;
}

template <class Length, class Range>
Length length(const Range& range) {
  const auto size = static_cast<Length>(range.size());
  if (static_cast<std::size_t>(size) != range.size())
    detail::discard("a buffer is too long for its length's type");
  return size;
}

template <class Range, class Item>
void copy_back(Range& range, Item* items) {
  if constexpr (std::is_trivially_copy_constructible_v<Item> &&
                std::is_trivially_destructible_v<Item>) {
    range.assign(items, items + range.size());
  }
}

// A length past the buffer's size usually says how much room the call wants, so it cuts nothing.
template <class Range, class Item, class Length>
void copy_back(Range& range, Item* items, Length length) {
  companion::copy_back(range, items);
  if (static_cast<std::size_t>(length) < range.size()) {
    range.erase(range.begin() + static_cast<std::ptrdiff_t>(length), range.end());
  }
}

template <class String, class Unit>
void copy_back_c_string(String& text, const Unit* units) {
  text.assign(units, text.size());
  text.resize(text.find(Unit()) < text.size() ? text.find(Unit()) : text.size());
}

// Hides the callee from the optimiser, which would otherwise fold f(x) == f(x), crash and all.
template <class Pointer>
Pointer opaque(Pointer function) {
  const volatile Pointer hidden = function;
  return hidden;
}

// A result that an output may still refer to after the call's frame is gone.
template <class T>
std::remove_reference_t<T>& keep(T&& result) {
  if constexpr (std::is_lvalue_reference_v<T>) {
    return result;
  } else {
    return detail::make_for_check<T>([&] { return T(std::forward<T>(result)); });
  }
}

// An output that no later call can change.
template <class T>
decltype(auto) observe(T&& output) {
  using Type = detail::Bare<T>;
  if constexpr (detail::is_c_string<std::decay_t<T>>) {
    if constexpr (std::is_array_v<Type>) {
      const std::string_view whole(output, std::extent_v<Type>);
      return std::string(whole.substr(0, whole.find('\0')));
    } else {
      return CString(output);
    }
  } else if constexpr (detail::is_string_view<Type>) {
    return std::basic_string<typename Type::value_type, typename Type::traits_type>(output);
  } else if constexpr (detail::is_standard<Type>("span") ||
                       (std::is_array_v<Type> && std::rank_v<Type> == 1)) {
    return std::vector<detail::Element<Type>>(std::begin(output), std::end(output));
  } else if constexpr (!std::is_lvalue_reference_v<T>) {
    return Type(std::forward<T>(output));
  } else if constexpr (detail::has<Type>(detail::copyable) && !std::is_array_v<Type> &&
                       !std::is_abstract_v<Type>) {
    return Type(output);
  } else {
    return static_cast<T>(output);
  }
}

}  // namespace
}  // namespace metamorph::companion
