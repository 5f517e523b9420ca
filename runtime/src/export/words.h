// The identifiers in a piece of C++.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

namespace metamorph::detail {

// A qualified name, such as `mt::same`, is one word.
inline std::vector<std::string_view> words_of(std::string_view code) {
  const auto is_in_word = [&](std::size_t at) {
    const auto letter = static_cast<unsigned char>(code[at]);
    return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80;
  };
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::size_t start = at;
    while (at < code.size() && (is_in_word(at) || (at > start && code.substr(at, 2) == "::")))
      at += is_in_word(at) ? 1 : 2;
    if (at > start) words.push_back(code.substr(start, at - start));
  }
  return words;
}

inline bool mentions(std::string_view code, std::string_view word) {
  const std::vector<std::string_view> words = words_of(code);
  return std::find(words.begin(), words.end(), word) != words.end();
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace metamorph::detail
