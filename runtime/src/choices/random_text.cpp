// Aimed text: runs, small alphabets, harvested words, unusual characters, and echoes of earlier
// text.
#include <utility>

#include "choices/random_chooser.h"
#include "values/unicode.h"

namespace metamorph::detail {
namespace {

constexpr std::size_t longest_remembered = 256;

// A text of `size` bytes, each looked up by a random byte.
template <class Lookup>
std::string looked_up(std::size_t size, Random& shared, Lookup lookup) {
  // Whole words are written to a buffer, since a loop with a ragged end costs more than the copy.
  constexpr std::size_t chunk = 128;
  std::array<char, chunk> buffer;
  Random random = shared;
  const auto fill = [&](std::size_t count) {
    for (std::size_t i = 0; i < count; i += 16) {
      const std::uint64_t low = random.next(), high = random.next();
      for (std::size_t j = 0; j < 8; ++j) {
        buffer[i + j] = lookup(low >> 8 * j & 0xFF);
        buffer[i + j + 8] = lookup(high >> 8 * j & 0xFF);
      }
    }
    return count;
  };
  std::string text(buffer.data(), fill(std::min(size, chunk)));
  while (text.size() < size) text.append(buffer.data(), fill(std::min(size - text.size(), chunk)));
  shared = random;
  return text;
}

}  // namespace

char32_t RandomChooser::common_character(const Alphabet& alphabet) {
  const auto* const table = alphabet.byte_table();
  if (table == nullptr)
    return alphabet.character(static_cast<std::uint32_t>(random_.below(alphabet.size())));
  const auto byte = static_cast<unsigned char>((*table)[random_.next() & 0xFF]);
  return byte < 0x80 ? byte : stray_byte + byte;
}

char32_t RandomChooser::unusual_character(const Alphabet& alphabet) {
  // Quotes and spaces, the ends of each encoded length, letters with odd cases, marks and emoji.
  static constexpr std::u32string_view notorious =
      U" \t\n\r\"'\\/"
      U"%<&\x01\x1B\x7F\u0080\u00A0\u00DF\u00E9\u00FF\u0130\u0301\u03A3\u07FF\u0800\u200B\u2028"
      U"\u3000\u3042\u65E5\uD7FF\uE000\uFEFF\uFFFD\uFFFF\U00010000\U0001F600\U0010FFFF";
  if (!alphabet.is_listed() && !random_.one_in(4))
    return notorious[random_.below(notorious.size())];
  const std::uint64_t ranks =
      std::min<std::uint64_t>(alphabet.size(), std::uint64_t{128} << random_.below(15));
  return alphabet.character(static_cast<std::uint32_t>(random_.below(ranks)));
}

std::string RandomChooser::uniform_text(std::size_t size, Lengths lengths,
                                        const Alphabet& alphabet) {
  if (const auto* const table = alphabet.byte_table()) {
    return looked_up(size, random_, [table](std::size_t byte) { return (*table)[byte]; });
  }
  std::u32string characters(size, 0);
  for (char32_t& character : characters) character = common_character(alphabet);
  return alphabet.join(characters, lengths.max);
}

std::string RandomChooser::palette_text(std::size_t size, std::size_t colours, Lengths lengths,
                                        const Alphabet& alphabet) {
  std::array<char32_t, 8> palette{};
  for (std::size_t i = 0; i < colours; ++i) palette[i] = common_character(alphabet);
  if (colours > 2 && random_.one_in(2) && alphabet.has(U' ')) palette[0] = U' ';
  if (alphabet.byte_table() != nullptr) {
    return looked_up(size, random_, [&](std::size_t byte) {
      return static_cast<char>(palette[byte * colours >> 8]);
    });
  }
  std::u32string characters(size, 0);
  for (char32_t& character : characters) character = palette[random_.below(colours)];
  return alphabet.join(characters, lengths.max);
}

// Runs of characters that are neighbours in the alphabet, such as digits.
std::string RandomChooser::stepped_text(std::size_t size, const Alphabet& alphabet) {
  const std::uint32_t ranks = alphabet.is_listed() ? alphabet.size() : 95;
  const auto first = static_cast<std::uint32_t>(random_.below(ranks));
  std::string text;
  for (std::size_t done = 0, step = 0; done < size; ++step) {
    const char32_t character =
        alphabet.character(static_cast<std::uint32_t>((first + step) % ranks));
    const std::size_t end = std::min(size, done + 1 + random_.below(2 + size / 4));
    if (character < 0x80) text.append(end - std::exchange(done, end), static_cast<char>(character));
    for (; done < end; ++done) append_character(text, character);
  }
  return text;
}

// Harvested words and numbers, with some other characters between them.
std::u32string RandomChooser::pieced_text(std::size_t size, const Alphabet& alphabet) {
  std::u32string text;
  const std::size_t pieces =
      random_.one_in(3) ? 1 : 1 + random_.below(std::min<std::size_t>(size, 8) + 1);
  const bool has_filler = pieces > 1 && random_.one_in(2);
  for (std::size_t i = 0; i < pieces; ++i) {
    if (has_filler && random_.one_in(2)) {
      for (std::uint64_t left = 1 + random_.below(3); left > 0; --left)
        text += random_.one_in(4) ? U' ' : common_character(alphabet);
    } else if (!hints_.integers.empty() && (hints_.texts.empty() || random_.one_in(8))) {
      text += characters_of(std::to_string(favouring_first(hints_.integers, random_)));
    } else {
      text += alphabet.split(favouring_first(hints_.texts, random_));
    }
  }
  return text;
}

// A number as people write it, since much text is parsed.
std::u32string RandomChooser::numeric_text() {
  const auto digits = [&] { return std::to_string(random_.next() >> random_.below(64)); };
  std::string text = random_.one_in(3) ? "-" : "";
  text += digits();
  if (random_.one_in(3)) text.append(".").append(digits(), 0, 1 + random_.below(4));
  if (random_.one_in(8)) text.append("e").append(digits(), 0, 1 + random_.below(3));
  return characters_of(text);
}

// A part of an earlier text, or that text with one change.
std::u32string RandomChooser::edited_text(const Alphabet& alphabet) {
  std::u32string text = alphabet.split(texts_.any(random_));
  const std::size_t at = random_.up_to(text.size());
  switch (random_.below(8)) {
    case 5:
      for (char32_t& character : text) {
        if ((character | 0x20) >= 'a' && (character | 0x20) <= 'z' && random_.one_in(2))
          character ^= 0x20;
      }
      return text;
    case 6:
      return {text.rbegin(), text.rend()};
    case 0:
      return text.substr(0, at);
    case 1:
      return text.substr(at);
    case 2:
      return text.substr(at, 1 + random_.below(4));
    case 3:
      return text.erase(at, 1);
    case 4:
      return text.insert(at, 1, common_character(alphabet));
    default:
      return text.replace(at, 1, 1, common_character(alphabet));
  }
}

std::string RandomChooser::aimed_text(std::size_t size, Lengths lengths, const Alphabet& alphabet) {
  std::u32string characters;
  switch (const Aim chosen = aim()) {
    case Aim::uniform:
      return uniform_text(size, lengths, alphabet);
    case Aim::tiny:
      return palette_text(size, 1, lengths, alphabet);
    case Aim::small:
      return palette_text(size, 2 + random_.below(2), lengths, alphabet);
    case Aim::scaled:
      if (!random_.one_in(4)) return palette_text(size, 4 + random_.below(5), lengths, alphabet);
      if (random_.one_in(2)) {
        characters = numeric_text();
      } else {
        characters = alphabet.split(uniform_text(size, lengths, alphabet));
        std::copy_n(characters.begin(), characters.size() / 2, characters.rbegin());
      }
      break;
    case Aim::ascending:
      return stepped_text(size, alphabet);
    case Aim::boundary:
      characters = alphabet.split(uniform_text(size, lengths, alphabet));
      for (std::size_t left = size == 0 ? 0 : 1 + random_.below(3); left > 0; --left) {
        characters[random_.below(characters.size())] = unusual_character(alphabet);
      }
      break;
    case Aim::exact:
      if (hints_.texts.empty()) return uniform_text(size, lengths, alphabet);
      characters = alphabet.split(favouring_first(hints_.texts, random_));
      break;
    case Aim::constant:
      if (hints_.texts.empty() && hints_.integers.empty())
        return uniform_text(size, lengths, alphabet);
      characters = pieced_text(size, alphabet);
      break;
    case Aim::repeat:
    case Aim::near:
      if (texts_.empty())
        return random_.one_in(2) ? uniform_text(size, lengths, alphabet)
                                 : palette_text(size, 3, lengths, alphabet);
      characters =
          chosen == Aim::repeat ? alphabet.split(texts_.any(random_)) : edited_text(alphabet);
      break;
  }
  // The domain is never left, whatever the pieces were.
  characters.resize(std::clamp(characters.size(), lengths.min, lengths.max), 0);
  for (char32_t& character : characters) {
    if (character == 0 || !alphabet.has(character)) character = common_character(alphabet);
  }
  return alphabet.join(characters, lengths.max);
}

std::string RandomChooser::text(Lengths lengths, const Alphabet& alphabet) {
  const std::size_t size = length(lengths);
  if (style_->is_uniform) return uniform_text(size, lengths, alphabet);
  std::string text = aimed_text(size, lengths, alphabet);
  if (text.size() <= longest_remembered) texts_.push() = text;
  return text;
}

}  // namespace metamorph::detail
