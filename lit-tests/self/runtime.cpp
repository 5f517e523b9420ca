// Metamorph on its own runtime.
// RUN: %metamorph run %s --cases 5000 -- -O1 -iquote %root/runtime/src
#include <metamorph/annotations.h>
#include <metamorph/detail/values.h>

#include "values/json.h"
#include "values/print.h"
#include "values/unicode.h"

namespace metamorph::detail {

std::string joined(const std::u32string& characters) {
  std::string text;
  for (const char32_t character : characters) append_character(text, character);
  return text;
}

std::string as_text(const std::vector<unsigned char>& bytes) { return {bytes.begin(), bytes.end()}; }

// No byte is lost, valid or not.
MT_INPUT(text, as_text(mt::bytes(0, 12)) + mt::any<std::string>())
MT_ROUND_TRIP(text, joined)
std::u32string characters_of(std::string_view text);

MT_INPUT(text, as_text(mt::bytes(0, 3)))
MT_RELATION(valid_text_changes_nothing, when(text = mt::any<std::string>() + text))
bool is_valid_utf8(std::string_view text);

MT_INPUT(text, as_text(mt::bytes(0, 12)))
MT_IDEMPOTENT(text)
MT_RELATION(is_valid, then(is_valid_utf8(before)))
std::string harmless(std::string_view text);

MT_RELATION(reads_back, then(from_json(before).text == text))
std::string text_as_json(const std::string& text) { return to_json(text_value(text)); }

MT_RELATION(reads_back, then(from_json(before).real == number))
std::string real_as_json(double number) { return to_json(real_value(number)); }

}  // namespace metamorph::detail
