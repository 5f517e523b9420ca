// A fuzzer's input: two bytes that select a relation, and then that relation's choices.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "check/outcome.h"
#include "check/subject.h"

namespace metamorph::detail {

// Every relation but the tests of examples.
const std::vector<const Subject*>& fuzzed_subjects();

struct FuzzInput {
  const Subject* subject;  // null if there is none to fuzz
  std::string_view choices;
};
// The two bytes, low first, are an index into fuzzed_subjects(), modulo their number.
FuzzInput split_fuzz_input(std::string_view bytes);

// One check, in this process, recording nothing.
Outcome check_fuzz_input(const FuzzInput& input);

}  // namespace metamorph::detail
