// Values as JSON. This is the only part of the runtime that knows the JSON library.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "values/value.h"

namespace metamorph::detail {

inline constexpr std::size_t deepest_json = 1000;

struct JsonError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// On one line. What JSON has no exact form for is written as described in docs/corpus.md.
std::string to_json(const Value& value);

// JSON does not say which type a value is meant for, so this gives only nulls, truths, integers,
// reals, texts, lists and records. Drawing from it does the rest. Throws JsonError.
Value from_json(std::string_view text);

}  // namespace metamorph::detail
