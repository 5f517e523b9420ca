// A case as a word that is safe in a shell, a URL and a corpus.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "choices/tape.h"

namespace metamorph::detail {

struct Token {
  std::uint32_t test = 0;  // a hash of the test's name
  Case replayed;
  // For a case that is too long for a command line: where the search met it, before shrinking.
  struct Place {
    std::uint64_t seed, position;
  };
  std::optional<Place> place;
};

std::string encode(const Token& token);
std::optional<Token> decode_token(std::string_view word);

}  // namespace metamorph::detail
