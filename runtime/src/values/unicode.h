// UTF-8, in a form that loses nothing: a byte that is no part of a character stands for itself.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace metamorph::detail {

inline constexpr char32_t last_code_point = 0x10FFFF;
// stray_byte + b stands for the byte b.
inline constexpr char32_t stray_byte = 0x200000;

// Decodes the character at `at`, and moves past it.
char32_t next_character(std::string_view text, std::size_t& at);
std::u32string characters_of(std::string_view text);
void append_character(std::string& text, char32_t character);
std::size_t encoded_size(char32_t character);
bool is_valid_utf8(std::string_view text);

}  // namespace metamorph::detail
