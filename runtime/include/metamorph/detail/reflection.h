// The fields of a simple aggregate that the tool has not described, such as one that a header of
// test helpers defines. They have no names.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "support.h"

namespace metamorph::detail {
namespace {

inline constexpr std::size_t most_reflected_fields = 12;

template <std::size_t Index>
struct AnyField {
  template <class T>
  operator T() const {  // NOLINT: implicit, to stand for any field
    return detail::draw_item<T>();
  }
};

// Converts only to the bases of T.
template <class T>
struct AnyBase {
  template <class Base,
            class = std::enable_if_t<std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>>>
  operator Base() const {  // NOLINT: implicit
    __builtin_unreachable();
  }
};
template <class T>
using BuiltFromBase = decltype(T{AnyBase<T>{}});

template <class T, class... Fields>
using BuiltFrom = decltype(T{Fields{}...});

// An array field takes one initialiser for each element, which spoils the count. `{}` always takes
// a whole field, so with an array one `{}` in the right place leaves no room for the rest.
template <class T, std::size_t... Before, std::size_t... After>
auto with_gap(std::index_sequence<Before...>, std::index_sequence<After...>)
    -> decltype(T{AnyField<Before>{}..., {}, AnyField<After>{}...});
template <class T, class Before, class After>
using BuiltWithGap = decltype(detail::with_gap<T>(Before{}, After{}));

template <class T, std::size_t... Index>
constexpr bool has_no_array(std::index_sequence<Index...> /*unused*/) {
  return (compiles<BuiltWithGap, T, std::make_index_sequence<Index>,
                   std::make_index_sequence<sizeof...(Index) - Index - 1>> &&
          ...);
}

template <class T, std::size_t... Index>
constexpr std::size_t count_fields(std::index_sequence<Index...> /*unused*/) {
  if constexpr (sizeof...(Index) == 0 || compiles<BuiltFrom, T, AnyField<Index>...>) {
    return sizeof...(Index);
  } else {
    return count_fields<T>(std::make_index_sequence<sizeof...(Index) - 1>{});
  }
}

// 0 if T is no such aggregate.
template <class T>
constexpr std::size_t reflected_fields() {
  if constexpr (std::is_class_v<T> && compiles<Complete, T>) {
    if constexpr (std::is_aggregate_v<T> && Description<T>::name == nullptr &&
                  standard_name<T> == 0 && !compiles<BuiltFromBase, T>) {
      constexpr std::size_t count =
          count_fields<T>(std::make_index_sequence<most_reflected_fields + 1>{});
      return count <= most_reflected_fields && has_no_array<T>(std::make_index_sequence<count>{})
                 ? count
                 : 0;
    }
  }
  return 0;
}

// Calls use(fields...).
template <class T, class Use>
void with_fields(const T& object, Use use) {
#define METAMORPH_BIND(count, ...)                  \
  if constexpr (reflected_fields<T>() == (count)) { \
    const auto& [__VA_ARGS__] = object;             \
    use(__VA_ARGS__);                               \
  }
  METAMORPH_BIND(1, a)
  METAMORPH_BIND(2, a, b)
  METAMORPH_BIND(3, a, b, c)
  METAMORPH_BIND(4, a, b, c, d)
  METAMORPH_BIND(5, a, b, c, d, e)
  METAMORPH_BIND(6, a, b, c, d, e, f)
  METAMORPH_BIND(7, a, b, c, d, e, f, g)
  METAMORPH_BIND(8, a, b, c, d, e, f, g, h)
  METAMORPH_BIND(9, a, b, c, d, e, f, g, h, i)
  METAMORPH_BIND(10, a, b, c, d, e, f, g, h, i, j)
  METAMORPH_BIND(11, a, b, c, d, e, f, g, h, i, j, k)
  METAMORPH_BIND(12, a, b, c, d, e, f, g, h, i, j, k, l)
#undef METAMORPH_BIND
}

template <class T, std::size_t... Index>
T draw_reflected(std::index_sequence<Index...> /*unused*/) {
  open_tuple(sizeof...(Index));
  const ScopeCloser closer;
  return T{AnyField<Index>{}...};
}

}  // namespace
}  // namespace metamorph::detail
