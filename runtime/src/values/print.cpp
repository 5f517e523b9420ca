#include "values/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "values/compare.h"
#include "values/unicode.h"

namespace metamorph::detail {
namespace {

using Kind = Value::Kind;

constexpr std::size_t longest_unabridged = 400;

// How much an abridged value keeps of each sequence and of each text.
struct Window {
  std::size_t items, characters;
};
constexpr Window everything{std::numeric_limits<std::size_t>::max(),
                            std::numeric_limits<std::size_t>::max()};

bool is_visible(char32_t character) {
  const bool reorders =
      (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  const bool is_blank = (character >= 0x200B && character <= 0x200F) || character == 0xFEFF;
  const bool is_noncharacter = (character & 0xFFFE) == 0xFFFE;
  return character >= ' ' && (character < 0x7F || character > 0xA0) && character < stray_byte &&
         !reorders && !is_blank && !is_noncharacter;
}

void append_escaped(std::string& out, char32_t character) {
  if (is_visible(character)) return append_character(out, character);
  if (character == '\n' || character == '\t' || character == '\r') {
    out += character == '\n' ? "\\n" : character == '\t' ? "\\t" : "\\r";
  } else if (character < 0x80 || character >= stray_byte) {
    // In octal, since a hexadecimal escape would swallow the digits after it.
    out += fmt::format("\\{:03o}", character & 0xFF);
  } else if (character <= 0xFFFF) {
    out += fmt::format("\\u{:04X}", std::uint32_t{character});
  } else {
    out += fmt::format("\\U{:08X}", std::uint32_t{character});
  }
}

// The part [first, last) of `size` things that a window of `length` around `focus` shows.
std::pair<std::size_t, std::size_t> around(std::size_t focus, std::size_t size,
                                           std::size_t length) {
  if (size <= length) return {0, size};
  const std::size_t first = std::min(focus - std::min(focus, length / 2), size - length);
  return {first, first + length};
}

class Printer {
 public:
  explicit Printer(Window window) : window_(window) {}

  std::string run(const Value& value, const Value* other) {
    add(value, other);
    return std::move(out_);
  }

 private:
  void add(const Value& value, const Value* other) {
    if (other != nullptr && other->kind != value.kind) other = nullptr;
    switch (value.kind) {
      case Kind::null:
        out_ += value.type.empty() ? "null" : value.type;
        return;
      case Kind::boolean:
        out_ += value.integer != 0 ? "true" : "false";
        return;
      case Kind::integer:
        out_ += decimal(value);
        return;
      case Kind::character:
        return add_character(static_cast<unsigned char>(value.integer));
      case Kind::real:
        out_ += real_digits(value);
        return;
      case Kind::text:
        return add_text(value, other, "\"");
      case Kind::enumerator:
        out_ += value.text.empty() ? fmt::format("{}({})", value.type, value.integer)
                                   : value.type + "::" + value.text;
        return;
      case Kind::variant:
        return add(value.items[0], other != nullptr ? other->items.data() : nullptr);
      case Kind::sequence:
      case Kind::record:
      case Kind::opaque:
        break;
    }
    if (!value.text.empty()) return add_text(value, other, "");
    if (value.is_opaque()) {
      out_ += "<" + value.type + ">";
    } else {
      add_items(value, other);
    }
  }

  void add_character(unsigned char code) {
    out_ += code == '\'' || code == '\\' ? "'\\" : "'";
    append_escaped(out_, code < 0x80 ? code : stray_byte + code);
    out_ += '\'';
  }

  void add_text(const Value& value, const Value* other, std::string_view quote) {
    const std::u32string text = characters_of(value.text);
    const std::u32string rival = characters_of(other != nullptr ? other->text : "");
    const auto focus =
        std::mismatch(text.begin(), text.end(), rival.begin(), rival.end()).first - text.begin();
    const auto [first, last] = around(text == rival ? 0 : static_cast<std::size_t>(focus),
                                      text.size(), window_.characters);
    if (first > 0) out_ += fmt::format("...{} more... ", first);
    out_ += quote;
    for (const char32_t character : std::u32string_view(text).substr(first, last - first)) {
      if (!quote.empty() && (character == '"' || character == '\\')) out_ += '\\';
      append_escaped(out_, character);
    }
    out_ += quote;
    if (last < text.size()) out_ += fmt::format(" ...{} more...", text.size() - last);
  }

  void add_items(const Value& value, const Value* other) {
    const auto rival = [&](std::size_t i) {
      return other != nullptr && i < other->items.size() ? &other->items[i] : nullptr;
    };
    const std::size_t size = value.items.size();
    const bool is_record = value.kind == Kind::record;
    std::size_t focus = 0;
    if (!is_record && size > window_.items) {
      while (focus < size && rival(focus) != nullptr &&
             known_alike(value.items[focus], *rival(focus)))
        ++focus;
      if (focus == size && rival(size) == nullptr) focus = 0;
    }
    const auto [first, last] = around(focus, size, is_record ? size : window_.items);
    out_ += value.type + "{";
    if (first > 0) out_ += fmt::format("...{} more..., ", first);
    for (std::size_t i = first; i < last; ++i) {
      if (i > first) out_ += ", ";
      if (is_record) out_ += "." + value.items[i].name + " = ";
      add(value.items[i], rival(i));
    }
    if (last < size) out_ += fmt::format(", ...{} more...", size - last);
    out_ += '}';
  }

  Window window_;
  std::string out_;
};

}  // namespace

std::string real_digits(const Value& real) {
  std::string digits;
  if (real.width == sizeof(float)) {
    digits = fmt::format("{}", static_cast<float>(real.real));
  } else if (static_cast<double>(real.real) == real.real || std::isnan(real.real)) {
    digits = fmt::format("{}", static_cast<double>(real.real));
  } else {
    digits = fmt::format("{:.{}g}", real.real, std::numeric_limits<long double>::max_digits10);
  }
  return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

std::string print(const Value& value) { return Printer(everything).run(value, nullptr); }

std::string print_abridged(const Value& value, const Value* other) {
  std::string text;
  // The first window is too wide to cut anything that is short enough.
  for (const Window window : {Window{longest_unabridged / 3, longest_unabridged}, Window{9, 120},
                              Window{3, 40}, Window{1, 20}}) {
    text = Printer(window).run(value, other);
    if (text.size() <= longest_unabridged) break;
  }
  return text;
}

std::string harmless(std::string_view text) {
  std::string out;
  for (const char32_t character : characters_of(text)) {
    character == '\n' || character == '\t' ? append_character(out, character)
                                           : append_escaped(out, character);
  }
  return out;
}

}  // namespace metamorph::detail
