// How templates hand a value to the runtime, which alone prints, saves and hashes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "choices.h"

namespace metamorph::detail {

struct Value;

enum class Shape : std::uint8_t { list, tuple, map, unordered_list, unordered_map };

void set_bool(Value& value, bool truth);
void set_signed(Value& value, Wide number);
void set_unsigned(Value& value, UnsignedWide number);
void set_character(Value& value, Wide code);
void set_real(Value& value, long double number, std::size_t width);
void set_text(Value& value, std::string_view text);
void set_null(Value& value, const char* spelling);
void set_enumerator(Value& value, std::string_view type, const Described::Enumerator* enumerators,
                    std::size_t count, std::int64_t bits);
void set_opaque(Value& value, std::string_view type);

// A reference to an item or field is valid until the next one is added.
void set_sequence(Value& value, Shape shape);
void reserve_items(Value& sequence, std::size_t count);
Value& add_item(Value& sequence);
void set_record(Value& value, std::string_view type);
Value& add_field(Value& record, const char* name);
Value& set_alternative(Value& variant, std::size_t index);

// Both come after the value's parts are set.
void set_own_equality(Value& value);
void set_printed(Value& value, void (*print)(std::ostream&, const void*), const void* object);
void write(std::ostream& out, std::string_view text);

// An object with its type erased, described only if the runtime asks.
struct Shown {
  const void* object;
  void (*describe)(Value&, const void*);
};

// What it takes to write a value as C++. All of these are called only while a check is explained.
struct TypeFacts {
  bool is_aggregate, is_polymorphic, has_default_constructor;
};
void add_type(Value& value, std::string_view name, TypeFacts facts);
void begin_construction();
void add_constructor_argument(Shown argument);
void end_construction(Shown object);

// Between UTF-8 and strings of 2- or 4-byte units. Lone surrogates survive.
std::string narrow(const void* units, std::size_t count, std::size_t width);
std::u32string widen(std::string_view text, std::size_t width);

}  // namespace metamorph::detail
