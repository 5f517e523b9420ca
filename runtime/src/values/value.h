// Any input or output, as a tree that outlives the object and can cross to another process.
#pragma once

#include <metamorph/detail/values.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace metamorph::detail {

// A value's type as the compiler spells it.
struct CppType {
  std::string name;
  TypeFacts facts;
};

struct Value {
  enum class Kind : std::uint8_t {
    null,
    boolean,
    integer,
    character,
    real,
    text,
    enumerator,
    sequence,
    record,
    variant,
    opaque
  };

  Kind kind = Kind::null;
  Shape shape = Shape::list;  // of a sequence
  std::uint8_t width = 0;     // of a real, in bytes; 0 if it was read from JSON
  bool is_unsigned = false;   // matters only from 2^127
  bool has_own_equality = false;
  Wide integer = 0;  // also a truth, a character, an enumerator, a variant's index
  long double real = 0;
  std::string name;          // as a field of a record
  std::string type;          // of a record, an enumerator or an opaque value; a null's spelling
  std::string text;          // the text, an enumerator's name, or what a type's own printer wrote
  std::vector<Value> items;  // a sequence's items, a record's fields, a variant's content

  // Only while a check is explained: see export/typing.cpp.
  std::vector<CppType> types;       // its own, and then those of what wraps it, such as an optional
  std::vector<Value> construction;  // of a class: a constructor's arguments, then what it made

  const Value* field(std::string_view wanted) const;
  bool is_number() const {
    return kind == Kind::integer || kind == Kind::character || kind == Kind::real;
  }
  long double number() const {
    return kind == Kind::real ? real : static_cast<long double>(integer);
  }
  // Whether it has no structure to go by, only what a printer wrote, if anything.
  bool is_opaque() const { return kind == Kind::opaque; }
};

// If set, it is told of each part that this thread describes, and may throw to give up.
inline thread_local void (*before_part)() = nullptr;

Value value_of(Shown shown);
Value integer_value(Wide number);
Value real_value(long double number);
Value text_value(std::string_view text);
Value list_value(std::vector<Value> items);
void add_field(Value& record, std::string_view name, Value field);

std::string decimal(const Value& integer);

}  // namespace metamorph::detail
