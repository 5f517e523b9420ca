#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "export/plain_tests.h"
#include "report/calls.h"
#include "report/hints.h"
#include "values/compare.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

constexpr std::size_t most_printed = 6000;

// A heading, and then rows of a label and a text.
class Page {
 public:
  explicit Page(bool colours) : colours_(colours) {}

  void heading(const std::string& place, const std::string& verdict) {
    text_ = paint("1", place + ":") + " " + paint("1;31", verdict);
  }

  void row(std::string_view label, std::string_view text) {
    constexpr std::size_t indent = 13;
    text_ += "\n  " + paint("36", fmt::format("{:{}}", label, indent - 3)) + " ";
    text = text.substr(0, text.find_last_not_of('\n') + 1);
    for (const char letter : harmless(text))
      text_ += letter == '\n' ? '\n' + std::string(indent, ' ') : std::string(1, letter);
  }

  std::string take() { return std::move(text_); }

 private:
  std::string paint(const char* code, const std::string& text) const {
    return colours_ ? fmt::format("\033[{}m{}\033[0m", code, text) : text;
  }

  bool colours_;
  std::string text_;
};

std::string call_and_output(const Subject& subject, const Call& call, const Call* other) {
  const std::string text = call_text(*subject.function, call, other);
  if (!call.output) return text;
  return text + " = " +
         print_abridged(*call.output,
                        other != nullptr && other->output ? &*other->output : nullptr);
}

void add_steps(Page& page, const Subject& subject, const Counterexample& failure) {
  if (failure.given_from.empty() || subject.has(companion::checks_examples)) return;
  page.row("given at", shown_path(failure.given_from));
  const std::optional<Value>& source = failure.evidence.source.inputs;
  const bool ends_at_source = !failure.steps.empty() && source && failure.steps.back().inputs &&
                              print(*failure.steps.back().inputs) == print(*source);
  for (std::size_t i = 0; i + (ends_at_source ? 1 : 0) < failure.steps.size(); ++i) {
    page.row(i == 0 ? "known" : fmt::format("step {}", i),
             call_and_output(subject, failure.steps[i], i > 0 ? &failure.steps[i - 1] : nullptr));
  }
  if (!ends_at_source && !failure.steps.empty()) page.row("", "which fails, and shrinks to:");
}

// A program or a document is hard to read as one literal.
void add_texts_of_lines(Page& page, const Call& call) {
  if (!call.inputs) return;
  for (const Value& input : call.inputs->items) {
    const bool is_shown_as_text =
        input.kind == Value::Kind::text || input.kind == Value::Kind::record || input.is_opaque();
    const auto lines = std::count(input.text.begin(), input.text.end(), '\n');
    if (is_shown_as_text && lines >= 2 && input.text.size() > 20 &&
        input.text.size() <= most_printed)
      page.row("  " + input.name, input.text);
  }
}

void add_drawn(Page& page, const Counterexample& failure) {
  std::vector<std::string> drawn;
  for (const Value& variable : failure.evidence.variables)
    drawn.push_back(variable.name + " = " + print_abridged(variable));
  // Beside named variables, the draws behind them would be noise.
  const std::vector<Value> numbers = drawn_numbers(failure);
  if (drawn.empty() && !numbers.empty())
    drawn.push_back(print_abridged(numbers.size() == 1 ? numbers[0] : list_value(numbers)));
  if (!drawn.empty()) page.row("drawn", fmt::format("{}", fmt::join(drawn, ", ")));
}

void add_condition(Page& page, const Subject& subject, const Counterexample& failure) {
  const int example = failure.recorded.example;
  if (subject.has(companion::checks_examples)) {
    const char* const returns =
        example >= 0 ? subject.function->examples[static_cast<std::size_t>(example)].text : nullptr;
    if (returns != nullptr) page.row("expected", returns);
    return;
  }
  page.row("expected", subject.relation->then);
  if (!failure.evidence.comparison) return;
  const Event& comparison = *failure.evidence.comparison;
  const std::string left = print_abridged(comparison.values[0], &comparison.values[1]);
  const std::string right = print_abridged(comparison.values[1], &comparison.values[0]);
  const char* const truth = comparison.result ? "true" : "false";
  const bool is_long = left.size() + right.size() > 60;
  const bool is_by_parts =
      comparison.text == "==" || comparison.text == "mt::same" || comparison.text == "mt::close";
  const std::optional<Difference> difference =
      is_long && is_by_parts
          ? first_difference(comparison.values[0], comparison.values[1], {comparison.tolerance})
          : std::nullopt;
  if (difference && !difference->path.empty()) {
    page.row("but", fmt::format("they differ first at {}: {} against {}", difference->path,
                                print_abridged(*difference->left, difference->right),
                                print_abridged(*difference->right, difference->left)));
  } else if (is_long) {
    page.row("but", fmt::format("{} is {} for", comparison.text, truth));
    page.row("  left", left);
    page.row("  right", right);
  } else if (comparison.text.rfind("mt::", 0) == 0 &&
             std::string_view(subject.relation->then) != "after == before") {
    page.row("but", fmt::format("{}({}, {}) is {}", comparison.text, left, right, truth));
  } else {
    page.row("but",
             fmt::format("{} {} {} is {}", left,
                         comparison.text == "mt::same" ? "==" : comparison.text, right, truth));
  }
}

