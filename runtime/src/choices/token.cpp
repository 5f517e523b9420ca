// A token is a list of numbers, each written in base 32 from its lowest digit, with the last digit
// from the first half of the alphabet: the version, the test, the origin, the choices, a checksum.
// Corpora hold tokens, so what version 1 means must never change.
#include "choices/token.h"

#include <limits>
#include <vector>

namespace metamorph::detail {
namespace {

constexpr std::string_view digits =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.";
constexpr unsigned version = 1;
enum Origin : std::uint8_t { drawn, given, placed, first_example };
// A number from `first_integer` up is an integer choice.
enum Tag : std::uint8_t { close, scope, frozen, real, first_integer };

using Numbers = std::vector<UnsignedWide>;

UnsignedWide checksum(const Numbers& numbers) {
  std::uint32_t sum = 1;
  for (const UnsignedWide number : numbers)
    sum = static_cast<std::uint32_t>((sum * 31 + number % 1021) % 1021);
  return sum;
}

void add_choice(Numbers& numbers, const Choice& choice) {
  if (choice.is_whole()) {
    const Wide value = choice.integer();
    numbers.push_back(first_integer +
                      static_cast<UnsignedWide>(value < 0 ? -2 * value - 1 : 2 * value));
  } else if (choice.kind == Choice::Kind::real) {
    // A round real ends in zeros, which cost nothing at the high end.
    numbers.insert(numbers.end(), {real, __builtin_bswap64(choice.value)});
  } else if (choice.kind == Choice::Kind::frozen) {
    numbers.insert(numbers.end(), {frozen, choice.label});
  } else {
    numbers.push_back(choice.opens() ? scope : close);
  }
}

Tape read_choices(const Numbers& numbers, std::size_t at) {
  Tape tape;
  const auto next = [&] { return at < numbers.size() ? numbers[at++] : 0; };
  while (at < numbers.size()) {
    const UnsignedWide tag = next();
    if (tag >= first_integer) {
      const auto half = static_cast<Wide>((tag - first_integer) / 2);
      const Wide value = (tag - first_integer) % 2 == 0 ? half : -half - 1;
      tape.push_back(Choice::of(value, {value, value}));
    } else if (tag == real) {
      tape.push_back(Choice::of(0.0, RealDomain::any(false)));
      tape.back().value = __builtin_bswap64(static_cast<std::uint64_t>(next()));
    } else if (tag == frozen) {
      tape.push_back(Choice::scope(Choice::Kind::frozen, static_cast<std::uint32_t>(next())));
    } else {
      tape.push_back(Choice::scope(tag == scope ? Choice::Kind::group : Choice::Kind::close));
    }
  }
  balance(tape);
  return tape;
}

std::optional<Numbers> read_numbers(std::string_view word) {
  Numbers numbers;
  UnsignedWide number = 0;
  unsigned shift = 0;
  for (const char letter : word) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos || shift > 70) return std::nullopt;
    number |= UnsignedWide{digit % 32} << shift;
    shift += 5;
    if (digit >= 32) continue;
    numbers.push_back(number);
    number = shift = 0;
  }
  return shift == 0 ? std::optional(numbers) : std::nullopt;
}

}  // namespace

std::string encode(const Token& token) {
  const Case& replayed = token.replayed;
  Numbers numbers{version, token.test};
  if (token.place) {
    numbers.insert(numbers.end(), {placed, token.place->seed, token.place->position});
  } else {
    numbers.push_back(replayed.example >= 0 ? first_example + replayed.example
                      : replayed.given      ? given
                                            : drawn);
    for (const Choice& choice : replayed.tape) add_choice(numbers, choice);
  }
  numbers.push_back(checksum(numbers));
  std::string word;
  for (UnsignedWide number : numbers) {
    for (; number >= 32; number /= 32) word += digits[32 + static_cast<std::size_t>(number % 32)];
    word += digits[static_cast<std::size_t>(number)];
  }
  return word;
}

std::optional<Token> decode_token(std::string_view word) {
  std::optional<Numbers> read = read_numbers(word);
  if (!read || read->size() < 4 || read->front() != version) return std::nullopt;
  Numbers& numbers = *read;
  const UnsignedWide sum = numbers.back();
  numbers.pop_back();
  if (sum != checksum(numbers) || numbers[2] > std::numeric_limits<int>::max()) return std::nullopt;
  Token token;
  token.test = static_cast<std::uint32_t>(numbers[1]);
  if (numbers[2] == placed) {
    if (numbers.size() != 5) return std::nullopt;
    token.place = {static_cast<std::uint64_t>(numbers[3]), static_cast<std::uint64_t>(numbers[4])};
    return token;
  }
  token.replayed.given = numbers[2] == given;
  if (numbers[2] >= first_example)
    token.replayed.example = static_cast<int>(numbers[2] - first_example);
  token.replayed.tape = read_choices(numbers, 3);
  return token;
}

}  // namespace metamorph::detail
