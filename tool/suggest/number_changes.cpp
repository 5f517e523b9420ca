// Shifting, scaling and negating one, several or all arguments, or their fields.
#include <fmt/format.h>

#include "llvm/ADT/StringExtras.h"
#include "suggest/changes.h"

namespace metamorph::tool::suggest {
namespace {

using fmt::format;
using Kind = Change::Kind;
using Form = Shape::Kind;

// These keep the number of changes from growing with the square of a long signature.
constexpr std::size_t most_paired = 4, most_fields = 6, most_constants = 5;

/// A numeric parameter or field.
struct Target {
  const Input* input;
  const Shape* shape;
  std::string loop;  ///< Stands in front of the statement, for a field of every element.
  std::string place;

  bool is_whole() const { return shape == &input->shape; }
  std::string label() const { return is_whole() ? input->name : input->name + "_" + shape->field; }
};

/// Targets that change together.
struct Group {
  std::vector<Target> targets;

  template <class Test>
  bool any(Test test) const {
    return llvm::any_of(targets, [&](const Target& one) { return one.shape->any(test); });
  }
  bool has(Form form) const {
    return any([&](const Shape& part) { return part.is(form); });
  }

  /// `call` has {} where the target goes.
  Change change(Kind kind, const char* verb, const std::string& draw,
                const std::string& call) const {
    Change change{kind, verb, {}, ""};
    Words statements;
    if (!draw.empty()) statements.push_back(draw);
    for (const Target& target : targets) {
      change.name += "_" + target.label();
      change.parts.merge(target.is_whole()
                             ? parts_of(*target.input)
                             : std::set{target.input->name + "." + target.shape->field});
      statements.push_back(target.loop + format(fmt::runtime(call), target.place));
    }
    change.statements = llvm::join(statements, "; ");
    return change;
  }

