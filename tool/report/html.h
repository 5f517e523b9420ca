#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace metamorph::tool::report {

// Markup that is safe to put in the page. Users' text enters it only through `html`.
struct Html {
  std::string markup;

  bool empty() const { return markup.empty(); }
  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
};

std::string escaped(std::string_view text);

// 1234567 as "1,234,567".
std::string grouped(std::uint64_t count);

// "1 check" or "2 checks".
std::string counted(std::uint64_t count, std::string_view noun);

template <class T>
decltype(auto) as_markup(const T& argument) {
  if constexpr (std::is_same_v<T, Html>)
    return (argument.markup);
  else if constexpr (std::is_arithmetic_v<T>)
    return argument;
  else
    return escaped(argument);
}

// Formats as fmt does, escaping every argument that is not already Html.
template <std::size_t Size, class... Arguments>
Html html(const char (&pattern)[Size], const Arguments&... arguments) {
  return {fmt::format(fmt::runtime(pattern), as_markup(arguments)...)};
}

}  // namespace metamorph::tool::report
