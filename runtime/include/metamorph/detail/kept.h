// For generated code: the input of an interface, a handle or a type that cannot be moved.
#pragma once

#include <type_traits>
#include <utility>

namespace metamorph::companion {
inline namespace {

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

}  // namespace
}  // namespace metamorph::companion
