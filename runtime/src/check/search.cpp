#include "check/search.h"

#include <chrono>
#include <unordered_set>

#include "check/derived.h"
#include "check/vacuity.h"
#include "check/watch.h"
#include "values/distribution.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

using Kind = Outcome::Kind;
using Clock = std::chrono::steady_clock;

constexpr std::uint64_t least_checks = 20;
// A relation that would be vacuous goes on past a small number of cases, up to this many.
constexpr std::uint64_t fair_chance = 1000;
constexpr std::uint64_t most_rounds = 1000;
constexpr std::size_t most_points = 256;
constexpr std::uint64_t point_stride = 383;

class Search {
 public:
  Search(Cases& cases, const Plan& plan, const Reporter& report)
      : cases_(cases),
        plan_(plan),
        report_(report),
        progress_(cases.progress()),
        tally_(progress_.tally),
        vacuity_(cases.subject()),
        points_left_(plan.wants_points ? most_points : 0),
        derived_left_(plan.most_derived) {}

  Answer run() {
    tally_ = {};
    watch.report = [this](Event event) {
      is_deriving_ ? derivation_.add(std::move(event)) : report_(std::move(event));
    };
    Answer answer;
    if (cases_.subject().has(companion::checks_examples)) {
      answer.outcome = check_examples();
    } else {
      Kind kind = plan_.skips_given ? Kind::passed : try_given();
      if (kind == Kind::passed) kind = try_drawn();
      answer.outcome = cases_.checker().outcome(kind);
    }
    answer.discards = cases_.checker().discards();
    answer.fixed_object = vacuity_.fixed_object();
    answer.input_never_changed = vacuity_.awaits_change();
    answer.output_never_varied = vacuity_.awaits_variation();
    if (vacuity_.awaits_variation() && vacuity_.first_output())
      answer.constant_output = print_abridged(*vacuity_.first_output());
    return answer;
  }

 private:
  Kind given_trial(std::uint64_t trial) {
    progress_.position = given_position | trial;
    return cases_.given(
        plan_, trial, [this] { return attention(true); }, [this](Kind kind) { count(kind, true); });
  }

