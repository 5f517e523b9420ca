#include "suggest/inference.h"

#include <cmath>

namespace metamorph::tool::suggest {
namespace {

using Form = Shape::Kind;
using Step = Change::Kind;
using Test = Condition::Kind;

// With less evidence than this, a law may be vacuous or hold by chance.
constexpr std::size_t least_changes = 30, least_variations = 20, least_differences = 10;
constexpr std::size_t least_points = 5, most_laws = 4;
constexpr double highest_failure_share = 0.1;
// Rounding errors grow with the inputs' magnitude, so only a bound on that makes a tolerance safe.
constexpr long rounding_bound = 1000;

struct Tally {
  std::size_t changes = 0;      ///< The follow-up differed from the source.
  std::size_t variations = 0;   ///< The output differed from that of the case before.
  std::size_t differences = 0;  ///< The two sides differed.
  std::size_t discards = 0;
  std::size_t failures = 0;
  /// The cases that could well have failed: the commonest output satisfies most laws.
  std::size_t trials = 0, failed_trials = 0;
  long double worst = 0;

  bool is_enough(const Effect& effect) const {
    return changes >= least_changes && variations >= least_variations && 4 * discards <= changes &&
           (effect.kind == Effect::Kind::same || differences >= least_differences);
  }
};

class Judge {
 public:
  Judge(const Subject& subject, const Conditions& conditions, const Change& change,
        llvm::ArrayRef<Observation> observations)
      : conditions_(conditions),
        change_(change),
        observations_(observations),
        is_real_(compared_shape(subject, change).has(Form::real)) {
    const auto is_single = [](const Shape& part) { return part.is(Form::real) && part.bits == 32; };
    is_single_ = subject.output.any(is_single) ||
                 llvm::any_of(subject.inputs,
                              [&](const Input& input) { return input.shape.any(is_single); });
    std::map<std::uint64_t, std::size_t> counts;
    for (const Observation& seen : observations) ++counts[seen.output_hash];
    if (!counts.empty()) commonest_output_ = llvm::max_element(counts, llvm::less_second())->first;
    list_guards();
  }

  void add(const Hypothesis& hypothesis, Inference& found) {
    errors_.clear();
    for (const Observation& seen : observations_) errors_.push_back(hypothesis.error(seen));
    const std::vector<Law> laws = laws_for(hypothesis.effect);
    const auto is_natural = [&](const Law& law) { return (law.guard & ~natural()) == 0; };
    if (!found.near_miss && llvm::none_of(laws, is_natural) &&
        llvm::none_of(found.laws, is_natural))
      found.near_miss = near_miss(hypothesis.effect);
    llvm::append_range(found.laws, laws);
  }

 private:
  // With the mildest guard that does. If that proves too mild, the cause is most often a large
  // number or a character of several bytes.
  std::vector<Law> laws_for(const Effect& effect) const {
    for (const Mask guard : guards_) {
      const std::optional<Law> law = settle(effect, guard);
      if (!law) continue;
      const Mask bounds = conditions_.of({Test::bounded});
      const Mask safer = (guard & ~bounds) | conditions_.of({Test::ascii}) |
                         conditions_.bounded((guard & bounds) != 0 ? 100 : rounding_bound);
      const std::optional<Law> reserve = safer == guard ? std::nullopt : settle(effect, safer);
      return reserve ? std::vector{*law, *reserve} : std::vector{*law};
    }
    return {};
  }

  // The conditions that nobody is surprised to see a law need.
  Mask natural() const {
    return conditions_.of({Test::not_empty, Test::several, Test::ascii, Test::ordered, Test::sorted,
                           Test::same_size}) |
           (is_real_ ? conditions_.of({Test::bounded}) : 0);
  }

