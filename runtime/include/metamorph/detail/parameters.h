// For generated code: a source's parameters, each drawn or taken from a given case.
#pragma once

#include <cstddef>
#include <type_traits>

#include "types.h"

namespace metamorph::detail {

// Sets state.given if the parameter is to be loaded.
void trace_parameter(const char* name, bool can_load);
void trace_parameter_end();
// Discards a negative or huge length.
std::size_t checked_length(Wide length);

namespace {

class ParameterScope {
 public:
  ParameterScope(const char* name, bool can_load) {
    if (state.tracing) trace_parameter(name, can_load);
  }
  ParameterScope(const ParameterScope&) = delete;
  ParameterScope& operator=(const ParameterScope&) = delete;
  ~ParameterScope() {
    if (state.tracing) trace_parameter_end();
  }
};

// Rarely runs, so it is compiled for size.
template <class T>
[[gnu::cold, gnu::noinline]] T load() {
  return detail::draw<T>();
}

}  // namespace
}  // namespace metamorph::detail

namespace metamorph::companion {
inline namespace {

template <class... Types>
constexpr bool plain = (detail::has<Types>(detail::plain) && ...);

template <class T>
T parameter(const char* name) {
  const detail::ParameterScope scope(name, detail::has<T>(detail::loadable));
  return detail::draw<T>();
}

// T is the declared type. An input that is kept as another type is always drawn.
template <class T, class Make>
std::invoke_result_t<Make&> parameter(const char* name, Make make) {
  using Held = std::invoke_result_t<Make&>;
  constexpr bool can_load = std::is_same_v<Held, T> && detail::has<Held>(detail::loadable);
  const detail::ParameterScope scope(name, can_load);
  if constexpr (can_load) {
    if (detail::state.given) return detail::load<T>();
  }
  return make();
}

template <class T>
T size_parameter(const char* name) {
  const detail::ParameterScope scope(name, true);
  return detail::draw_size<T>();
}

template <class T, class Length>
T sized_parameter(const char* name, Length length) {
  const std::size_t size = detail::checked_length(static_cast<detail::Wide>(length));
  const detail::ParameterScope scope(name, detail::has<T>(detail::loadable));
  if constexpr (detail::is_string<T>) {
    // A given text of that many bytes may have fewer characters.
    return detail::from_utf8<T>(detail::choose_text(detail::state.given ? 0 : size, size, {}));
  } else {
    return detail::draw_vector<T>(size, size);
  }
}

}  // namespace
}  // namespace metamorph::companion