  Outcome check_examples() {
    const auto& examples = cases_.subject().function->examples;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (examples[i].text == nullptr) continue;
      const Kind kind = given_trial(i);
      if (kind != Kind::passed) return cases_.checker().outcome(kind);
    }
    return {};
  }

  // Each runs at least once, and together they take at most half of the checks and of the time.
  Kind try_given() {
    const std::size_t count = cases_.given_count(plan_),
                      examples = cases_.subject().function->examples.size();
    const std::uint64_t rounds = cases_.subject().relation->when != nullptr ? most_rounds : 1;
    std::vector<bool> is_misfit(count);
    for (std::uint64_t trial = 0; trial < count * rounds; ++trial) {
      if (trial >= count && (progress_.half_time_up || tally_.checks >= plan_.cases / 2)) break;
      const std::size_t index = trial % count;
      if (is_misfit[index]) continue;
      const Kind kind = given_trial(trial);
      if (kind >= Kind::violated) return kind;
      if (kind != Kind::misfit || index < examples) continue;
      is_misfit[index] = true;
      report_({Event::Kind::misfit, static_cast<int>(index - examples),
               cases_.checker().outcome(kind).detail});
    }
    return Kind::passed;
  }

  // The hot loop.
  Kind try_drawn() {
    Checker& checker = cases_.checker();
    const std::uint64_t seed = cases_.own_seed(plan_.seed), cases = plan_.cases;
    stream.begin({&stream.random});
    bool is_watched = true;
    for (std::uint64_t index = 0, next_point = 0;; ++index) {
      if ((tally_.checks >= cases || progress_.time_up) && should_stop()) return Kind::passed;
      progress_.position = index;
      if (is_watched || index == next_point) {
        const bool wants_point = index < least_checks || index == next_point;
        if (index == next_point && points_left_ > 0) next_point += point_stride;
        const Attention wanted = attention(wants_point);
        watch.begin_check(wanted.inputs, wanted.outputs, wanted.explains);
        is_watched = state.watching_inputs || state.watching_outputs || cases_.checks_leaks;
      }
      stream.random.start(seed, index);
      stream.begin_untraced();
      const Kind kind = checker.run();
      if (kind >= Kind::violated) return kind;
      count(kind, is_watched);
      if (is_watched && cases_.checks_leaks) Cases::end_if_leaked();
    }
  }

  Attention attention(bool wants_point) {
    is_deriving_ = derived_left_ > 0 && fruitless_derivations_ < 10 * plan_.most_derived;
    derivation_ = {};
    return {vacuity_.awaits_change() || vacuity_.awaits_objects(),
            vacuity_.awaits_variation() || (wants_point && points_left_ > 0), is_deriving_};
  }

  void count(Kind kind, bool was_watched) {
    if (kind == Kind::discarded) ++tally_.discards;
    if (kind != Kind::passed) return;
    ++tally_.checks;
    const bool is_given = (progress_.position & given_position) != 0;
    const std::size_t elements = is_given ? given_elements() : stream.random.elements();
    tally_.elements += elements;
    ++tally_.sizes[static_cast<std::size_t>(63 - __builtin_clzll(2 * elements + 1))];
    if (was_watched) observe();
  }

  [[gnu::noinline]] std::size_t given_elements() const {
    const auto first = progress_.tape.begin();
    return static_cast<std::size_t>(std::count_if(
        first, first + progress_.tape_size, [](const Choice& choice) { return choice.is_leaf(); }));
  }

  [[gnu::noinline]] void observe() {
    vacuity_.observe(watch);
    const auto& [source, follow_up] = watch.calls;
    // While vacuity is open every check is watched, and the points should not all be the first.
    if (points_left_ > 0 && source.output &&
        (tally_.checks <= least_checks || !vacuity_.is_open())) {
      const bool is_numeric =
          follow_up.output && source.output->is_number() && follow_up.output->is_number();
      points_left_ = is_numeric ? points_left_ - 1 : 0;
      if (is_numeric) report_({Event::Kind::point, 0, {}, {*source.output, *follow_up.output}});
    }
    if (!is_deriving_) return;
    Value line = derived_case(derivation_, cases_.subject().relation->then);
    if (derived_.insert(hash_of(line.items[0], {false, true})).second) {
      --derived_left_;
      report_({Event::Kind::derived, 0, {}, {std::move(line)}});
    } else {
      ++fruitless_derivations_;
    }
  }

  [[gnu::noinline]] bool should_stop() {
    if (!progress_.time_up) return !vacuity_.is_open() || tally_.checks >= fair_chance;
    if (tally_.checks >= std::min(least_checks, vacuity_.is_open() ? least_checks : plan_.cases))
      return true;
    // Too few checks so far. Go on, unless nothing but discards has come for a whole time limit.
    if (tally_.checks != stall_.checks) stall_ = {tally_.checks, tally_.discards, Clock::now()};
    const std::chrono::duration<double> stalled = Clock::now() - stall_.since;
    return tally_.discards - stall_.discards >= least_checks && stalled.count() >= plan_.seconds;
  }

  Cases& cases_;
  const Plan& plan_;
  const Reporter& report_;
  Progress& progress_;
  Tally& tally_;
  Vacuity vacuity_;
  std::size_t points_left_;

  std::uint64_t derived_left_, fruitless_derivations_ = 0;
  bool is_deriving_ = false;
  Evidence derivation_;
  std::unordered_set<std::uint64_t> derived_;

  struct Stall {
    std::uint64_t checks = 0, discards = 0;
    Clock::time_point since = Clock::now();
  } stall_;
};

Kind run_one(Cases& cases, const Request& request) {
  const Attention attention{false, false, request.explains};
  switch (request.kind) {
    case Request::Kind::replay:
      return cases.replayed(request.replayed, attention);
    case Request::Kind::load:
      return cases.loaded(request.plan.corpus.at(0), attention);
    case Request::Kind::read:
      return cases.read(request.bytes, attention);
    default:
      break;
  }
  if ((request.position & given_position) == 0)
    return cases.drawn(request.plan.seed, request.position, attention);
  if (cases.given_count(request.plan) == 0) return Kind::passed;
  // The timeout is for each check of the chain, so each must show as progress.
  const auto count = [&](Kind /*unused*/) { ++cases.progress().tally.checks; };
  return cases.given(
      request.plan, request.position & ~given_position, [&] { return attention; }, count);
}

}  // namespace

Answer answer(Cases& cases, const Request& request, const Reporter& report) {
  const bool is_search = request.kind == Request::Kind::search;
  cases.checks_leaks = request.checks_leaks;
  distribution_risk = request.explains ? confirming_risk : searching_risk;
  watch.reports_first_failure = is_search;
  watch.report = report;
  Answer result;
  if (is_search) {
    result = Search(cases, request.plan, report).run();
  } else {
    result.outcome = cases.checker().outcome(run_one(cases, request));
  }
  // An example that is discarded has not returned what it should.
  if (cases.subject().has(companion::checks_examples) && result.outcome.kind == Kind::discarded) {
    result.outcome = {Kind::violated, Phase::then, "discarded",
                      "the example was discarded: " + result.outcome.detail};
  }
  return result;
}

}  // namespace metamorph::detail