  void list_guards() {
    std::vector<Mask> sizes = conditions_.each(natural() & ~conditions_.of({Test::bounded}));
    for (const Test kind : {Test::not_empty, Test::ascii}) sizes.push_back(conditions_.of({kind}));
    sizes.insert(sizes.begin(), 0);
    std::vector<Mask> signs = conditions_.each(conditions_.signs());
    for (const Test kind : {Test::not_zero, Test::not_negative, Test::positive})
      signs.push_back(conditions_.of({kind}));
    // Only zero has the same sign as its negation.
    if (change_.kind == Step::negate) signs = conditions_.each(conditions_.of({Test::not_zero}));
    signs.insert(signs.begin(), 0);
    const std::array<Mask, 3> bounds{0, conditions_.bounded(is_real_ ? rounding_bound : 10'000),
                                     conditions_.bounded(100)};
    for (const Mask sign : signs)
      for (const Mask bound : bounds)
        for (const Mask size : sizes)
          if (!llvm::is_contained(guards_, sign | bound | size))
            guards_.push_back(sign | bound | size);
  }

  Tally tally(Mask guard, long double allowed, bool stops_at_failure) const {
    Tally tally;
    const Observation* previous = nullptr;
    for (const auto [seen, error] : llvm::zip(observations_, errors_)) {
      if ((seen.conditions & guard) != guard) continue;
      tally.discards += !error;
      if (!error) continue;
      const bool fails = *error > allowed;
      const bool changes =
          change_.statements.empty() ? seen.output_hash != seen.expected.hash : seen.input_changed;
      const bool varies = previous && previous->output_hash != seen.output_hash;
      previous = &seen;
      tally.changes += changes;
      tally.variations += varies;
      tally.differences += seen.expected.hash != seen.actual.hash;
      tally.failures += fails;
      const bool is_trial = change_.kind == Step::grow
                                ? seen.expected.hash != seen.actual.hash
                                : changes && seen.output_hash != commonest_output_;
      tally.trials += is_trial;
      tally.failed_trials += is_trial && fails;
      if (fails && stops_at_failure) break;
      if (!fails) tally.worst = std::max(tally.worst, *error);
    }
    return tally;
  }

  // A tolerance is far above any error that was seen, as the worst one is always rarer.
  long double largest_error() const { return !is_real_ ? 0 : is_single_ ? 1e-4L : 1e-9L; }
  double tolerance(const Effect& effect, long double worst) const {
    if (worst > 0) return !is_single_ ? 1e-6 : worst < 1e-6L ? 1e-3 : 1e-2;
    const bool computes = change_.rounds || change_.is_any({Step::scale, Step::multiply}) ||
                          (effect.kind == Effect::Kind::linear && effect.second != "0");
    if (!is_real_ || !computes || effect.kind > Effect::Kind::linear) return 0;
    return is_single_ ? 1e-5 : 1e-9;
  }

  // Some line goes through any two points.
  bool is_overfitted(const Effect& effect, Mask guard) const {
    if (effect.kind != Effect::Kind::linear || effect.first == "1" || effect.first == "-1")
      return false;
    std::set<std::uint64_t> outputs;
    for (const Observation& seen : observations_)
      if ((seen.conditions & guard) == guard) outputs.insert(seen.output_hash);
    return outputs.size() < least_points;
  }

  std::optional<Law> settle(const Effect& effect, Mask guard) const {
    const Mask bounds = conditions_.of({Test::bounded});
    const bool may_round = bounds == 0 || (guard & bounds) != 0;
    const Tally seen = tally(guard, may_round ? largest_error() : 0, true);
    if (seen.failures > 0 || !seen.is_enough(effect) || is_overfitted(effect, guard))
      return std::nullopt;
    return Law{&change_, effect, guard, tolerance(effect, seen.worst)};
  }

  std::optional<Law> near_miss(const Effect& effect) const {
    Law law{&change_, effect, is_real_ ? conditions_.bounded(rounding_bound) : 0};
    // Only what rounding cannot explain counts.
    if (is_real_ && effect.kind <= Effect::Kind::linear) law.tolerance = is_single_ ? 1e-1 : 1e-4;
    const Tally seen = tally(law.guard, law.tolerance, false);
    if (!is_telling(law) || seen.failures == 0 || !seen.is_enough(effect) ||
        seen.trials < 2 * least_changes)
      return std::nullopt;
    law.failure_share = static_cast<double>(std::max<std::size_t>(seen.failed_trials, 1)) /
                        static_cast<double>(seen.trials);
    if (law.failure_share > highest_failure_share) return std::nullopt;
    return law;
  }

  const Conditions& conditions_;
  const Change& change_;
  llvm::ArrayRef<Observation> observations_;
  bool is_real_, is_single_ = false;
  std::uint64_t commonest_output_ = 0;
  std::vector<Mask> guards_;  ///< The mildest first.
  std::vector<std::optional<long double>> errors_;
};

}  // namespace

bool is_telling(const Law& law) {
  if (law.change->kind == Step::grow) return law.effect.kind != Effect::Kind::same;
  // Any function with wide steps is nearly unmoved by a small change of one number.
  if (law.change->is_any({Step::shift, Step::scale}) && law.effect.kind == Effect::Kind::same &&
      law.change->parts.size() == 1)
    return false;
  return law.effect.is_equation() &&
         law.change->is_any({Step::swap, Step::permute, Step::reverse, Step::recase,
                             Step::round_trip, Step::feed_back, Step::shift, Step::scale,
                             Step::negate});
}

Inference infer(const Subject& subject, const Conditions& conditions, const Change& change,
                llvm::ArrayRef<Observation> observations) {
  // Where rounding tips a discrete output, it does so too seldom to be seen here.
  if (change.rounds && !compared_shape(subject, change).has(Form::real)) return {};
  Inference found;
  Judge judge(subject, conditions, change, observations);
  for (const Hypothesis& hypothesis : hypotheses_for(subject, change, observations))
    judge.add(hypothesis, found);
  // A law for all inputs is worth more than a stronger one for those of some sign.
  const auto covers_all = [&](const Law& law) { return (law.guard & conditions.signs()) == 0; };
  if (llvm::any_of(found.laws, covers_all))
    llvm::erase_if(found.laws, [&](const Law& law) { return !covers_all(law); });
  if (found.laws.size() > most_laws) found.laws.resize(most_laws);
  return found;
}

}  // namespace metamorph::tool::suggest
