// The two ways in which a type becomes known: the tool describes it, or the user generates it.
#pragma once

#include <cstdint>

namespace metamorph {

template <class T>
struct TypeTag {};

// The base of every description, with its defaults. A description may add:
//   fields(visit, objects...)  calls visit(name, objects.field...) for each field
//   draw(draw)                 builds an aggregate
//   construct(draw, which)     calls one of a class's `constructors`
//   enumerators                an array of Enumerator
struct Described {
  struct Enumerator {
    const char* name;
    std::int64_t bits;
  };
  template <class T>
  static constexpr TypeTag<T> type{};

  static constexpr const char* name = nullptr;
  static constexpr bool copyable = false;   // a copy compiles, and shares nothing
  static constexpr bool plain = false;      // copyable, and refers to nothing outside itself
  static constexpr bool loadable = false;   // can be rebuilt from a corpus line
  static constexpr bool recursive = false;  // a smart pointer to it may be drawn null
  static constexpr bool printable = true;   // its own printer may be tried
  static constexpr bool equality = true;    // its operator== may be tried: not one it inherits
  static constexpr int constructors = 0;
};

// Templates have internal linkage throughout, because two sources may describe different types of
// the same name, or generate one type differently.
inline namespace {

template <class T>
struct Description : Described {};

// Specialise this to set how a type is drawn wherever no `input` says otherwise:
//   template <> struct metamorph::Generator<Date> { static Date draw() { ... } };
template <class T>
struct Generator {};

}  // namespace
}  // namespace metamorph
