// Integers, reals and enums, and the standard types that wrap a number or two.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "../support.h"

namespace metamorph::detail {
namespace {

template <class T>
constexpr bool is_wide = std::is_same_v<T, Wide> || std::is_same_v<T, UnsignedWide>;
template <class T>
constexpr bool is_integer = std::is_integral_v<T> || is_wide<T>;
template <class T>
constexpr bool is_number = is_integer<T> || std::is_floating_point_v<T>;
template <class T>
constexpr bool is_signed_integer = T(-1) < T(0);

template <class T>
T draw_between(T low, T high) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(
        choose_real(static_cast<double>(low), static_cast<double>(high), sizeof(T) <= 4));
  } else if constexpr (is_signed_integer<T>) {
    static_assert(!is_wide<T>, "mt::pick takes bounds of at most 64 bits");
    return static_cast<T>(choose_signed(low, high));
  } else {
    static_assert(!is_wide<T>, "mt::pick takes bounds of at most 64 bits");
    return static_cast<T>(choose_unsigned(low, high));
  }
}

template <class T>
struct Support<T, std::enable_if_t<is_integer<T>>> {
  static constexpr unsigned traits = all_traits;

  static T draw() {
    if constexpr (std::is_same_v<T, bool>) {
      return choose_bool();
    } else if constexpr (is_wide<T>) {
      return static_cast<T>(choose_wide(is_signed_integer<T>));
    } else {
      return draw_between((std::numeric_limits<T>::min)(), (std::numeric_limits<T>::max)());
    }
  }

  static void describe(Value& value, T number) {
    if constexpr (std::is_same_v<T, bool>) {
      set_bool(value, number);
    } else if constexpr (std::is_same_v<T, char>) {
      set_character(value, number);
    } else if constexpr (is_signed_integer<T>) {
      set_signed(value, number);
    } else {
      set_unsigned(value, number);
    }
  }

  static bool equal(T a, T b, Exact /*unused*/) { return a == b; }
  // Integers do not round, so only a tolerance that the user chose applies to them.
  static bool equal(T a, T b, Near mode) {
    if (a == b) return true;
    if (mode.tolerance < 0 || mode.scale == 0 || std::is_same_v<T, bool> || std::is_same_v<T, char>)
      return false;
    return within(static_cast<long double>(a), static_cast<long double>(b), mode, sizeof(double));
  }
};

template <class T>
struct Support<T, std::enable_if_t<std::is_floating_point_v<T>>> {
  static constexpr unsigned traits = all_traits;

  static T draw() {
    if constexpr (sizeof(T) > sizeof(double)) return static_cast<T>(choose_long_real());
    return static_cast<T>(choose_default_real(sizeof(T) <= 4));
  }
  static void describe(Value& value, T number) {
    set_real(value, static_cast<long double>(number), sizeof(T));
  }
  static bool equal(T a, T b, Exact /*unused*/) {
    return a == b || (__builtin_isnan(a) && __builtin_isnan(b));
  }
  static bool equal(T a, T b, Near mode) { return a == b || within(a, b, mode, sizeof(T)); }
};

template <class T>
using Enumerators = decltype(Description<T>::enumerators);

template <class T>
struct Support<T, std::enable_if_t<std::is_enum_v<T>>> {
  using Underlying = std::underlying_type_t<T>;
  static constexpr bool is_known = Description<T>::name != nullptr || std::is_same_v<T, std::byte>;
  static constexpr unsigned traits = is_known ? all_traits : copyable | plain;

  static T draw() {
    static_assert(is_known,
                  "Metamorph cannot see this enum's enumerators: draw it with mt::one_of({...})");
    if constexpr (compiles<Enumerators, T>) {
      return static_cast<T>(
          choose_enumerator(Description<T>::enumerators, std::size(Description<T>::enumerators)));
    } else {
      return static_cast<T>(Support<Underlying>::draw());
    }
  }

  static void describe(Value& value, T object) {
    if constexpr (compiles<Enumerators, T>) {
      set_enumerator(value, Description<T>::name, Description<T>::enumerators,
                     std::size(Description<T>::enumerators), static_cast<std::int64_t>(object));
    } else {
      Support<Underlying>::describe(value, static_cast<Underlying>(object));
    }
  }

  template <class Mode>
  static bool equal(T a, T b, Mode /*unused*/) {
    return static_cast<Underlying>(a) == static_cast<Underlying>(b);
  }
};

// A type that stands for one part. `Self` has unwrap(), and the part converts back explicitly.
template <class T, class Part, class Self>
struct WrapperSupport {
  static constexpr unsigned traits = traits_of<Part>;

  static T draw() { return T(detail::draw<Part>()); }
  static void describe(Value& value, const T& object) {
    detail::describe(value, Self::unwrap(object));
  }
  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    return detail::equal(Self::unwrap(a), Self::unwrap(b), mode);
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("duration")>>
    : WrapperSupport<T, typename T::rep, Support<T>> {
  static typename T::rep unwrap(const T& duration) { return duration.count(); }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("time_point")>>
    : WrapperSupport<T, typename T::duration, Support<T>> {
  static typename T::duration unwrap(const T& time) { return time.time_since_epoch(); }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("atomic")>>
    : WrapperSupport<T, typename T::value_type, Support<T>> {
  static constexpr unsigned traits = traits_of<typename T::value_type> & drawable;
  static typename T::value_type unwrap(const T& atomic) { return atomic.load(); }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("complex")>> {
  using Part = typename T::value_type;
  static constexpr unsigned traits = all_traits;

  static T draw() {
    open_tuple(2);
    const ScopeCloser closer;
    return T{draw_item<Part>(), draw_item<Part>()};
  }

  static void describe(Value& value, const T& number) {
    set_sequence(value, Shape::tuple);
    detail::describe(add_item(value), number.real());
    detail::describe(add_item(value), number.imag());
  }

  template <class Mode>
  static bool equal(const T& a, const T& b, Mode mode) {
    if constexpr (std::is_same_v<Mode, Near>) {
      for (const Part part : {a.real(), a.imag(), b.real(), b.imag()}) include_in_scale(mode, part);
    }
    return detail::equal(a.real(), b.real(), mode) && detail::equal(a.imag(), b.imag(), mode);
  }
};

}  // namespace
}  // namespace metamorph::detail
