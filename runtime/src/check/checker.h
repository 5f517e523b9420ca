// Runs one check of a relation on whatever the stream is set to draw, and says how it ended.
#pragma once

#include <metamorph/detail/check.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "check/outcome.h"
#include "check/subject.h"
#include "choices/stream.h"

namespace metamorph::detail {

// Fails the current check. For GoogleTest's assertions in users' helpers, from any thread.
void fail_expectation(std::string message);
extern std::atomic<bool> has_failed_expectation;

// The index of the precondition that the current check missed, or -1.
extern int missed_precondition;

// Why cases were discarded, and how often.
struct DiscardCount {
  std::string reason;
  std::uint64_t count = 0;
};

class Checker {
 public:
  explicit Checker(const Subject& subject);

  // After anything but `passed` and `discarded`, outcome() has the rest.
  Outcome::Kind run() {
    state.passed = false;
    *state.phase = Phase::draw;
    try {
      check_();
    } catch (...) {
      note_exception();
    }
    if (has_check_storage) release_check_storage();
    if (state.passed && !has_failed_expectation.load(std::memory_order_relaxed))
      return Outcome::Kind::passed;
    return classify();
  }

  // Of the last run, which ended as `kind`.
  Outcome outcome(Outcome::Kind kind) const;
  // The most frequent first.
  std::vector<DiscardCount> discards() const;

 private:
  void note_exception();
  Outcome::Kind classify();
  std::string describe_discard(std::size_t reason) const;

  const Subject& subject_;
  void (*check_)();
  bool was_interrupted_ = false;
  Outcome outcome_;

  // Two for each precondition, for the source and the follow-up, and then the named reasons.
  std::vector<std::uint64_t> discard_counts_;
  std::vector<const char*> named_reasons_;
  std::size_t last_reason_ = 0;
};

// Set by Check::judge, so that a false condition is told from a check that ended early.
extern bool was_judged_false;

}  // namespace metamorph::detail
