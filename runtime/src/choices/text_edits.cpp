// The transformations of text, which keep characters whole.
#include <metamorph/transformations.h>

#include <algorithm>
#include <vector>

#include "values/unicode.h"

namespace metamorph::detail {
namespace {

bool is_ascii(std::string_view text) {
  return std::none_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) != 0; });
}

template <class Edit>
void edit_characters(std::string& text, Edit edit) {
  if (is_ascii(text)) return edit(text);
  std::u32string characters = characters_of(text);
  edit(characters);
  text.clear();
  for (const char32_t character : characters) append_character(text, character);
}

}  // namespace

void permute_text(std::string& text) {
  edit_characters(text, [](auto& characters) {
    const std::uint32_t* const partners = choose_swaps(characters.size());
    for (std::size_t i = 1; i < characters.size(); ++i)
      std::swap(characters[i], characters[partners[i]]);
  });
}

void reverse_text(std::string& text) {
  edit_characters(text,
                  [](auto& characters) { std::reverse(characters.begin(), characters.end()); });
}

std::size_t choose_gap(std::string_view text) {
  if (is_ascii(text)) return choose_index(text.size() + 1);
  std::vector<std::size_t> gaps{0};
  for (std::size_t at = 0; at < text.size(); gaps.push_back(at)) next_character(text, at);
  return gaps[choose_index(gaps.size())];
}

std::size_t choose_single_byte(std::string_view text) {
  if (is_ascii(text)) return choose_index(text.size());
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < text.size();) {
    if (encoded_size(next_character(text, at)) == 1) places.push_back(at - 1);
  }
  return places[choose_index(places.size())];
}

}  // namespace metamorph::detail
