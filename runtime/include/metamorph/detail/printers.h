// Finds a type's own printer: PrintTo, operator<< or a fmt formatter, in that order.
#pragma once

#include <iosfwd>
#include <type_traits>
#include <utility>

#include "values.h"

namespace metamorph::detail {

// companion.h overloads print_formatted on this tag, if the user's source includes fmt.
struct Formatted {};

namespace printers {

// These hide the global namespace's, so that nothing is printed through an implicit conversion
// to an unrelated type.
void PrintTo();  // NOLINT: GoogleTest's name
void operator<<(Formatted, Formatted);

template <int Rank>
struct Preference : Preference<Rank - 1> {};
template <>
struct Preference<0> {};

namespace {

template <class T>
auto print(std::ostream& out, const T& object, Preference<2> /*unused*/)
    -> decltype(void(PrintTo(object, &out))) {
  PrintTo(object, &out);
}

template <class T>
auto print(std::ostream& out, const T& object, Preference<1> /*unused*/)
    -> decltype(void(operator<<(out, object))) {
  operator<<(out, object);
}

template <class T>
auto print(std::ostream& out, const T& object, Preference<0> /*unused*/)
    -> decltype(void(print_formatted(Formatted{}, out, object))) {
  print_formatted(Formatted{}, out, object);
}

template <class T, class = void>
constexpr bool prints_itself = false;
template <class T>
constexpr bool
    prints_itself<T, decltype(printers::print(std::declval<std::ostream&>(),
                                              std::declval<const T&>(), Preference<2>{}))> = true;

}  // namespace
}  // namespace printers

namespace {

template <class T>
void add_own_printing(Value& value, const T& object) {
  if constexpr (printers::prints_itself<T>) {
    const auto print = [](std::ostream& out, const void* erased) {
      printers::print(out, *static_cast<const T*>(erased), printers::Preference<2>{});
    };
    set_printed(value, print, __builtin_addressof(object));
  }
}

}  // namespace
}  // namespace metamorph::detail
