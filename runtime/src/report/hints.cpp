#include "report/hints.h"

#include <fmt/format.h>
#include <metamorph/detail/type_name.h>

#include <algorithm>
#include <limits>

#include "values/compare.h"
#include "values/unicode.h"

namespace metamorph::detail {
namespace {

// The least and the greatest of some numbers.
struct Hull {
  long double low = std::numeric_limits<long double>::infinity(), high = -low;

  void add(long double least, long double most) {
    low = std::min(low, least);
    high = std::max(high, most);
  }
  bool covers(const Hull& other) const {
    return other.low > other.high || (low <= other.low && other.high <= high);
  }
};

void add_numbers(Hull& hull, const Value& value) {
  if (value.is_number()) hull.add(value.number(), value.number());
  for (const Value& item : value.items) add_numbers(hull, item);
}

// Whether a value lies outside what the draws for a parameter could give. An input is any C++, so
// this can only guess, and it stays silent unless the source's own value lies inside.
bool is_beyond_draws(const Tape& tape, const Value& source, const Value& follow_up) {
  const auto label = static_cast<std::uint32_t>(hash_name(source.name.c_str(), nullptr));
  std::size_t at = 1;
  while (at < tape.size() && tape[at].opens() && tape[at].label != label) at = end_of(tape, at);
  if (at + 1 >= tape.size() || !tape[at].opens()) return false;

  const Choice& first = tape[at + 1];
  const std::size_t length = follow_up.kind == Value::Kind::text
                                 ? characters_of(follow_up.text).size()
                                 : follow_up.items.size();
  const bool has_length =
      follow_up.kind == Value::Kind::text || follow_up.kind == Value::Kind::sequence;
  if (first.kind == Choice::Kind::sequence && has_length &&
      (length < first.low || length > first.high))
    return true;

  Hull drawn, before, after;
  for (const std::size_t end = end_of(tape, at); at < end; ++at) {
    const Choice& choice = tape[at];
    if (choice.kind == Choice::Kind::real) drawn.add(choice.reals().low, choice.reals().high);
    if (choice.kind == Choice::Kind::integer)
      drawn.add(static_cast<long double>(choice.integers().low),
                static_cast<long double>(choice.integers().high));
  }
  add_numbers(before, source);
  add_numbers(after, follow_up);
  return drawn.low <= drawn.high && drawn.covers(before) && !drawn.covers(after);
}

void add_domain_hints(std::vector<std::string>& hints, const Subject& subject,
                      const Counterexample& failure) {
  const auto &source = failure.evidence.source.inputs,
             &follow_up = failure.evidence.follow_up.inputs;
  if (!source || !follow_up) return;
  for (const companion::Parameter& parameter : subject.function->parameters) {
    const Value *before = source->field(parameter.name), *after = follow_up->field(parameter.name);
    if (!parameter.has_input || before == nullptr || after == nullptr || before->is_opaque() ||
        known_alike(*before, *after))
      continue;
    if (failure.outcome.phase == Phase::follow_up_call ||
        is_beyond_draws(failure.recorded.tape, *before, *after)) {
      hints.push_back(fmt::format(
          "`when` may have taken `{}` outside its mt::input, which binds only the source. If the "
          "function does not accept that, add an mt::precondition",
          parameter.name));
    }
  }
}

bool differs_by_rounding(const Event& comparison) {
  const bool is_exact = comparison.text == "==" || comparison.text == "mt::same" ||
                        comparison.text == "<=" || comparison.text == ">=";
  const Value &left = comparison.values[0], &right = comparison.values[1];
  return is_exact && !known_alike(left, right) && known_alike(left, right, {-1, 0});
}

// From one end of an integer type's range to the other.
bool has_wrapped(const Value& before, const Value& after) {
  if (before.kind != Value::Kind::integer || after.kind != before.kind ||
      before.integer == -after.integer)
    return false;
  const Wide jump = before.integer > after.integer ? before.integer - after.integer
                                                   : after.integer - before.integer;
  for (const Wide values : {Wide{1} << 32, Wide{1} << 64}) {
    if (jump < values && jump > values - 1000) return true;
  }
  return false;
}

void add_wrapping_hints(std::vector<std::string>& hints, const Evidence& evidence) {
  if (!evidence.source.inputs || !evidence.follow_up.inputs) return;
  const std::optional<Difference> change =
      first_difference(*evidence.source.inputs, *evidence.follow_up.inputs, {});
  if (change && has_wrapped(*change->left, *change->right)) {
    hints.push_back(
        fmt::format("`when` may have overflowed `{}`. mt::add and mt::scale discard such a case",
                    change->path.substr(1)));
  }
}

void add_comparison_hints(std::vector<std::string>& hints, const Event& comparison) {
  const Value &left = comparison.values[0], &right = comparison.values[1];
  constexpr double slight = 1e-4;
  if (differs_by_rounding(comparison)) {
    hints.emplace_back(
        "the two differ only by rounding. To allow that, compare with mt::close, as in "
        "then(mt::close(after, before))");
  } else if (comparison.text == "==" && known_alike(left, right)) {
    hints.emplace_back(
        "the two look alike, but == is false for NaN. mt::same treats NaN as the same as NaN");
  } else if (comparison.text == "mt::close" && comparison.tolerance < 0 &&
             known_alike(left, right, {slight, 0})) {
    hints.emplace_back(
        "the difference is slight. If rounding can add up to that, give mt::close a tolerance, or "
        "narrow the mt::input");
  }
}

}  // namespace

bool is_leak(const Counterexample& failure) {
  return failure.printed.find("ERROR: LeakSanitizer") != std::string::npos;
}

std::vector<std::string> failure_hints(const Subject& subject, const Counterexample& failure) {
  std::vector<std::string> hints;
  const std::optional<Event>& comparison = failure.evidence.comparison;
  if (comparison && !comparison->result) add_comparison_hints(hints, *comparison);
  add_wrapping_hints(hints, failure.evidence);
  if (is_leak(failure)) {
    hints.emplace_back("if the caller owns the result, free it in an mt::output");
  } else if (failure.outcome.phase == Phase::draw && failure.outcome.kind != Outcome::Kind::threw &&
             !failure.is_flaky) {
    hints.emplace_back(
        "a constructor that refuses arguments by an assertion, and not by throwing, needs an "
        "mt::input or a metamorph::Generator that draws valid ones");
  }
  add_domain_hints(hints, subject, failure);
  if (failure.outcome.kind == Outcome::Kind::threw && failure.outcome.phase == Phase::source_call &&
      failure.outcome.cause != "mistake") {
    hints.push_back(fmt::format("if this is how the function refuses an input, add mt::rejects({})",
                                failure.outcome.cause));
  }
  if (failure.is_flaky)
    hints.emplace_back(
        "the result depends on more than the input: earlier calls, time, chance, threads or "
        "uninitialised memory");
  return hints;
}

std::string main_discard_reason(const Reply& search) {
  if (search.discards.empty()) return "";
  const DiscardCount& most = search.discards[0];
  return fmt::format("in {} of {} discards, {}{}", most.count, search.tally.discards, most.reason,
                     most.reason == "mt::assume" ? " was false" : "");
}

Diagnosis vacuity_diagnosis(const Result& result) {
  const Reply& search = result.search;
  if (search.tally.checks == 0) {
    return {"no check was completed: " + main_discard_reason(search),
            "add an mt::input that draws what is admitted, or an mt::example that is"};
  }
  if (search.input_never_changed) {
    return {fmt::format("`when` never changed the input, in {} checks", search.tally.checks),
            "add an mt::input that draws values which `when` can change. To call again on the same "
            "input, write when()"};
  }
  return {fmt::format(
              "the output was always {}, or within the comparison's tolerance of it, in {} checks",
              search.constant_output, search.tally.checks),
          "add an mt::example or an mt::input that reaches the function's other results, or an "
          "mt::output that observes them. Tiny reals need a smaller tolerance, as mt::close is "
          "absolute below 1"};
}

std::vector<Value> drawn_numbers(const Counterexample& failure) {
  const Tape& tape = failure.recorded.tape;
  std::vector<Value> numbers;
  if (tape.empty()) return numbers;
  for (std::size_t at = end_of(tape, 0) + 1; at < tape.size(); at = end_of(tape, at)) {
    const Choice& choice = tape[at];
    if (!choice.is_leaf() || choice.is_used_as(Choice::index)) continue;
    Value& number = numbers.emplace_back(choice.is_whole() ? integer_value(choice.integer())
                                                           : real_value(choice.real()));
    if (choice.single) number.width = sizeof(float);
  }
  return numbers;
}

}  // namespace metamorph::detail
