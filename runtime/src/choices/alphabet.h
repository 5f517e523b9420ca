// The characters of a text, ranked from the plainest.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace metamorph::detail {

class Alphabet {
 public:
  // All of Unicode but NUL.
  static const Alphabet& standard();
  // That, NUL and stray bytes: whatever a given text may hold.
  static const Alphabet& unlimited();
  // Valid until a few more have been asked for.
  static const Alphabet& of(std::string_view characters);

  std::uint32_t size() const { return size_; }
  char32_t character(std::uint32_t rank) const;
  std::optional<std::uint32_t> rank(char32_t character) const;
  bool has(char32_t character) const {
    return character < has_ascii_.size() ? has_ascii_[character] : rank(character).has_value();
  }

  bool is_listed() const { return !listed_.empty(); }
  // Maps a random byte to a common character, if all of those are single bytes.
  const std::array<char, 256>* byte_table() const { return has_table_ ? &table_ : nullptr; }

  std::u32string split(std::string_view text) const;
  // Unless the alphabet is listed, `max` also limits the bytes: characters give way to ASCII.
  std::string join(std::u32string_view characters, std::size_t max) const;

 private:
  explicit Alphabet(bool unlimited);
  explicit Alphabet(std::string_view characters);

  std::string spelling_;
  std::u32string listed_;
  std::uint32_t size_ = 0;
  bool is_bytewise_ = false;
  bool has_table_ = false;
  std::array<char, 256> table_{};
  std::array<bool, 128> has_ascii_{};
};

}  // namespace metamorph::detail
