// All that is known about a relation once it has run.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "check/subject.h"
#include "isolation/worker.h"

namespace metamorph::detail {

enum class Verdict : std::uint8_t { held, violated, threw, crashed, timed_out, vacuous, flaky };

inline const char* name_of(Verdict verdict) {
  constexpr std::array names{"held",      "violated", "threw", "crashed",
                             "timed_out", "vacuous",  "flaky"};
  return names[static_cast<std::size_t>(verdict)];
}

inline Verdict verdict_of(const Outcome& failure) {
  switch (failure.kind) {
    case Outcome::Kind::threw:
      return Verdict::threw;
    case Outcome::Kind::crashed:
      return Verdict::crashed;
    case Outcome::Kind::timed_out:
      return Verdict::timed_out;
    default:
      return Verdict::violated;
  }
}

struct Counterexample {
  Outcome outcome;
  Evidence evidence{};
  Case recorded{};
  std::string printed{};
  std::string token{};        // empty if the failure belongs to no case
  std::string given_from{};   // the place of the given case that led here
  std::vector<Call> steps{};  // from that case to the one that failed, before it was shrunk
  std::size_t shrink_evaluations = 0;
  bool shrinking_was_cut_short = false;
  bool is_flaky = false;
};

struct Problem {
  std::string file;
  int line;
  std::string message;
};

struct Result {
  const Subject* subject;
  Verdict verdict = Verdict::held;
  Reply search{};
  double seconds = 0;
  std::optional<Counterexample> counterexample{};
  std::vector<Problem> corpus_problems{};
};

}  // namespace metamorph::detail
