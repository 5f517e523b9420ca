#include "values/unicode.h"

#include <metamorph/detail/values.h>

#include <algorithm>
#include <cstring>

namespace metamorph::detail {
namespace {

bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

// Also accepts surrogates and codes past Unicode's end, which wide strings may hold.
char32_t next_code(std::string_view text, std::size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF7 || at + size - 1 > text.size()) return stray_byte + lead;
  char32_t code = lead & (0x7F >> size);
  for (const char next : text.substr(at, size - 1)) {
    if ((next & 0xC0) != 0x80) return stray_byte + lead;
    code = code << 6 | (next & 0x3F);
  }
  if (encoded_size(code) != size) return stray_byte + lead;
  at += size - 1;
  return code;
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& at) {
  const std::size_t start = at;
  const char32_t code = next_code(text, at);
  if (code <= last_code_point && !is_surrogate(code)) return code;
  at = start + 1;
  return stray_byte + static_cast<unsigned char>(text[start]);
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters(text.size(), 0);
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size();) {
    characters[count++] =
        (text[at] & 0x80) == 0 ? static_cast<char32_t>(text[at++]) : next_character(text, at);
  }
  characters.resize(count);
  return characters;
}

std::size_t encoded_size(char32_t character) {
  if (character < 0x80 || character >= stray_byte) return 1;
  return character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
}

void append_character(std::string& text, char32_t character) {
  std::size_t following = encoded_size(character) - 1;
  const unsigned marker = following == 0 ? 0 : 0xFF80U >> following;
  text += static_cast<char>(marker | character >> 6 * following);
  while (following-- > 0) text += static_cast<char>(0x80 | (character >> 6 * following & 0x3F));
}

bool is_valid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (next_character(text, at) >= stray_byte) return false;
  }
  return true;
}

std::string narrow(const void* units, std::size_t count, std::size_t width) {
  const auto* const bytes = static_cast<const char*>(units);
  if (width == 1) return {bytes, count};
  const auto unit = [&](std::size_t index) -> char32_t {
    if (width == 2) return static_cast<const char16_t*>(units)[index];
    char32_t code = 0;
    std::memcpy(&code, bytes + index * width, sizeof code);
    return code < stray_byte ? code : U'\uFFFD';
  };
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    char32_t code = unit(i);
    if (width == 2 && code >> 10 == 0x36 && i + 1 < count && unit(i + 1) >> 10 == 0x37) {
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(++i) & 0x3FF));
    }
    append_character(text, code);
  }
  return text;
}

std::u32string widen(std::string_view text, std::size_t width) {
  std::u32string units;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = next_code(text, at) % stray_byte;
    if (width == 2 && code >= 0x10000) {
      units += 0xD800 | (code - 0x10000) >> 10;
      units += 0xDC00 | (code & 0x3FF);
    } else {
      units += code;
    }
  }
  return units;
}

}  // namespace metamorph::detail
