// Plain C++ that stands in for mt::same, mt::close and the other comparisons in an exported test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "export/spelling.h"

namespace metamorph::detail {

// Whether `==` compares these values as mt::same does.
bool has_plain_equality(const std::vector<const Value*>& values);

// The first `mt::` name in the code that has no stand-in, or nothing.
std::string unsupported_name(std::string_view code);

// A namespace `mt` with what the code uses, fit for the types of these values. Empty if it uses
// nothing.
std::string stand_ins(std::string_view code, const std::vector<const Value*>& values,
                      Speller& speller);

}  // namespace metamorph::detail
