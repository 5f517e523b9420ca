#include "choices/value_chooser.h"

#include <fmt/format.h>

#include <charconv>

#include "choices/interruptions.h"
#include "values/json.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

using Kind = Value::Kind;

std::string count_of(Lengths lengths, std::string_view things) {
  if (lengths.min == lengths.max) return fmt::format("{} {}", lengths.min, things);
  return fmt::format("{} to {} {}", lengths.min, lengths.max, things);
}

// Text that is not UTF-8 is saved as {"bytes": "hex"}.
std::optional<std::string> bytes_of(const Value& value) {
  if (value.kind == Kind::text) return value.text;
  const Value* const hex =
      value.kind == Kind::record && value.items.size() == 1 ? value.field("bytes") : nullptr;
  if (hex == nullptr || hex->kind != Kind::text || hex->text.size() % 2 != 0) return std::nullopt;
  std::string bytes;
  for (const char* pair = hex->text.data(); pair != hex->text.data() + hex->text.size();
       pair += 2) {
    unsigned char byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) return std::nullopt;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

template <class Real>
std::optional<double> parse_real(const std::string& digits) {
  Real number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && end == digits.data() + digits.size()
             ? std::optional<double>(number)
             : std::nullopt;
}

}  // namespace

void ValueChooser::restart() {
  frames_.assign(1, Frame{&root_});
  substitutes_.clear();
  stray_field_.clear();
}

std::string ValueChooser::path() const {
  std::string path;
  for (const Frame& frame : frames_) {
    if (frame.name != nullptr) path += fmt::format("{}{}", path.empty() ? "" : ".", frame.name);
    if (frame.index) path += fmt::format("[{}]", *frame.index);
  }
  return path;
}

void ValueChooser::refuse(std::string_view expected) {
  constexpr std::size_t most_shown = 60;
  const std::string found = to_json(*given());
  throw Misfit{
      {},
      fmt::format("{}: expected {}, found {}{}", path(), expected,
                  harmless(found.substr(0, most_shown)), found.size() > most_shown ? "..." : "")};
}

void ValueChooser::substitute(Value value) {
  frames_.back().value = &substitutes_.emplace_back(std::move(value));
}

Wide ValueChooser::integer(IntegerDomain domain) {
  const Value& value = *given();
  std::optional<Wide> number;
  if (value.kind == Kind::integer || value.kind == Kind::character) number = value.integer;
  // As a spreadsheet may write 3, and as a person may write a char.
  if (value.kind == Kind::real && std::abs(value.real) < 0x1p53 &&
      value.real == std::trunc(value.real)) {
    number = static_cast<Wide>(value.real);
  }
  const bool is_char = domain.low == std::numeric_limits<char>::min() &&
                       domain.high == std::numeric_limits<char>::max();
  if (value.kind == Kind::text && value.text.size() == 1 && is_char) number = value.text[0];
  if (!number || !domain.admits(*number))
    refuse(fmt::format("an integer from {} to {}", domain.low, domain.high));
  return *number;
}

double ValueChooser::real(RealDomain domain) {
  const Value& value = *given();
  std::optional<double> number;
  // From the digits where there are some, so that a float is rounded only once.
  if (value.kind == Kind::text || (value.kind == Kind::real && !value.text.empty())) {
    number = domain.single ? parse_real<float>(value.text) : parse_real<double>(value.text);
  } else if (value.is_number()) {
    number = domain.round(static_cast<double>(value.number()));
  }
  if (!number || !domain.admits(*number)) refuse(domain.single ? "a float" : "a real number");
  return *number;
}

std::size_t ValueChooser::open_sequence(Lengths lengths) {
  // A map with text for keys is saved as an object.
  if (given()->kind == Kind::record && lengths.max == any_length) {
    std::vector<Value> entries;
    for (const Value& field : given()->items)
      entries.push_back(list_value({text_value(field.name), field}));
    substitute(list_value(std::move(entries)));
  }
  if (given()->kind != Kind::sequence) refuse("an array");
  const std::size_t size = given()->items.size();
  if (size < lengths.min || size > lengths.max) refuse("an array of " + count_of(lengths, "items"));
  frames_.push_back({given()});
  return size;
}

bool ValueChooser::open_optional(bool may_be_empty) {
  const bool engaged = given()->kind != Kind::null;
  if (!engaged && !may_be_empty) refuse("a value");
  frames_.push_back({given()});
  frames_.back().is_optional = true;
  return engaged;
}

void ValueChooser::open_field(const char* name) {
  const Value* const field = given()->field(name);
  if (field == nullptr)
    throw Misfit{{},
                 fmt::format("{}{}{}: is missing", path(), frames_.size() > 1 ? "." : "", name)};
  frames_.back().fields_read.push_back(name);
  frames_.push_back({field, name});
}

void ValueChooser::open(const Scope& scope) {
  Frame& top = frames_.back();
  switch (scope.role) {
    case Scope::Role::parameter:
    case Scope::Role::field:
      return open_field(scope.name);
    case Scope::Role::tuple:
      open_sequence({scope.size, scope.size});
      return;
    case Scope::Role::item:
      if (top.is_optional) break;
      if (top.next_item >= top.value->items.size()) refuse("more items");
      ++top.next_item;
      return frames_.push_back({&top.value->items[top.next_item - 1], nullptr, top.next_item - 1});
    case Scope::Role::record:
      if (given()->kind == Kind::variant) {
        Value record;
        add_field(record, "index", integer_value(given()->integer));
        add_field(record, "value", given()->items[0]);
        substitute(std::move(record));
      }
      if (given()->kind != Kind::record) refuse("an object");
      frames_.push_back({given()});
      frames_.back().is_record = true;
      return;
    case Scope::Role::part:
    case Scope::Role::frozen:
      break;
  }
  frames_.push_back({given()});
}

void ValueChooser::close() {
  const Frame& top = frames_.back();
  if (top.is_record && top.fields_read.size() < top.value->items.size() && stray_field_.empty()) {
    for (const Value& field : top.value->items) {
      const auto is_field = [&](const char* name) { return field.name == name; };
      const bool was_read = std::any_of(top.fields_read.begin(), top.fields_read.end(), is_field);
      if (!was_read || top.value->field(field.name) != &field) {
        stray_field_ = fmt::format("{}.{}: {}", path(), harmless(field.name),
                                   was_read ? "is given twice" : "is no field of this type");
      }
    }
  }
  if (frames_.size() > 1) frames_.pop_back();
}

void ValueChooser::finish() const {
  if (!stray_field_.empty()) throw Misfit{{}, stray_field_};
}

void ValueChooser::integers(IntegerArray array) {
  for (std::size_t i = 0; i < array.count; ++i) {
    open({Scope::Role::item});
    array.set(i, integer(array.domain()));
    close();
  }
}

std::string ValueChooser::text(Lengths lengths, const Alphabet& alphabet) {
  const std::optional<std::string> bytes = bytes_of(*given());
  if (!bytes) refuse("a string");
  const std::u32string characters = alphabet.split(*bytes);
  if (characters.size() < lengths.min || bytes->size() > lengths.max)
    refuse("a string of " + count_of(lengths, "bytes"));
  for (const char32_t character : characters) {
    if (!alphabet.rank(character)) refuse("a string of other characters");
  }
  return *bytes;
}

}  // namespace metamorph::detail
