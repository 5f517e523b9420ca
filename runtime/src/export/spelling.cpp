#include "export/spelling.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "export/words.h"
#include "values/json.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

using Kind = Value::Kind;

constexpr std::string_view fundamental_words =
    "bool char wchar_t char8_t char16_t char32_t short int long signed unsigned __int128 float "
    "double const";

// From what compilers print to what programmers write.
constexpr std::pair<std::string_view, std::string_view> tidyings[] = {
    {"__cxx11::", ""},
    {"__1::", ""},
    {"_V2::", ""},
    {"{anonymous}::", ""},
    {"(anonymous namespace)::", ""},
    {"metamorph::CString", "CString"},
    {" >", ">"},
    {"std::basic_string<char, std::char_traits<char>, std::allocator<char>>", "std::string"},
    {"std::basic_string<char>", "std::string"},
    {"std::basic_string_view<char>", "std::string_view"},
    {"long unsigned int", "unsigned long"},
    {"long unsigned long", "unsigned long long"},
    {"short unsigned int", "unsigned short"},
    {"long int", "long"},
    {"short int", "short"}};

std::string tidied(std::string type) {
  for (const auto& [from, to] : tidyings) {
    for (std::size_t at = type.find(from); at != std::string::npos; at = type.find(from, at))
      type.replace(at, from.size(), to);
  }
  // A companion declares C's types again, in a namespace of its own.
  for (std::size_t at = type.find("mt_c_"); at != std::string::npos; at = type.find("mt_c_", at))
    type.erase(at, std::string_view("mt_c_01234567::").size());
  for (const char* nameless : {"(lambda", "<lambda", "(unnamed", "<unnamed", "(anonymous"}) {
    if (contains(type, nameless)) return "";
  }
  return type;
}

bool is_fundamental(std::string_view type) {
  const std::vector<std::string_view> words = words_of(type);
  return std::all_of(words.begin(), words.end(),
                     [](std::string_view word) { return mentions(fundamental_words, word); });
}

std::string integer_literal(const Value& value) {
  constexpr auto least = std::numeric_limits<std::int64_t>::min();
  const Wide number = value.integer;
  if (number == least) return fmt::format("({} - 1)", least + 1);
  if (number > (value.is_unsigned ? -1 : least) &&
      number <= std::numeric_limits<std::uint64_t>::max()) {
    return decimal(value) + (number > std::numeric_limits<std::int64_t>::max() ? "U" : "");
  }
  return fmt::format("static_cast<{}__int128>(static_cast<unsigned __int128>({}U) << 64 | {}U)",
                     value.is_unsigned ? "unsigned " : "", static_cast<std::uint64_t>(number >> 64),
                     static_cast<std::uint64_t>(number));
}

std::string real_literal(const Value& value, const std::string& type) {
  if (std::isnan(value.real)) return fmt::format("std::numeric_limits<{}>::quiet_NaN()", type);
  if (std::isinf(value.real))
    return fmt::format("{}std::numeric_limits<{}>::infinity()", value.real < 0 ? "-" : "", type);
  const bool is_double = static_cast<double>(value.real) == value.real;
  return real_digits(value) + (value.width == sizeof(float) ? "F" : is_double ? "" : "L");
}

std::string string_literal(const std::string& text) {
  std::string literal = print(text_value(text));
  // Two question marks could start a trigraph.
  for (std::size_t at = literal.find("??"); at != std::string::npos; at = literal.find("??", at))
    literal.insert(at + 1, "\\");
  return literal;
}

template <class Units>
std::string cast_units(const Units& units, std::string_view unit) {
  std::vector<std::string> items;
  for (const auto code : units)
    items.push_back(fmt::format("{}({})", unit, static_cast<std::int64_t>(code)));
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

}  // namespace

Typed::Typed(const Value& whole)
    : value(whole), level(std::max<std::size_t>(whole.types.size(), 1) - 1) {}

std::string Typed::type() const {
  return level < value.types.size() ? tidied(value.types[level].name) : "";
}

bool Typed::is_standard(std::initializer_list<std::string_view> names) const {
  const std::string name = type();
  return std::any_of(names.begin(), names.end(), [&](std::string_view one) {
    return name.substr(0, name.find('<')) == fmt::format("std::{}", one);
  });
}

bool Typed::is_array() const {
  return level < value.types.size() && value.types[level].name.back() == ']';
}

