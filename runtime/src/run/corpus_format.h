// What every line of a corpus starts with. docs/corpus.md describes the format.
#pragma once

#include <string_view>

#include "values/value.h"

namespace metamorph::detail {

inline constexpr int corpus_format = 1;

inline Value corpus_line(std::string_view function, std::string_view signature) {
  Value line;
  add_field(line, "format", integer_value(corpus_format));
  add_field(line, "function", text_value(function));
  add_field(line, "signature", text_value(signature));
  return line;
}

}  // namespace metamorph::detail
