// What can be asked about a relation, and the answer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/checker.h"
#include "check/outcome.h"
#include "choices/tape.h"
#include "values/value.h"

namespace metamorph::detail {

struct GivenCase {
  Value inputs;
  Tape rest;  // for a saved failure: the draws after the source's
};

// With the seed, it fixes the case at each position.
struct Plan {
  std::uint64_t seed = 0;
  std::uint64_t cases = 0;
  double seconds = 0;
  std::vector<GivenCase> corpus;
  bool skips_given = false;
  bool wants_points = false;
  std::uint64_t most_derived = 0;  // cases to export
};

struct Request {
  enum class Kind : std::uint8_t {
    search,  // by `plan`
    rerun,   // the case at `position` in `plan`
    replay,  // `replayed`
    load,    // the first of the plan's corpus
    read,    // a fuzzer's `bytes`
    finish,
  };

  Kind kind = Kind::finish;
  Plan plan{};
  std::uint64_t position = 0;
  Case replayed{};
  std::string bytes{};
  bool explains = false;
  bool checks_leaks = false;
};

struct Answer {
  Outcome outcome;  // `passed` for a search that found nothing
  // The rest is a search's.
  std::vector<DiscardCount> discards;
  bool input_never_changed = false;
  bool output_never_varied = false;
  std::string constant_output;
  std::string fixed_object;  // a parameter that was the same object in every check
};

}  // namespace metamorph::detail
