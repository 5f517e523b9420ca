// The standard types that hold other values: tuples, optionals, variants and smart pointers.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "../storage.h"
#include "../support.h"

namespace metamorph::detail {
namespace {

template <class T>
constexpr bool is_smart_pointer = is_standard<T>("unique_ptr", "shared_ptr");

// Lets `get<I>(x)` parse. The overloads for tuple and variant are found through their argument.
using std::get;

template <class T, class Indices>
struct TupleSupport;
template <class T, std::size_t... Index>
struct TupleSupport<T, std::index_sequence<Index...>> {
  template <std::size_t At>
  using Part = Bare<std::tuple_element_t<At, T>>;
  static constexpr bool refers = (std::is_reference_v<std::tuple_element_t<Index, T>> || ...);
  static constexpr unsigned traits = refers ? 0 : (all_traits & ... & traits_of<Part<Index>>);

  static T draw() {
    open_tuple(sizeof...(Index));
    const ScopeCloser closer;
    return T{draw_item<Part<Index>>()...};
  }

  static void describe(Value& value, [[maybe_unused]] const T& parts) {
    set_sequence(value, Shape::tuple);
    (detail::describe(add_item(value), get<Index>(parts)), ...);
  }

  template <class Mode>
  static bool equal([[maybe_unused]] const T& a, [[maybe_unused]] const T& b,
                    [[maybe_unused]] Mode mode) {
    if constexpr (std::is_same_v<Mode, Near> && (std::is_floating_point_v<Part<Index>> && ...)) {
      ((include_in_scale(mode, get<Index>(a)), include_in_scale(mode, get<Index>(b))), ...);
    }
    return (detail::equal<Part<Index>>(get<Index>(a), get<Index>(b), mode) && ...);
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("pair", "tuple")>>
    : TupleSupport<T, std::make_index_sequence<std::tuple_size<T>::value>> {};

// An optional or a smart pointer. It is saved as null or as its content, unless the content can be
// null too: then it is a sequence of at most one item.
template <class T, class Content>
struct NullableSupport {
  static constexpr bool is_boxed = is_standard<Content>("optional", "monostate") ||
                                   is_smart_pointer<Content> || std::is_pointer_v<Content>;

  template <class Wrap>
  static T draw_with(bool may_be_empty, Wrap wrap) {
    const bool engaged =
        is_boxed ? open_sequence(may_be_empty ? 0 : 1, 1) == 1 : open_optional(may_be_empty);
    T object = engaged ? wrap() : T();
    close_sequence();
    return object;
  }

  static void describe(Value& value, const T& object) {
    if constexpr (is_boxed) {
      set_sequence(value, Shape::list);
      if (object) detail::describe(add_item(value), *object);
    } else if (object) {
      detail::describe(value, *object);
    } else {
      set_null(value, is_smart_pointer<T> ? "nullptr" : "std::nullopt");
    }
  }

  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    return a && b ? detail::equal(*a, *b, mode) : !a && !b;
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("optional")>>
    : NullableSupport<T, Bare<typename T::value_type>> {
  using Content = Bare<typename T::value_type>;
  static constexpr unsigned traits = traits_of<Content>;

  static T draw() {
    return Support::draw_with(true, [] { return T(std::in_place, draw_item<Content>()); });
  }
};

template <class T>
using Pointee = Bare<decltype(*std::declval<const T&>())>;
template <class T>
using Subscripted = decltype(std::declval<const T&>()[0]);

// A pointer to an incomplete type or to an array is opaque.
template <class T>
constexpr bool points_to_value() {
  if constexpr (is_smart_pointer<T> && compiles<Pointee, T> && !compiles<Subscripted, T>) {
    return compiles<Complete, Pointee<T>>;
  }
  return false;
}

template <class T>
struct Support<T, std::enable_if_t<points_to_value<T>()>> : NullableSupport<T, Pointee<T>> {
  using Content = Pointee<T>;
  // Loading would slice a derived object.
  static constexpr unsigned traits =
      traits_of<Content> & (std::is_polymorphic_v<Content> ? drawable : drawable | loadable);

  // Most code expects a pointer to be set, so it is null only to end a recursion.
  static T draw() {
    return Support::draw_with(Description<Content>::recursive || state.given,
                              [] { return T(new Content(draw_item<Content>())); });
  }
};

// A handle. Its own operator<< would print an address, which differs from run to run.
template <class T>
struct Support<T, std::enable_if_t<is_smart_pointer<T> && !points_to_value<T>()>> {
  static constexpr unsigned traits = 0;

  static void describe(Value& value, const T& /*unused*/) { set_opaque(value, type_name<T>); }
  template <class Mode>
  static bool equal(const T& a, const T& b, Mode /*unused*/) {
    return a == b;
  }
};

template <template <class...> class Variant, class... Alternatives>
struct Support<Variant<Alternatives...>,
               std::enable_if_t<is_standard<Variant<Alternatives...>>("variant")>> {
  using T = Variant<Alternatives...>;
  static constexpr unsigned traits = (all_traits & ... & traits_of<Alternatives>);

  static T draw() {
    open_record(type_label<T>);
    const ScopeCloser record;
    open_field("index");
    const std::size_t index = choose_index(sizeof...(Alternatives));
    close_scope();
    open_field("value");
    const ScopeCloser field;
    return with_index<T>(index, [](auto at) {
      using Alternative = Bare<decltype(get<at.value>(std::declval<T&>()))>;
      return T(std::in_place_index<at.value>, detail::draw<Alternative>());
    });
  }

  static void describe(Value& value, const T& variant) {
    if (variant.valueless_by_exception()) return set_null(value, "valueless");
    with_index<void>(variant.index(), [&](auto at) {
      detail::describe(set_alternative(value, at.value), get<at.value>(variant));
    });
  }

  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    if (a.index() != b.index() || a.valueless_by_exception()) return a.index() == b.index();
    return with_index<bool>(a.index(), [&](auto at) {
      return detail::equal(get<at.value>(a), get<at.value>(b), mode);
    });
  }

 private:
  template <class Result, std::size_t At = 0, class Act>
  static Result with_index(std::size_t index, Act act) {
    if constexpr (At + 1 < sizeof...(Alternatives)) {
      if (index != At) return with_index<Result, At + 1>(index, act);
    }
    return act(std::integral_constant<std::size_t, At>{});
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("reference_wrapper")>> {
  using Content = Bare<typename T::type>;
  static constexpr unsigned traits = traits_of<Content> & drawable;

  static T draw() { return T(make_for_check<Content>(detail::draw<Content>)); }
  static void describe(Value& value, const T& reference) {
    // Shared set-up is large, and the same in every case.
    if constexpr (has<Content>(copyable)) return detail::describe(value, reference.get());
    set_opaque(value, type_name<Content>);
  }
  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    return detail::equal(a.get(), b.get(), mode);
  }
};

// Types without a value of their own.
template <class T>
struct Support<T,
               std::enable_if_t<std::is_null_pointer_v<T> ||
                                is_standard<T>("monostate", "nullopt_t", "mutex", "recursive_mutex",
                                               "shared_mutex", "timed_mutex", "shared_timed_mutex",
                                               "once_flag", "condition_variable")>> {
  static constexpr unsigned traits = std::is_copy_constructible_v<T> ? all_traits : drawable;

  static T draw() { return T{}; }
  static void describe(Value& value, const T& /*unused*/) { set_null(value, "{}"); }
  template <class Mode>
  static bool equal(const T& /*unused*/, const T& /*unused*/, Mode /*unused*/) {
    return true;
  }
};

}  // namespace
}  // namespace metamorph::detail