bool has_move_only_part(const Value& value) {
  return std::any_of(value.types.begin(), value.types.end(),
                     [](const CppType& type) { return contains(type.name, "unique_ptr<"); }) ||
         std::any_of(value.items.begin(), value.items.end(), has_move_only_part);
}

bool is_standard_throughout(std::string_view type) {
  const std::vector<std::string_view> words = words_of(type);
  return std::all_of(words.begin(), words.end(), [](std::string_view word) {
    return word.rfind("std::", 0) == 0 || std::isdigit(word[0]) != 0 || is_fundamental(word);
  });
}

std::string Speller::initializer(Typed typed) {
  const std::string type = typed.type(), code = expression(typed);
  return code.rfind(type + "{", 0) == 0 && !type.empty() ? code.substr(type.size()) : code;
}

std::string Speller::expression(Typed typed) {
  const Value& value = typed.value;
  const std::string type = typed.type();
  if (type.empty()) return give_up(typed);
  if (typed.level > 0) return wrapped(typed, typed.inner());
  switch (value.kind) {
    case Kind::null:
      return null(typed);
    case Kind::boolean:
    case Kind::character:
      return print(value);
    case Kind::enumerator:
      if (!value.text.empty()) return type + "::" + value.text;
      [[fallthrough]];
    case Kind::integer:
      return is_fundamental(type)
                 ? integer_literal(value)
                 : fmt::format("static_cast<{}>({})", type, integer_literal(value));
    case Kind::real:
      return real_literal(value, type);
    case Kind::text:
      return text(typed);
    case Kind::sequence:
      return sequence(typed);
    case Kind::record:
      return value.types[0].facts.is_aggregate ? type + braces(value) : object(typed);
    case Kind::variant:
      return fmt::format("{}(std::in_place_index<{}>, {})", type, value.integer,
                         expression(value.items[0]));
    case Kind::opaque:
      break;
  }
  return give_up(typed);
}

// For an argument of what may be overloaded.
std::string Speller::exactly_typed(Typed typed) {
  const std::string type = typed.type(), code = expression(typed);
  const bool is_literal = typed.level == 0 && (typed.value.is_number() || code[0] == '"');
  return !is_literal || type == "int" || type == "double"
             ? code
             : fmt::format("static_cast<{}>({})", type, code);
}

std::string Speller::wrapped(Typed wrapper, Typed content) {
  const std::string type = wrapper.type();
  if (wrapper.is_standard({"unique_ptr", "shared_ptr"})) {
    // It may point to more than was described.
    if (content.value.types[content.level].facts.is_polymorphic) return give_up(content);
    return fmt::format("std::make_{}<{}>({})",
                       wrapper.is_standard({"unique_ptr"}) ? "unique" : "shared", content.type(),
                       expression(content));
  }
  if (wrapper.is_standard({"optional"})) {
    return fmt::format("{}({}{})", type, content.is_nullable() ? "std::in_place, " : "",
                       expression(content));
  }
  if (wrapper.is_standard({"priority_queue"}))
    return fmt::format("{}({{}}, {})", type, expression(content));
  if (wrapper.is_standard({"stack", "queue", "atomic", "chrono::duration", "chrono::time_point"}))
    return fmt::format("{}({})", type, expression(content));
  // Another library's small vector is described by its components.
  return wrapper.is_standard({"reference_wrapper"}) ? give_up(wrapper)
                                                    : type + braces(content.value);
}

std::string Speller::null(Typed typed) {
  if (typed.is_standard({"variant"})) return give_up(typed);
  if (typed.is_standard({"nullopt_t"})) return "std::nullopt";
  return typed.value.type == "{}" && !contains(typed.type(), "nullptr") ? typed.type() + "()"
         : typed.value.type == "std::nullopt"                           ? "std::nullopt"
                                                                        : "nullptr";
}

std::string Speller::text(Typed typed) {
  const std::string type = typed.type();
  const std::string& bytes = typed.value.text;
  const std::string literal = string_literal(bytes);
  if (typed.is_standard({"basic_string"})) {
    if (contains(type, "<char,")) return fmt::format("{}({}, {})", type, literal, bytes.size());
    const std::string unit(words_of(type)[1]);
    return type + (unit == "char8_t" ? cast_units(bytes, unit)
                                     : cast_units(widen(bytes, unit == "char16_t" ? 2 : 4), unit));
  }
  if (typed.is_standard({"basic_string_view"})) return give_up(typed);
  if (typed.is_standard({"bitset"})) return fmt::format("{}({})", type, literal);
  if (typed.is_array()) {
    const bool is_full = contains(type, fmt::format("[{}]", bytes.size()));
    return is_full ? cast_units(bytes, "char") : literal;
  }
  if (type.back() == '*' && !mentions(type, "const")) return "const_cast<char*>(" + literal + ")";
  return bytes.find('\0') == std::string::npos
             ? literal
             : fmt::format("{}({}, {})", type, literal, bytes.size());
}

