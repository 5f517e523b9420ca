#include "report/json_report.h"

#include <cmath>

#include "report/calls.h"
#include "report/hints.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

// Adds fields to an object, but none that is empty.
class Object {
 public:
  Object() { set_record(value_, ""); }

  Object& add(std::string_view name, Value field) {
    add_field(value_, name, std::move(field));
    return *this;
  }
  Object& count(std::string_view name, std::uint64_t number) {
    return add(name, integer_value(number));
  }
  Object& real(std::string_view name, double number) {
    return add(name, real_value(std::round(number * 1e6) / 1e6));
  }
  Object& text(std::string_view name, std::string_view text) {
    return text.empty() ? *this : add(name, text_value(harmless(text)));
  }
  Object& list(std::string_view name, std::vector<Value> items) {
    return items.empty() ? *this : add(name, list_value(std::move(items)));
  }

  Value take() { return std::move(value_); }

 private:
  Value value_;
};

Value call_json(const Subject& subject, const Call& call, const Call& other) {
  Object object;
  if (call.inputs) object.add("inputs", *call.inputs);
  if (call.output) object.add("output", *call.output);
  return object.text("call", call_text(*subject.function, call, &other)).take();
}

std::vector<Value> texts(const std::vector<std::string>& lines) {
  std::vector<Value> values;
  for (const std::string& line : lines) values.push_back(text_value(harmless(line)));
  return values;
}

Value counterexample_json(const Subject& subject, const Counterexample& failure) {
  const Evidence& evidence = failure.evidence;
  Object object;
  object.add("source", call_json(subject, evidence.source, evidence.follow_up));
  if (evidence.follow_up.inputs)
    object.add("follow_up", call_json(subject, evidence.follow_up, evidence.source));
  if (!evidence.variables.empty()) {
    Object drawn;
    for (const Value& variable : evidence.variables) drawn.add(variable.name, variable);
    object.add("drawn", drawn.take());
  }
  if (const std::optional<Event>& sides = evidence.comparison) {
    object.add("sides", Object()
                            .add("left", sides->values[0])
                            .text("operator", sides->text)
                            .add("right", sides->values[1])
                            .take());
  }
  std::vector<std::string> steps;
  for (const Call& step : failure.steps) steps.push_back(call_text(*subject.function, step));
  object.list("notes", texts(evidence.notes))
      .list("hints", texts(failure_hints(subject, failure)))
      .list("steps", texts(steps));
  object.text("given_at", shown_path(failure.given_from))
      .text("phase", phase_text(subject, failure.outcome.phase));
  object.text("detail", failure.outcome.detail)
      .text("printed", failure.printed)
      .text("replay", failure.token);
  if (!failure.token.empty()) object.text("command", replay_command(failure.token));
  return object.count("shrink_evaluations", failure.shrink_evaluations).take();
}

std::vector<Value> sizes_json(const Tally& tally) {
  std::vector<Value> buckets;
  for (std::size_t digits = 0; digits < tally.sizes.size(); ++digits) {
    const std::uint64_t end = std::uint64_t{1} << digits;
    if (tally.sizes[digits] > 0)
      buckets.push_back(Object()
                            .count("from", end / 2)
                            .count("to", end - 1)
                            .count("count", tally.sizes[digits])
                            .take());
  }
  return buckets;
}

}  // namespace

Value relation_json(const Result& result, const std::string& message) {
  const Subject& subject = *result.subject;
  const companion::Relation& relation = *subject.relation;
  const Tally& tally = result.search.tally;
  Object object;
  object.text("test", subject.test())
      .text("relation", relation.name)
      .text("function", subject.function->name);
  object.text("file", shown_path(relation.file))
      .count("line", static_cast<std::uint64_t>(relation.line));
  if (relation.when != nullptr) object.add("when", text_value(relation.when));
  object.text("then", relation.then != nullptr ? relation.then : "")
      .text("verdict", name_of(result.verdict));
  object.count("checks", tally.checks)
      .count("discarded", tally.discards)
      .real("seconds", result.seconds);
  if (result.counterexample)
    object.add("counterexample", counterexample_json(subject, *result.counterexample));
  object.text("message", message);

  std::vector<Value> problems, points;
  for (const Problem& problem : result.corpus_problems) {
    problems.push_back(Object()
                           .text("file", shown_path(problem.file))
                           .count("line", static_cast<std::uint64_t>(problem.line))
                           .text("message", problem.message)
                           .take());
  }
  for (const Event& finding : result.search.findings) {
    if (finding.kind == Event::Kind::point) points.push_back(list_value(finding.values));
  }
  if (tally.checks > 0)
    object.real("mean_size",
                static_cast<double>(tally.elements) / static_cast<double>(tally.checks));
  return object.list("corpus_errors", problems)
      .list("sizes", sizes_json(tally))
      .list("points", points)
      .take();
}

}  // namespace metamorph::detail
