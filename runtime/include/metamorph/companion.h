// Everything that generated code uses. It comes after the user's source, and is not for users.
#pragma once

#include "detail/arguments.h"
#include "detail/check.h"
#include "detail/parameters.h"
#include "metamorph.h"
#include "registry.h"

// The runtime's headers do not include fmt, but they use it if the source does.
#ifdef FMT_VERSION
namespace metamorph::detail {

template <class T, class = std::enable_if_t<std::is_default_constructible_v<::fmt::formatter<T>>>>
void print_formatted(Formatted /*unused*/, std::ostream& out, const T& object) {
  write(out, ::fmt::format("{}", object));
}

}  // namespace metamorph::detail
#endif
