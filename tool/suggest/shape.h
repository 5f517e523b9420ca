// What matters about a type when choosing relations for it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "llvm/ADT/STLExtras.h"

namespace metamorph::tool::suggest {

struct Shape {
  enum class Kind : std::uint8_t {
    other,
    ordinal,  ///< A bool or an enum.
    character,
    integer,
    real,
    text,
    list,     ///< Has an order, and can grow.
    array,    ///< Has an order and a fixed size.
    set,      ///< Can grow, and has no order.
    wrapper,  ///< An optional or a map, whose part is the value.
    record,   ///< An aggregate or a pair.
    pointer,  ///< Only until it is known whether it stands for one value or a buffer.
  };

  Kind kind = Kind::other;
  std::string type = {};          ///< The same text for the same type.
  std::vector<Shape> parts = {};  ///< The element, or the fields.
  std::string field = {};         ///< Its name within a record.
  unsigned bits = 0;              ///< Of a number.
  bool is_signed = false;

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_number() const { return is(Kind::integer) || is(Kind::real); }
  bool can_grow() const { return is(Kind::text) || is(Kind::list) || is(Kind::set); }
  bool has_order() const { return is(Kind::text) || is(Kind::list) || is(Kind::array); }

  /// Whether arithmetic transformations apply: it is numbers alone, at any depth.
  bool is_numeric() const {
    return is_number() || (!parts.empty() && llvm::all_of(parts, std::mem_fn(&Shape::is_numeric)));
  }

  /// Whether it, or a part at any depth, passes the test.
  template <class Test>
  bool any(Test test) const {
    return test(*this) || llvm::any_of(parts, [&](const Shape& part) { return part.any(test); });
  }
  bool has(Kind wanted) const {
    return any([&](const Shape& part) { return part.is(wanted); });
  }
};

/// A string if the elements are characters, and otherwise a vector.
inline Shape sequence_of(const Shape& element) {
  if (element.is(Shape::Kind::character)) return {Shape::Kind::text, "string", {element}};
  return {Shape::Kind::list, "vector<" + element.type + ">", {element}};
}

}  // namespace metamorph::tool::suggest
