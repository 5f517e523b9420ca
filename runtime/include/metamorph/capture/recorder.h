// For generated code: from a real call's arguments to the owned values that a corpus holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

#include "../detail/types.h"
#include "probe.h"

#ifdef __GXX_RTTI
#include <typeinfo>
#endif

namespace metamorph::capture {

// The call that is being recorded.
struct Call;

struct Recorder {
  std::uint64_t key;
  const void* (*instance)();
  const char* suite;
  const char* name;
  const char* signature;
  void (*record)(Call&);
};

// Called before static initialisers run. It keeps a pointer to its argument.
void enrol(const Recorder& recorder);

const void* argument_address(const Call& call, std::size_t index);
void add_input(Call& call, const char* name, detail::Shown value);
// The case goes on without this parameter, which a test will draw.
void leave_out(Call& call, const char* name, std::string_view type);
// Gives up the case. `why` follows the parameter's name.
[[noreturn]] void refuse(const char* name, const char* why);
std::size_t checked_length(const char* name, detail::Wide length, bool is_null);

// Flags of a parameter.
inline constexpr unsigned may_be_output = 1;  // the caller need not have initialised it
inline constexpr unsigned shapes_others = 2;  // another's `input` depends on it

// The elements of a buffer, which may be impossible to copy.
template <class Item, class Iterator>
struct Elements {
  Iterator first;
  std::size_t count;

  Iterator begin() const { return first; }
  Iterator end() const { return std::next(first, static_cast<std::ptrdiff_t>(count)); }
  std::size_t size() const { return count; }
  bool empty() const { return count == 0; }
  const Item& operator[](std::size_t index) const { return *std::next(first, index); }
};

}  // namespace metamorph::capture

namespace metamorph::detail {
namespace {

template <class Item, class Iterator>
struct Support<capture::Elements<Item, Iterator>>
    : ItemsSupport<capture::Elements<Item, Iterator>, Item> {
  static constexpr unsigned traits = traits_of<Item> & loadable;
};

template <class T>
constexpr bool is_recordable() {
  if constexpr (std::is_object_v<T> && compiles<Complete, T>) return has<T>(loadable);
  return false;
}

}  // namespace
}  // namespace metamorph::detail

namespace metamorph::capture {
namespace {

template <class... Types>
const void* instance() {
  return metamorph_probe::instance_for(static_cast<std::remove_reference_t<Types>*>(nullptr)...);
}

template <class T>
auto& argument(const Call& call, std::size_t index) {
  return *(std::remove_reference_t<T>*)argument_address(call, index);
}

template <class T>
T& pointee(const char* name, T* pointer) {
  if (pointer == nullptr) refuse(name, "is a null pointer");
  return *pointer;
}

template <class Owned>
const Owned& array(const char* name, const volatile void* first) {
  return capture::pointee(name, (const Owned*)first);
}

template <class Owned, class Unit>
Owned c_string(const char* name, const Unit* text) {
  return Owned(&capture::pointee(name, text));
}

template <class Owned, class Iterator, class Length>
auto sequence(const char* name, Iterator first, Length length) {
  using Item = typename Owned::value_type;
  const auto elements = [&] {
    const auto wanted = static_cast<detail::Wide>(length);
    if constexpr (std::is_pointer_v<Iterator>) {
      return Elements<Item, const Item*>{(const Item*)first,
                                         checked_length(name, wanted, first == nullptr)};
    } else {
      return Elements<Item, Iterator>{first, checked_length(name, wanted, false)};
    }
  }();
  if constexpr (detail::is_string<Owned>) {
    return Owned(elements.begin(), elements.end());
  } else {
    return elements;
  }
}

template <class First, class Last>
std::ptrdiff_t distance(First first, Last last) {
  if constexpr (std::is_pointer_v<First> && std::is_void_v<std::remove_pointer_t<First>>) {
    return (const char*)last - (const char*)first;
  } else if constexpr (std::is_pointer_v<First>) {
    return last - first;
  } else {
    return std::distance<std::common_type_t<First, Last>>(first, last);
  }
}

template <class T>
void add_pointee(Call& call, const char* name, T* pointer, unsigned flags) {
  using Type = std::remove_cv_t<T>;
  if constexpr (!detail::is_recordable<Type>()) {
    if ((flags & shapes_others) != 0)
      refuse(name, "cannot be recorded, and another parameter's mt::input depends on it");
    leave_out(call, name, detail::type_name<Type>);
  } else {
    const T& object = capture::pointee(name, pointer);
    if (std::is_trivially_default_constructible_v<Type> && !detail::has<Type>(detail::plain) &&
        (flags & may_be_output) != 0) {
      refuse(name, "may be an output, with pointers in it that are not yet safe to follow");
    }
#ifdef __GXX_RTTI
    if constexpr (std::is_polymorphic_v<Type>) {
      if (typeid(object) != typeid(Type)) refuse(name, "is an object of a derived class");
    }
#endif
    add_input(call, name, detail::shown(object));
  }
}

template <class T>
void add(Call& call, const char* name, T&& object, unsigned flags) {
  capture::add_pointee(call, name, __builtin_addressof(object), flags);
}

}  // namespace
}  // namespace metamorph::capture
