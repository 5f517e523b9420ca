#include "run/pursue.h"

#include <malloc.h>

#include <algorithm>
#include <chrono>

#include "choices/token.h"
#include "shrink/shrinker.h"

namespace metamorph::detail {
namespace {

using Kind = Outcome::Kind;
using Clock = std::chrono::steady_clock;

constexpr double seconds_before_showing = 2;
// Linux takes no longer argument than 128 KiB.
constexpr std::size_t longest_token = 100'000;

class Pursuer {
 public:
  Pursuer(const Pursuit& pursuit, bool checks_leaks)
      : pursuit_(pursuit), checks_leaks_(checks_leaks), worker_(pursuit.subject) {}

  // In a new process, as a replay will be.
  Reply explain(Request request, double timeout) {
    worker_.finish();
    request.explains = true;
    return worker_.ask(request, timeout);
  }

  // Each candidate that hangs costs its whole limit, so the limit is short while shrinking.
  double short_timeout(const Reply& failure) const {
    const double wanted = failure.outcome.kind == Kind::timed_out
                              ? std::max(0.03, pursuit_.timeout / 50)
                              : std::max(0.5, 20 * failure.seconds);
    return std::min(pursuit_.timeout, wanted);
  }

  // An example has no choices to shrink, but the value of its inputs has.
  void load_example(Reply& failure) {
    if (failure.recorded.example < 0 || !failure.evidence.source.inputs) return;
    if (pursuit_.subject.has_input() || pursuit_.subject.has(companion::checks_examples)) return;
    Request load{Request::Kind::load};
    load.plan.corpus = {{*failure.evidence.source.inputs, failure.recorded.tape}};
    Reply loaded = explain(load, short_timeout(failure));
    if (loaded.outcome.is_same_failure(failure.outcome)) failure = std::move(loaded);
  }

  Counterexample minimise(Reply failure) {
    // A quick shrink may end at a case that is only slow, or that fails only after earlier ones.
    // Then it is done again, with the full timeout and a new process for each candidate.
    for (const bool is_careful : {false, true}) {
      const Shrunk shrunk = shrink_once(failure, is_careful);
      evaluations_ += shrunk.evaluations;
      was_cut_short_ = shrunk.ran_out_of_time;
      if (!is_simpler(shrunk.tape, failure.recorded.tape)) break;
      Reply last = explain(replay_of(failure.recorded, shrunk.tape), pursuit_.timeout);
      if (last.outcome.is_same_failure(failure.outcome)) return conclude(std::move(last));
    }
    return conclude(std::move(failure));
  }

 private:
  Request replay_of(const Case& original, const Tape& tape) const {
    Request request{Request::Kind::replay};
    request.replayed = {original.given, original.example, tape};
    request.checks_leaks = checks_leaks_;
    return request;
  }

  void show(Reply& failure) const {
    Evidence evidence = std::exchange(failure.evidence, {});
    Counterexample early = counterexample_of(pursuit_.subject, failure);
    early.evidence = std::move(evidence);
    failure.evidence = pursuit_.show_early(std::move(early)).evidence;
  }

  Shrunk shrink_once(Reply& failure, bool is_careful) {
    const Evaluate evaluate = [&](const Tape& tape) -> std::optional<Tape> {
      if (is_careful) worker_.finish();
      Reply reply = worker_.ask(replay_of(failure.recorded, tape),
                                is_careful ? pursuit_.timeout : short_timeout(failure));
      if (!reply.outcome.is_same_failure(failure.outcome)) return std::nullopt;
      return std::move(reply.recorded.tape);
    };
    const std::function<bool()> is_out_of_time = [&] {
      const double spent = std::chrono::duration<double>(Clock::now() - started_).count();
      if (spent > seconds_before_showing && !std::exchange(has_shown_, true)) show(failure);
      return spent > pursuit_.shrink_time;
    };
    return shrink(failure.recorded.tape, evaluate, is_out_of_time);
  }

  Counterexample conclude(Reply explained) const {
    Counterexample found = counterexample_of(pursuit_.subject, std::move(explained));
    found.shrink_evaluations = evaluations_;
    found.shrinking_was_cut_short = was_cut_short_;
    return found;
  }

  const Pursuit& pursuit_;
  bool checks_leaks_;
  Worker worker_;
  Clock::time_point started_ = Clock::now();
  std::size_t evaluations_ = 0;
  bool has_shown_ = false, was_cut_short_ = false;
};

// The second run has the inputs, and the first has what went wrong.
Counterexample flaky(const Subject& subject, const Reply& first, Reply second) {
  Counterexample found = counterexample_of(subject, std::move(second));
  found.is_flaky = true;
  found.outcome = first.outcome;
  found.evidence.source.output = first.evidence.source.output;
  found.evidence.follow_up.output = first.evidence.follow_up.output;
  found.evidence.comparison = first.evidence.comparison;
  if (first.outcome.phase <= Phase::when) found.evidence.follow_up = {};
  found.printed = first.printed;
  return found;
}

}  // namespace

Counterexample counterexample_of(const Subject& subject, Reply explained) {
  Counterexample found{std::move(explained.outcome), std::move(explained.evidence),
                       std::move(explained.recorded), std::move(explained.printed)};
  found.token = encode({subject.key(), found.recorded, {}});
  return found;
}

Counterexample pursue(const Pursuit& pursuit, Request again, const Reply& first) {
  // Each candidate is a copy of the tape. For a large one, fresh pages would cost more than the
  // check.
  constexpr int kept_bytes = 1 << 30;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, kept_bytes);
  Pursuer pursuer(pursuit, again.checks_leaks);
  const bool hung = first.outcome.kind == Kind::timed_out;
  Reply failure = pursuer.explain(again, hung ? pursuer.short_timeout(first) : pursuit.timeout);
  if (hung && failure.outcome.kind == Kind::timed_out)
    failure.outcome.detail = first.outcome.detail;

  std::vector<Call> steps = failure.evidence.steps;
  if (failure.recorded.given || failure.recorded.example >= 0)
    steps.push_back(failure.evidence.source);
  Counterexample found;
  if (failure.outcome.failed()) {
    pursuer.load_example(failure);
    found = pursuer.minimise(std::move(failure));
  } else {
    found = flaky(pursuit.subject, first, std::move(failure));
  }
  found.steps = std::move(steps);
  if (found.token.size() > longest_token && again.kind == Request::Kind::rerun) {
    found.token =
        encode({pursuit.subject.key(), {}, Token::Place{again.plan.seed, again.position}});
  }
  return found;
}

}  // namespace metamorph::detail
