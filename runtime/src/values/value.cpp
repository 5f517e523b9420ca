#include "values/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace metamorph::detail {

using Kind = Value::Kind;

const Value* Value::field(std::string_view wanted) const {
  const auto found = std::find_if(items.begin(), items.end(),
                                  [&](const Value& item) { return item.name == wanted; });
  return found == items.end() ? nullptr : &*found;
}

void set_bool(Value& value, bool truth) {
  value.kind = Kind::boolean;
  value.integer = truth;
}

void set_signed(Value& value, Wide number) {
  value.kind = Kind::integer;
  value.integer = number;
}

void set_unsigned(Value& value, UnsignedWide number) {
  set_signed(value, static_cast<Wide>(number));
  value.is_unsigned = true;
}

void set_character(Value& value, Wide code) {
  value.kind = Kind::character;
  value.integer = code;
}

void set_real(Value& value, long double number, std::size_t width) {
  value.kind = Kind::real;
  value.real = number;
  value.width = static_cast<std::uint8_t>(width);
}

void set_text(Value& value, std::string_view text) {
  value.kind = Kind::text;
  value.text = text;
}

void set_null(Value& value, const char* spelling) {
  value.kind = Kind::null;
  value.type = spelling;
}

void set_enumerator(Value& value, std::string_view type, const Described::Enumerator* enumerators,
                    std::size_t count, std::int64_t bits) {
  value.kind = Kind::enumerator;
  value.type = type;
  value.integer = bits;
  const auto* const named = std::find_if(enumerators, enumerators + count,
                                         [&](const auto& known) { return known.bits == bits; });
  if (named != enumerators + count) value.text = named->name;
}

void set_opaque(Value& value, std::string_view type) {
  value.kind = Kind::opaque;
  value.type = type;
}

void set_sequence(Value& value, Shape shape) {
  value.kind = Kind::sequence;
  value.shape = shape;
}

void reserve_items(Value& sequence, std::size_t count) {
  // Whoever watches the parts may refuse them long before the last.
  if (before_part == nullptr) sequence.items.reserve(count);
}

Value& add_item(Value& sequence) {
  if (before_part != nullptr) before_part();
  return sequence.items.emplace_back();
}

void set_record(Value& value, std::string_view type) {
  value.kind = Kind::record;
  value.type = type;
}

Value& add_field(Value& record, const char* name) {
  Value& field = add_item(record);
  field.name = name;
  return field;
}

void add_field(Value& record, std::string_view name, Value field) {
  record.kind = Kind::record;
  field.name = name;
  record.items.push_back(std::move(field));
}

Value& set_alternative(Value& variant, std::size_t index) {
  variant.kind = Kind::variant;
  variant.integer = index;
  return add_item(variant);
}

void set_own_equality(Value& value) { value.has_own_equality = true; }

void set_printed(Value& value, void (*print)(std::ostream&, const void*), const void* object) {
  // An enumerator's name identifies it in a corpus, and a number needs no printer.
  if (value.kind == Kind::enumerator || value.is_number()) return;
  std::ostringstream out;
  // Two matrices that differ in the seventh digit must not look alike.
  if (value.kind != Kind::record) out.precision(17);
  try {
    print(out, object);
    value.text = out.str();
  } catch (...) {
    // A printer's fault is not the function's: the value shows by its parts or its type.
    value.text.clear();
  }
}

void write(std::ostream& out, std::string_view text) { out << text; }

Value value_of(Shown shown) {
  Value value;
  shown.describe(value, shown.object);
  return value;
}

Value integer_value(Wide number) {
  Value value;
  set_signed(value, number);
  return value;
}

Value real_value(long double number) {
  Value value;
  set_real(value, number, sizeof(double));
  return value;
}

Value text_value(std::string_view text) {
  Value value;
  set_text(value, text);
  return value;
}

Value list_value(std::vector<Value> items) {
  Value value;
  set_sequence(value, Shape::list);
  value.items = std::move(items);
  return value;
}

std::string decimal(const Value& integer) {
  return integer.is_unsigned ? fmt::format("{}", static_cast<UnsignedWide>(integer.integer))
                             : fmt::format("{}", integer.integer);
}

}  // namespace metamorph::detail
