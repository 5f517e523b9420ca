// Values as a report shows them: close to C++, on one line, and safe for a terminal.
#pragma once

#include <string>
#include <string_view>

#include "values/value.h"

namespace metamorph::detail {

std::string print(const Value& value);
// A long value is cut down to the part around its first difference from `other`, if there is one.
std::string print_abridged(const Value& value, const Value* other = nullptr);

// The shortest digits that read back as the same number.
std::string real_digits(const Value& real);
// Escapes what a terminal would act on or could not show, but keeps tabs and line ends.
std::string harmless(std::string_view text);

}  // namespace metamorph::detail
