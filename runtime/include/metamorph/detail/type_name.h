// Types by name. This recognises the standard library's templates without including their headers,
// which would double the time to compile a companion, and it needs no RTTI.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace metamorph::detail {

constexpr std::uint64_t hash_name(const char* first, const char* last) {
  std::uint64_t hash = 14695981039346656037U;
  for (; first != last && *first != '\0'; ++first) {
    hash = (hash ^ static_cast<unsigned char>(*first)) * 1099511628211U;
  }
  return hash;
}

// GCC writes "... [with T = NAME]", and Clang "... [T = NAME]".
constexpr std::string_view name_in_signature(const char* signature, std::size_t size) {
  std::size_t at = 0;
  while (signature[at] != '=') ++at;
  return {signature + at + 2, size - at - 3};
}

// The hash of "list" for std::__cxx11::list<int>, and 0 for a type from elsewhere.
constexpr std::uint64_t hash_standard_name(std::string_view name) {
  const char* first = name.data();
  const char* const last = first + name.size();
  if (name.size() < 5 || hash_name(first, first + 5) != hash_name("std::", nullptr)) return 0;
  const char* at = first;
  for (; at != last && *at != '<'; ++at) {
    if (*at == ':') first = at + 1;
  }
  return at == last || last[-1] == '>' ? hash_name(first, at) : 0;
}

namespace {

template <class T>
constexpr auto spell() {
  return name_in_signature(__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__ - 1);
}

template <class T>
constexpr std::string_view type_name = spell<T>();

template <class T>
constexpr std::uint32_t type_label =
    static_cast<std::uint32_t>(hash_name(type_name<T>.data(), nullptr));

template <class T, bool = std::is_class_v<T>>
constexpr std::uint64_t standard_name = 0;
template <class T>
constexpr std::uint64_t standard_name<T, true> = hash_standard_name(type_name<T>);

template <class T, class... Names>
constexpr bool is_standard(Names... names) {
  return standard_name<T> != 0 && ((standard_name<T> == hash_name(names, nullptr)) || ...);
}

}  // namespace
}  // namespace metamorph::detail
