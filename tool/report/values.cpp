#include "report/values.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace metamorph::tool::report {
namespace {

using llvm::json::Value;

std::string number_text(const Value& value) {
  // A double holds every integer below 2^53, and its own text keeps the sign of a zero.
  const double number = *value.getAsNumber();
  if (std::abs(number) < 0x1p53) return fmt::to_string(number);
  if (const auto natural = value.getAsUINT64()) return fmt::to_string(*natural);
  if (const auto integer = value.getAsInteger()) return fmt::to_string(*integer);
  return fmt::to_string(number);
}

void append(std::string& text, const Value& value);

void append_members(std::string& text, const llvm::json::Object& object) {
  const char* separator = "";
  for (const std::string& name : names_in(object)) {
    text += std::exchange(separator, ", ") + name + ": ";
    append(text, *object.get(name));
  }
}

void append_elements(std::string& text, const llvm::json::Array& array) {
  const char* separator = "";
  for (const Value& element : array) {
    text += std::exchange(separator, ", ");
    append(text, element);
  }
}

std::string scalar_text(const Value& value) {
  if (const auto string = value.getAsString()) return '"' + with_escapes(*string) + '"';
  if (const auto flag = value.getAsBoolean()) return *flag ? "true" : "false";
  return value.getAsNumber() ? number_text(value) : "null";
}

void append(std::string& text, const Value& value) {
  if (!value.getAsArray() && !value.getAsObject()) {
    text += scalar_text(value);
    return;
  }
  text += '{';
  if (const auto* array = value.getAsArray()) append_elements(text, *array);
  if (const auto* object = value.getAsObject()) append_members(text, *object);
  text += '}';
}

}  // namespace

std::string to_text(const Value& value) {
  std::string text;
  append(text, value);
  return text;
}

std::string with_escapes(llvm::StringRef text) {
  constexpr llvm::StringLiteral special = "\"\\\n\r\t", letters = "\"\\nrt";
  std::string result;
  for (const char c : text) {
    if (const std::size_t at = special.find(c); at != llvm::StringRef::npos)
      result += {'\\', letters[at]};
    else
      result += c;
  }
  return result;
}

std::vector<std::string> names_in(const llvm::json::Object& a, const llvm::json::Object& b) {
  std::set<std::string> names;
  for (const llvm::json::Object* object : {&a, &b})
    for (const auto& member : *object) names.insert(member.first.str());
  return {names.begin(), names.end()};
}

std::optional<double> finite_number(const Value& value) {
  const std::optional<double> number = value.getAsNumber();
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace metamorph::tool::report