void add_outcome(Page& page, const Subject& subject, const Counterexample& failure) {
  const Outcome& outcome = failure.outcome;
  if (outcome.kind == Outcome::Kind::violated) {
    if (outcome.cause != "expectation") add_condition(page, subject, failure);
    if (!outcome.detail.empty()) page.row("failed", outcome.detail);
  } else if (is_leak(failure)) {
    page.row("leaked", outcome.detail);
  } else if (outcome.cause == "mistake") {
    page.row("mistake", outcome.detail);
  } else {
    const char* const label =
        outcome.kind == Outcome::Kind::timed_out ? "timed out" : name_of(verdict_of(outcome));
    page.row(label, fmt::format("in {}: {}",
                                outcome.cause == "exit" ? "the program's exit, after the checks"
                                                        : phase_text(subject, outcome.phase),
                                outcome.detail));
  }
}

// A sanitizer says most at the start, and a crashing function at the end.
std::string abridged_output(const std::string& printed) {
  if (printed.size() <= most_printed) return printed;
  return fmt::format("{}\n...{} more bytes...\n{}", printed.substr(0, most_printed / 2),
                     printed.size() - most_printed,
                     printed.substr(printed.size() - most_printed / 2));
}

void add_counterexample(Page& page, const Subject& subject, const Counterexample& failure) {
  const Evidence& evidence = failure.evidence;
  add_steps(page, subject, failure);
  if (evidence.source.inputs || evidence.source.output)
    page.row("source", call_and_output(subject, evidence.source, &evidence.follow_up));
  add_texts_of_lines(page, evidence.source);
  if (evidence.follow_up.inputs || evidence.follow_up.output)
    page.row("follow-up", call_and_output(subject, evidence.follow_up, &evidence.source));
  add_texts_of_lines(page, evidence.follow_up);
  add_drawn(page, failure);
  for (const std::string& note : evidence.notes) page.row("note", note);
  add_outcome(page, subject, failure);
  if (!failure.printed.empty()) page.row("printed", abridged_output(failure.printed));
  if (failure.is_flaky) page.row("flaky", "the same case passed when it was run again");
  if (failure.shrinking_was_cut_short)
    page.row("hint",
             "shrinking ran out of time, so a smaller case may fail too. See --mt_shrink_time");
  for (const std::string& hint : failure_hints(subject, failure)) page.row("hint", hint);
  if (!failure.token.empty()) page.row("replay", replay_command(failure.token));
  const std::string test = regression_test(subject, failure);
  if (!test.empty()) page.row("test", test);
}

}  // namespace

std::string held_report(const Result& result) {
  const Tally& tally = result.search.tally;
  std::string text = fmt::format("{} held: {} check{}, {} discarded", result.subject->test(),
                                 tally.checks, tally.checks == 1 ? "" : "s", tally.discards);
  if (const std::string& name = result.search.fixed_object; !name.empty()) {
    text += fmt::format(
        "\n  `{0}` was the same in every check, as only its constructors build it: to test other "
        "states, add mt::input({0}, ...)",
        name);
  }
  if (tally.discards > 9 * tally.checks)
    text += "\n  nearly every case was discarded: " + harmless(main_discard_reason(result.search));
  return text;
}

std::string failure_report(const Result& result, bool colours) {
  constexpr std::array phrases{"held",      "is violated", "threw",   "crashed",
                               "timed out", "is vacuous",  "is flaky"};
  const Subject& subject = *result.subject;
  std::string place = fmt::format("{}:{}", subject.relation->file, subject.relation->line);
  if (subject.has(companion::checks_examples) && result.counterexample &&
      !result.counterexample->given_from.empty()) {
    place = result.counterexample->given_from;
  }
  Page page(colours);
  page.heading(shown_path(place), fmt::format("{} {}", subject.test(),
                                              phrases[static_cast<std::size_t>(result.verdict)]));
  if (result.counterexample) {
    add_counterexample(page, subject, *result.counterexample);
  } else {
    const Diagnosis diagnosis = vacuity_diagnosis(result);
    page.row("because", diagnosis.cause);
    page.row("hint", diagnosis.remedy);
  }
  return page.take();
}

std::string problem_report(const Problem& problem, const char* severity) {
  return fmt::format("{}:{}: {}: {}", shown_path(problem.file), problem.line, severity,
                     problem.message);
}

}  // namespace metamorph::detail
