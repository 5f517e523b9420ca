// The changes that suit any type: swapping, feeding back, and calling the file's other functions.
#include "suggest/changes.h"

#include <fmt/format.h>

#include "llvm/ADT/StringExtras.h"
#include "reader/words.h"
#include "suggest/ordering.h"

namespace metamorph::tool::suggest {
namespace {

using fmt::format;
using Kind = Change::Kind;

// Trying every pair of functions would take quadratic time, and related ones stand together.
constexpr int most_inverses = 6, most_compositions = 3;

bool is_same_type(const Shape& a, const Shape& b) { return !a.type.empty() && a.type == b.type; }

void add_swap(const Input& a, const Input& b, std::vector<Change>& changes) {
  std::set<std::string> parts = parts_of(a);
  parts.merge(parts_of(b));
  changes.push_back({Kind::swap,
                     format("swapping_{}_{}", a.name, b.name),
                     parts,
                     format("std::swap({}, {})", a.name, b.name),
                     {{"same", format("MT_COMMUTATIVE({}, {})", a.name, b.name)},
                      {"-1, 0", format("MT_ANTISYMMETRIC({}, {})", a.name, b.name)}}});
}

void add_feedback(const Subject& subject, const Input& input, std::vector<Change>& changes) {
  const std::string &x = input.name, before = subject.variable("before"),
                    after = subject.variable("after"), first = subject.variable("first");
  const std::string again = format("{} = {}", x, before);
  changes.push_back({Kind::feed_back,
                     "idempotent_" + x,
                     parts_of(input),
                     again,
                     {{"same", format("MT_IDEMPOTENT({})", x)}},
                     before,
                     after});
  const std::string back = format("auto {} = {}; {}", first, x, again);
  changes.push_back({Kind::feed_back,
                     "involution_" + x,
                     parts_of(input),
                     back,
                     {{"same", format("MT_INVOLUTION({})", x)}},
                     first,
                     after});
  for (const Input& other : subject.inputs)
    if (&other != &input && other.shape.is_number() && other.shape.is_signed)
      changes.push_back({Kind::feed_back,
                         format("negating_{}_restores_{}", other.name, x),
                         parts_of(input),
                         format("{}; mt::negate({})", back, other.name),
                         {},
                         first,
                         after});
}

// Whether the partner takes the subject's arguments, but the output in place of `input`.
bool may_invert(const Definition& partner, const Subject& subject, const Input& input) {
  const bool gives_it =
      is_same_type(partner.result, input.shape) ||
      (partner.result.is(Shape::Kind::integer) && input.shape.is(Shape::Kind::integer));
  return gives_it && partner.parameters.size() == subject.inputs.size() &&
         llvm::all_of(llvm::zip(partner.parameters, subject.inputs), [&](const auto& pair) {
           const auto& [taken, given] = pair;
           return is_same_type(taken, &given == &input ? subject.output : given.shape);
         });
}

std::string name_from(const Subject& subject, const Definition& partner) {
  const std::size_t scope = subject.name.rfind("::");
  llvm::StringRef name = partner.name;
  if (scope != std::string::npos) name.consume_front(subject.name.substr(0, scope + 2));
  return name.str();
}

void add_round_trips(const Subject& subject, const Input& input, std::vector<Change>& changes) {
  int count = 0;
  for (const Definition* partner : subject.partners) {
    if (!may_invert(*partner, subject, input) || ++count > most_inverses) continue;
    const std::string g = name_from(subject, *partner);
    Change& change = changes.emplace_back(
        Change{Kind::round_trip, format("round_trip_{}", input.name), parts_of(input), ""});
    if (subject.inputs.size() == 1)
      change.macros = {{"same", format("MT_ROUND_TRIP({}, {})", input.name, g)}};
    change.expected = input.name;
    change.actual = call_with(g, subject, input, subject.variable("before"));
  }
}

void add_compositions(const Subject& subject, const Input& input, std::vector<Change>& changes) {
  const std::string &x = input.name, before = subject.variable("before"),
                    after = subject.variable("after");
  int count = 0;
  for (const Definition* partner : subject.partners) {
    const bool fits = partner->parameters.size() == 1 &&
                      is_same_type(partner->parameters[0], input.shape) &&
                      is_same_type(partner->result, input.shape);
    if (!fits || ++count > most_compositions) continue;
    const std::string g = name_from(subject, *partner);
    const auto add = [&](const char* name, const char* macro, const std::string& expected) {
      Change change{Kind::compose,
                    format("{}_{}_{}", name, in_words(g), x),
                    parts_of(input),
                    format("{0} = {1}({0})", x, g),
                    {},
                    expected,
                    after};
      if (g == in_words(g)) change.macros = {{"same", format("{}({}, {})", macro, x, g)}};
      change.rounds = input.shape.has(Shape::Kind::real);
      change.partner = partner;
      changes.push_back(change);
    };
    add("absorbs", "MT_ABSORBS", before);
    if (is_same_type(subject.output, input.shape))
      add("commutes_with", "MT_COMMUTES_WITH", format("{}({})", g, before));
  }
}

}  // namespace

std::set<std::string> parts_of(const Input& input) {
  const Shape* shape = &input.shape;
  if (shape->has_order() && !shape->parts.empty()) shape = shape->parts.data();
  if (!shape->is(Shape::Kind::record) || shape->parts.empty()) return {input.name};
  std::set<std::string> parts;
  for (const Shape& field : shape->parts) parts.insert(input.name + "." + field.field);
  return parts;
}

std::string call_with(const std::string& name, const Subject& subject, const Input& replaced,
                      const std::string& argument) {
  Words arguments;
  for (const Input& input : subject.inputs)
    arguments.push_back(&input == &replaced ? argument : input.name);
  return format("{}({})", name, llvm::join(arguments, ", "));
}

std::vector<Change> changes_for(const Subject& subject) {
  std::vector<Change> changes;
  for (const Input& input : subject.inputs) {
    if (subject.inputs.size() > 1)
      changes.push_back({Kind::ignore, "ignores_" + input.name, parts_of(input),
                         format("mt::redraw({})", input.name)});
    for (const Input& other : subject.inputs)
      if (&input < &other && is_same_type(input.shape, other.shape))
        add_swap(input, other, changes);
    if (is_same_type(subject.output, input.shape)) add_feedback(subject, input, changes);
    add_round_trips(subject, input, changes);
    add_compositions(subject, input, changes);
  }
  add_number_changes(subject, changes);
  add_sequence_changes(subject, changes);
  sort_by(changes,
          [](const Change& change) { return std::pair(change.kind, change.parts.size()); });
  return changes;
}

}  // namespace metamorph::tool::suggest
