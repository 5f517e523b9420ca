// Strings, and whatever else is read as text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include "../storage.h"
#include "../support.h"

namespace metamorph {

// A C string as an output: a std::string that also knows whether the pointer was null.
class CString : public std::string {
 public:
  CString(const char* text = nullptr)  // NOLINT: implicit, for `returns("text")`
      : std::string(text != nullptr ? text : ""), is_null_(text == nullptr) {}

  explicit operator bool() const { return !is_null_; }

  friend bool operator==(const CString& a, const CString& b) {
    return a.is_null_ == b.is_null_ && a.compare(b) == 0;
  }
  friend bool operator==(const CString& a, const char* b) { return a == CString(b); }
  friend bool operator==(const char* a, const CString& b) { return b == a; }
  friend bool operator!=(const CString& a, const CString& b) { return !(a == b); }
  friend bool operator!=(const CString& a, const char* b) { return !(a == b); }
  friend bool operator!=(const char* a, const CString& b) { return !(b == a); }

 private:
  bool is_null_;
};

namespace detail {
namespace {

template <class T>
constexpr bool is_string = false;
template <class Unit, class Traits, class Allocator>
constexpr bool is_string<std::basic_string<Unit, Traits, Allocator>> = true;
template <class T>
constexpr bool is_string_view = false;
template <class Unit, class Traits>
constexpr bool is_string_view<std::basic_string_view<Unit, Traits>> = true;

template <class String>
String from_utf8(std::string text) {
  using Unit = typename String::value_type;
  if constexpr (std::is_same_v<String, std::string>) {
    return text;
  } else if constexpr (sizeof(Unit) == 1) {
    return String(text.begin(), text.end());
  } else {
    const std::u32string units = widen(text, sizeof(Unit));
    return String(units.begin(), units.end());
  }
}

template <class String>
std::string to_utf8(const String& text) {
  return narrow(text.data(), text.size(), sizeof(typename String::value_type));
}

template <class T>
struct Support<T, std::enable_if_t<is_string<T> || is_string_view<T>>> {
  static constexpr unsigned traits = is_string<T> ? all_traits : drawable | loadable | copyable;

  static T draw() {
    if constexpr (is_string<T>) {
      return from_utf8<T>(choose_text(0, any_length, {}));
    } else {
      using Owner = std::basic_string<typename T::value_type, typename T::traits_type>;
      return make_for_check<Owner>(detail::draw<Owner>);
    }
  }
  static void describe(Value& value, const T& text) { set_text(value, to_utf8(text)); }
  template <class Mode>
  static bool equal(const T& a, const T& b, Mode /*unused*/) {
    return a == b;
  }
};

template <class T>
struct Support<T, std::enable_if_t<std::is_same_v<T, const char*> || std::is_same_v<T, char*> ||
                                   std::is_same_v<T, CString>>> {
  static constexpr bool is_pointer = std::is_pointer_v<T>;
  static constexpr unsigned traits = is_pointer ? drawable | loadable | copyable : all_traits;

  static T draw() {
    // Only a given case has a null pointer.
    if (!open_optional(state.given)) {
      close_sequence();
      return nullptr;
    }
    open_item();
    std::string& text = make_for_check<std::string>(detail::draw<std::string>);
    close_scope();
    close_sequence();
    return text.data();
  }
  static void describe(Value& value, const CString& text) {
    text ? set_text(value, text) : set_null(value, "nullptr");
  }
  template <class Mode>
  static bool equal(const CString& a, const CString& b, Mode /*unused*/) {
    return a == b;
  }
};

// Usually a C string, so it is drawn with a NUL, and what follows the NUL is not compared.
template <std::size_t Size>
struct Support<char[Size]> {
  static constexpr unsigned traits = all_traits;

  static void fill(char (&array)[Size]) {
    const std::string text = choose_text(0, state.given ? Size : Size - 1, {});
    for (std::size_t i = 0; i < Size; ++i) array[i] = i < text.size() ? text[i] : '\0';
  }
  static void describe(Value& value, const char (&array)[Size]) {
    const std::string_view whole(array, Size);
    set_text(value, whole.substr(0, whole.find_last_not_of('\0') + 1));
  }
  template <class Mode>
  static bool equal(const char (&a)[Size], const char (&b)[Size], Mode /*unused*/) {
    return __builtin_strncmp(a, b, Size) == 0;
  }
};

template <class T>
struct Support<T, std::enable_if_t<is_standard<T>("bitset")>> {
  static constexpr unsigned traits = all_traits;

  static T draw() { return T(choose_text(T().size(), T().size(), "01")); }
  static void describe(Value& value, const T& bits) { set_text(value, bits.to_string()); }
  template <class Mode>
  static bool equal(const T& a, const T& b, Mode /*unused*/) {
    return a == b;
  }
};

}  // namespace
}  // namespace detail
}  // namespace metamorph
