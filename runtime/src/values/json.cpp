#include "values/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "values/print.h"
#include "values/unicode.h"

namespace metamorph::detail {
namespace {

// Ordered objects search their keys one by one, so only the library's scalars and parser are used.
using Json = nlohmann::json;
using Kind = Value::Kind;

std::string quoted(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string text_json(const std::string& text) {
  if (is_valid_utf8(text)) return quoted(text);
  const std::vector<unsigned char> bytes(text.begin(), text.end());
  return fmt::format(R"({{"bytes": "{:02x}"}})", fmt::join(bytes, ""));
}

std::string integer_json(const Value& value) {
  const bool fits =
      value.integer >= (value.is_unsigned ? 0 : std::numeric_limits<std::int64_t>::min()) &&
      value.integer <= std::numeric_limits<std::uint64_t>::max();
  return fits ? decimal(value) : quoted(decimal(value));
}

std::string real_json(const Value& value) {
  if (std::isnan(value.real)) return R"("NaN")";
  if (std::isinf(value.real)) return value.real > 0 ? R"("Infinity")" : R"("-Infinity")";
  const bool fits = value.width == sizeof(float) || static_cast<double>(value.real) == value.real;
  return fits ? real_digits(value) : quoted(real_digits(value));
}

// A map becomes an object if that loses no key. A multimap's equal keys are neighbours.
bool is_object(const Value& value) {
  if (value.shape != Shape::map && value.shape != Shape::unordered_map) return false;
  const std::string* previous = nullptr;
  for (const Value& entry : value.items) {
    const Value& key = entry.items[0];
    if (key.kind != Kind::text || !is_valid_utf8(key.text) ||
        (previous != nullptr && *previous == key.text))
      return false;
    previous = &key.text;
  }
  return !value.items.empty();
}

void append(std::string& out, const Value& value);

void append_items(std::string& out, const Value& value) {
  const bool is_record = value.kind == Kind::record;
  const bool has_keys = is_record || is_object(value);
  out += has_keys ? '{' : '[';
  for (const Value& item : value.items) {
    if (&item != value.items.data()) out += ", ";
    if (has_keys) out += quoted(is_record ? item.name : item.items[0].text) + ": ";
    append(out, has_keys && !is_record ? item.items[1] : item);
  }
  out += has_keys ? '}' : ']';
}

void append(std::string& out, const Value& value) {
  switch (value.kind) {
    case Kind::null:
      out += "null";
      return;
    case Kind::boolean:
      out += value.integer != 0 ? "true" : "false";
      return;
    case Kind::integer:
    case Kind::character:
      out += integer_json(value);
      return;
    case Kind::real:
      out += real_json(value);
      return;
    case Kind::text:
      out += text_json(value.text);
      return;
    case Kind::enumerator:
      out += value.text.empty() ? integer_json(value) : quoted(value.text);
      return;
    case Kind::opaque:
      out += quoted(value.text.empty() ? print(value) : value.text);
      return;
    case Kind::sequence:
    case Kind::record:
      return append_items(out, value);
    case Kind::variant:
      out += fmt::format(R"({{"index": {}, "value": )", value.integer);
      append(out, value.items[0]);
      out += '}';
  }
}

// Builds a Value as the parser goes, which keeps the order of keys and a real's own digits.
class Builder : public nlohmann::json_sax<Json> {
 public:
  Value take() { return std::move(root_); }

  bool null() override { return add(Value{}); }
  bool boolean(bool truth) override {
    Value value;
    set_bool(value, truth);
    return add(std::move(value));
  }
  bool number_integer(number_integer_t number) override { return add(integer_value(number)); }
  bool number_unsigned(number_unsigned_t number) override { return add(integer_value(number)); }
  bool number_float(number_float_t number, const string_t& digits) override {
    Value value;
    set_real(value, number, 0);
    value.text = digits;
    return add(std::move(value));
  }
  bool string(string_t& text) override { return add(text_value(text)); }
  bool binary(binary_t& /*unused*/) override { return false; }
  bool start_object(std::size_t /*unused*/) override { return open(Kind::record); }
  bool start_array(std::size_t /*unused*/) override { return open(Kind::sequence); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& name) override {
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*unused*/,
                   const Json::exception& error) override {
    // The library's own prefix counts lines within the one that it was given.
    const std::string_view what = error.what();
    const std::size_t cause = what.find(what.find(" - ") != std::string_view::npos ? " - " : "] ");
    throw JsonError(fmt::format("not JSON at byte {}: {}", position,
                                harmless(what.substr(cause + 2, 200).substr(what[cause] == ' '))));
  }

 private:
  bool add(Value value) {
    value.name = std::exchange(key_, {});
    (open_.empty() ? root_ : open_.back()->items.emplace_back()) = std::move(value);
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() >= deepest_json)
      throw JsonError(fmt::format("nested deeper than {} levels", deepest_json));
    Value value;
    value.kind = kind;
    add(std::move(value));
    open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Value root_;
  std::vector<Value*> open_;
  std::string key_;
};

}  // namespace

std::string to_json(const Value& value) {
  std::string out;
  append(out, value);
  return out;
}

Value from_json(std::string_view text) {
  Builder builder;
  Json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace metamorph::detail
