// GoogleTest tests that need nothing of Metamorph: exported cases, and a failure's regression test.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "run/result.h"

namespace metamorph::detail {

struct PlainTests {
  std::string code;          // to follow the function's includes
  std::size_t left_out = 0;  // cases that C++ cannot state
  std::string obstacle;      // what stood in their way
};

// One test for each of the cases that derived_case made.
PlainTests derived_tests(const Subject& subject, const std::vector<Value>& cases);

// It makes both calls, since either may be the wrong one. Empty if the function was not at fault.
std::string regression_test(const Subject& subject, const Counterexample& failure);

}  // namespace metamorph::detail