  /// The catalogue's macros name one whole parameter.
  void offer(Change& change, const std::string& effect, const char* macro,
             const std::string& more = "") const {
    if (targets.size() == 1 && targets[0].is_whole())
      change.macros[effect] = format("{}({}{})", macro, targets[0].place, more);
  }
};

std::vector<Target> fields_of(const Subject& subject, const Input& input) {
  const bool is_range = input.shape.has_order();
  const Shape& record = is_range ? input.shape.parts[0] : input.shape;
  if (!record.is(Form::record)) return {};
  const std::string owner = is_range ? subject.variable("item") : input.name;
  std::vector<Target> fields;
  for (const Shape& field : record.parts)
    if (field.is_numeric() && fields.size() < most_fields)
      fields.push_back({&input, &field,
                        is_range ? format("for (auto& {} : {}) ", owner, input.name) : "",
                        owner + "." + field.field});
  return fields;
}

std::vector<Group> groups_of(const Subject& subject) {
  std::vector<Group> groups;
  Group all;
  std::map<std::string, Group> by_field, by_type;
  for (const Input& input : subject.inputs) {
    for (const Target& field : fields_of(subject, input)) {
      groups.push_back({{field}});
      by_field[field.shape->field].targets.push_back(field);
    }
    if (!input.shape.is_numeric()) continue;
    all.targets.push_back({&input, &input.shape, "", input.name});
    by_type[input.shape.type].targets.push_back(all.targets.back());
    groups.push_back({{all.targets.back()}});
  }
  for (const auto& [field, group] : by_field)
    if (group.targets.size() > 1) groups.push_back(group);
  const std::size_t count = all.targets.size();
  for (std::size_t i = 0; i < count && count > 2 && count <= most_paired; ++i)
    for (std::size_t j = i + 1; j < count; ++j)
      groups.push_back({{all.targets[i], all.targets[j]}});
  for (const auto& [type, group] : by_type)
    if (group.targets.size() > (count > most_paired ? 1 : 2) && group.targets.size() < count)
      groups.push_back(group);
  if (count > 1) groups.push_back(all);
  return groups;
}

Change shift(const Subject& subject, const Group& group) {
  const std::string k = subject.variable("k");
  const bool is_whole = group.has(Form::integer);
  Change change =
      group.change(Kind::shift, "shifting",
                   format(fmt::runtime(is_whole ? "int {} = mt::pick(-100, 100)"
                                                : "double {} = mt::pick(-100.0, 100.0)"),
                          k),
                   "mt::add({}, " + k + ")");
  change.rounds = group.has(Form::real);
  change.terms = {k};
  if (const Input& first = *group.targets[0].input; first.shape.can_grow())
    change.terms.push_back(format("{} * long({}.size())", k, first.name));
  group.offer(change, "same", "MT_SHIFT_FREE");
  group.offer(change, "1, " + k, "MT_SHIFTS");
  return change;
}

// A power of two scales a real without rounding it.
Change scale(const Subject& subject, const Group& group) {
  const std::string k = subject.variable("k");
  const bool has_reals = group.has(Form::real);
  Change change =
      group.change(Kind::scale, "scaling",
                   format("int {} = {}", k, has_reals ? "mt::one_of({2, 4, 8})" : "mt::pick(2, 5)"),
                   "mt::scale({}, " + k + ")");
  change.factors = {k, format("{0} * {0}", k), format("{0} * {0} * {0}", k)};
  if (subject.output.has(Form::real)) change.factors.push_back("1.0 / " + k);
  if (has_reals) return change;
  group.offer(change, "same", "MT_SCALE_FREE");
  group.offer(change, k + ", 0", "MT_SCALES");
  return change;
}

Change negate(const Group& group) {
  Change change = group.change(Kind::negate, "negating", "", "mt::negate({})");
  group.offer(change, "same", "MT_EVEN");
  group.offer(change, "-1, 0", "MT_ODD");
  return change;
}

Change grow(const Subject& subject, const Group& group) {
  const std::string first = subject.variable("first"), &x = group.targets[0].place;
  Change change = group.change(Kind::grow, "raising", format("auto {} = {}", first, x),
                               "mt::redraw({0}); mt::assume({0} > " + first + ")");
  group.offer(change, "never falls", "MT_MONOTONIC");
  group.offer(change, "never rises", "MT_DECREASING");
  return change;
}

// The constants that the function mentions, for a period or a base.
std::vector<std::pair<std::string, std::string>> steps_for(const Subject& subject,
                                                           const Shape& shape) {
  std::set<std::int64_t> whole;
  for (const std::int64_t constant : subject.constants)
    if (constant > 2 && constant <= 100'000 && whole.size() < most_constants)
      whole.insert(constant);
  whole.insert(shape.is(Form::real) ? 1 : 2);
  std::vector<std::pair<std::string, std::string>> steps;
  for (const std::int64_t step : whole) steps.emplace_back(format("{}", step), format("{}", step));
  if (shape.is(Form::integer)) return steps;
  steps.insert(steps.end(), {{"pi", "3.141592653589793"}, {"two_pi", "6.283185307179586"}});
  if (whole.count(360) == 0) steps.emplace_back("360", "360");
  return steps;
}

void add_scalar_changes(const Subject& subject, const Group& group, std::vector<Change>& changes) {
  const Target& target = group.targets[0];
  changes.push_back(grow(subject, group));
  if (!target.is_whole()) return;
  const std::string& x = target.place;
  for (const auto& [name, step] : steps_for(subject, *target.shape)) {
    changes.push_back(
        {Kind::step, format("adding_{}_to_{}", name, x), {x}, format("mt::add({}, {})", x, step)});
    changes.back().rounds = group.has(Form::real);
    group.offer(changes.back(), "same", "MT_PERIODIC", ", " + step);
  }
  changes.push_back({Kind::multiply, "doubling_" + x, {x}, format("mt::scale({}, 2)", x)});
  if (!target.shape->is(Form::integer)) return;
  if (llvm::is_contained(subject.constants, 10)) {
    changes.push_back({Kind::multiply, x + "_times_10", {x}, format("mt::scale({}, 10)", x)});
    const std::string k = subject.variable("k");
    changes.push_back(
        {Kind::multiply,
         "appending_digit_to_" + x,
         {x},
         format("int {1} = mt::pick(0, 9); mt::scale({0}, 10); mt::add({0}, {1})", x, k)});
    changes.back().terms = {k};
  }
  if (!target.shape->is_signed)
    changes.push_back({Kind::negate, "complementing_" + x, {x}, format("{0} = ~{0}", x)});
  for (const Input& other : subject.inputs)
    if (&other != target.input && other.shape.is(Form::integer) &&
        subject.inputs.size() <= most_paired)
      changes.push_back({Kind::combine,
                         format("adding_{}_to_{}", other.name, x),
                         {x},
                         format("mt::add({}, {})", x, other.name)});
}

}  // namespace

void add_number_changes(const Subject& subject, std::vector<Change>& changes) {
  for (const Group& group : groups_of(subject)) {
    changes.push_back(shift(subject, group));
    changes.push_back(scale(subject, group));
    if (!group.any([](const Shape& part) { return part.is_number() && !part.is_signed; }))
      changes.push_back(negate(group));
    const Target& first = group.targets[0];
    if (group.targets.size() == 1 && first.shape->is_number() && first.loop.empty())
      add_scalar_changes(subject, group, changes);
  }
}

}  // namespace metamorph::tool::suggest
