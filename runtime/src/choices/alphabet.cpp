#include "choices/alphabet.h"

#include <algorithm>
#include <deque>

#include "values/unicode.h"

namespace metamorph::detail {
namespace {

constexpr std::uint32_t ascii_size = 127;
constexpr std::uint32_t first_surrogate = 0xD800, surrogates = 0x800;
constexpr std::uint32_t standard_size = last_code_point - surrogates;

struct AsciiOrder {
  std::array<char, ascii_size> by_rank{};
  std::array<std::uint8_t, ascii_size + 1> rank_of{};

  constexpr AsciiOrder() {
    std::uint8_t next = 0;
    std::array<bool, ascii_size + 1> placed{};
    constexpr std::string_view runs = "azAZ09 ~\n\n\t\t\1\177";
    for (std::size_t run = 0; run < runs.size(); run += 2) {
      for (std::size_t code = runs[run]; code <= static_cast<std::size_t>(runs[run + 1]); ++code) {
        if (placed[code]) continue;
        placed[code] = true;
        by_rank[next] = static_cast<char>(code);
        rank_of[code] = next++;
      }
    }
  }
};
constexpr AsciiOrder ascii;

// ASCII by plainness, the rest of Unicode by code, NUL, and then the stray bytes.
std::uint32_t plainness(char32_t character) {
  if (character == 0) return standard_size;
  if (character >= stray_byte) return standard_size + 1 + (character - stray_byte - 0x80);
  if (character <= ascii_size) return ascii.rank_of[character];
  return character - 1 - (character >= first_surrogate ? surrogates : 0);
}

}  // namespace

Alphabet::Alphabet(bool unlimited)
    : size_(standard_size + (unlimited ? 129 : 0)), has_table_(true) {
  has_ascii_.fill(true);
  has_ascii_[0] = unlimited;
  // Every printable character once, and then what ordinary text is full of.
  constexpr std::string_view common = "abcdefghijklmnopqrstuvwxyz     0123456789aeiost.,-\n\t";
  constexpr std::size_t printable = 95;
  for (std::size_t i = 0; i < table_.size(); ++i) {
    table_[i] = i < printable ? ascii.by_rank[i] : common[(i - printable) % common.size()];
  }
}

Alphabet::Alphabet(std::string_view characters)
    : spelling_(characters), is_bytewise_(!is_valid_utf8(characters)) {
  // The table keeps repeated characters, so that they come up more often.
  const std::u32string all = split(characters);
  has_table_ = all.size() == characters.size() && all.size() <= table_.size();
  for (std::size_t i = 0; has_table_ && i < table_.size(); ++i)
    table_[i] = characters[i * all.size() / table_.size()];
  for (const char32_t character : all) {
    if (character < has_ascii_.size()) has_ascii_[character] = true;
  }
  listed_ = all;
  std::sort(listed_.begin(), listed_.end(),
            [](char32_t a, char32_t b) { return plainness(a) < plainness(b); });
  listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
  size_ = static_cast<std::uint32_t>(listed_.size());
}

const Alphabet& Alphabet::standard() {
  static const Alphabet alphabet(false);
  return alphabet;
}

const Alphabet& Alphabet::unlimited() {
  static const Alphabet alphabet(true);
  return alphabet;
}

const Alphabet& Alphabet::of(std::string_view characters) {
  constexpr std::size_t most_kept = 16;
  static std::deque<Alphabet> recent;
  for (const Alphabet& alphabet : recent) {
    if (alphabet.spelling_ == characters) return alphabet;
  }
  if (recent.size() == most_kept) recent.pop_back();
  return recent.emplace_front(Alphabet(characters));
}

char32_t Alphabet::character(std::uint32_t rank) const {
  if (is_listed()) return listed_[rank];
  if (rank < ascii_size) return static_cast<char32_t>(ascii.by_rank[rank]);
  if (rank >= standard_size)
    return rank == standard_size ? 0 : stray_byte + 0x80 + (rank - standard_size - 1);
  return rank + 1 + (rank + 1 >= first_surrogate ? surrogates : 0);
}

std::optional<std::uint32_t> Alphabet::rank(char32_t character) const {
  const std::uint32_t wanted = plainness(character);
  if (!is_listed()) return wanted < size_ ? std::optional(wanted) : std::nullopt;
  const auto found = std::partition_point(
      listed_.begin(), listed_.end(), [&](char32_t other) { return plainness(other) < wanted; });
  if (found == listed_.end() || *found != character) return std::nullopt;
  return static_cast<std::uint32_t>(found - listed_.begin());
}

std::u32string Alphabet::split(std::string_view text) const {
  if (!is_bytewise_) return characters_of(text);
  std::u32string characters;
  for (const unsigned char byte : text) characters += byte < 0x80 ? byte : stray_byte + byte;
  return characters;
}

std::string Alphabet::join(std::u32string_view characters, std::size_t max) const {
  std::string text(characters.size(), '\0');
  char32_t all_bits = 0;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    all_bits |= characters[i];
    text[i] = static_cast<char>(characters[i]);
  }
  if (all_bits < 0x80) return text;
  text.clear();
  std::size_t spare = max - characters.size();
  for (const char32_t character : characters) {
    const std::size_t extra = is_listed() ? 0 : encoded_size(character) - 1;
    append_character(text, extra <= spare ? character : U'a');
    if (extra <= spare) spare -= extra;
  }
  return text;
}

}  // namespace metamorph::detail