std::string Speller::sequence(Typed typed) {
  const Value& value = typed.value;
  const std::string type = typed.type();
  if (typed.is_array()) return braces(value);
  if (typed.is_nullable())
    return value.items.empty() ? type + "()" : wrapped(typed, value.items[0]);
  const bool is_users = type.rfind("std::", 0) != 0;
  if (typed.is_standard({"span", "initializer_list"}) ||
      (is_users && !value.types[0].facts.is_aggregate))
    return give_up(typed);
  const bool copies_items = value.shape != Shape::tuple && !typed.is_standard({"array"});
  if (!copies_items || value.items.empty() || !has_move_only_part(value))
    return type + braces(value);
  std::string steps;
  for (const Value& item : value.items)
    steps += fmt::format("items.insert(items.end(), {}); ", exactly_typed(item));
  return fmt::format("[] {{ {} items; {}return items; }}()", type, steps);
}

std::string Speller::braces(const Value& value) {
  const bool is_map = value.shape == Shape::map || value.shape == Shape::unordered_map;
  std::vector<std::string> items;
  for (const Value& item : value.items)
    items.push_back(is_map ? initializer(item) : expression(item));
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

// By a constructor if one made this very state. Otherwise the fields that differ are set.
std::string Speller::object(Typed typed) {
  const Value& value = typed.value;
  const std::vector<Value>& construction = value.construction;
  if (construction.empty() && !value.types[0].facts.has_default_constructor) return give_up(typed);
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i + 1 < construction.size(); ++i)
    arguments.push_back(exactly_typed(construction[i]));
  const std::string made = fmt::format("{}({})", typed.type(), fmt::join(arguments, ", "));

  std::string steps;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const Value& part = value.items[i];
    const bool has_no_state = part.kind == Kind::null && part.type == "{}";
    const bool is_as_made =
        !construction.empty() && to_json(part) == to_json(construction.back().items[i]);
    if (!has_no_state && !is_as_made) steps += assignments(field(typed, "object", part.name), part);
  }
  return steps.empty() ? made
                       : fmt::format("[] {{ auto object = {}; {}return object; }}()", made, steps);
}

std::string Speller::assignments(const std::string& target, const Value& part) {
  if (!Typed(part).is_array()) return fmt::format("{} = {}; ", target, expression(part));
  if (part.kind == Kind::text) {
    return fmt::format("std::memset({0}, 0, sizeof({0})); std::memcpy({0}, {1}, {2}); ", target,
                       string_literal(part.text), part.text.size());
  }
  std::string steps;
  for (std::size_t i = 0; i < part.items.size(); ++i)
    steps += assignments(fmt::format("({})[{}]", target, i), part.items[i]);
  return steps;
}

std::string Speller::field(Typed record, std::string_view object, const std::string& name) {
  if (record.value.types[record.level].facts.is_aggregate)
    return fmt::format("{}.{}", object, name);
  const std::string fresh = fmt::format("Field{}_{}", tags_.size(), name);
  const std::string& tag = tags_.emplace(std::pair(record.type(), name), fresh).first->second;
  return fmt::format("{}.*member_pointer({}())", object, tag);
}

std::string Speller::give_up(Typed typed) {
  const std::string type = typed.type();
  obstacle_ = type.empty() ? "a value of a type without a name" : "a " + type;
  return fmt::format("/* {} */ {{}}", obstacle_);
}

std::string Speller::declarations() const {
  if (tags_.empty()) return "";
  std::string code =
      "// An explicit instantiation may name a private field.\n"
      "template <class Tag, auto Pointer>\n"
      "struct Opener { friend auto member_pointer(Tag) { return Pointer; } };\n";
  for (const auto& [member, tag] : tags_) {
    code += fmt::format(
        "struct {0} {{ friend auto member_pointer({0}); }};\n"
        "template struct Opener<{0}, &{1}::{2}>;\n",
        tag, member.first, member.second);
  }
  return code;
}

}  // namespace metamorph::detail
