#include "suggest/law.h"

#include <fmt/format.h>

namespace metamorph::tool::suggest {
namespace {

using fmt::format;
using Kind = Effect::Kind;

std::string key_of(const Effect& effect) {
  constexpr std::array<const char*, 8> keys{
      "same", "", "same elements", "steps", "never falls", "never rises", "widens", "narrows"};
  return effect.kind == Kind::linear ? effect.first + ", " + effect.second
                                     : keys[static_cast<std::size_t>(effect.kind)];
}

// The conditions that the follow-up meets if the source does, or nearly enough for a tolerance.
Mask kept_by_change(const Law& law, const Conditions& conditions) {
  using Step = Change::Kind;
  using Test = Condition::Kind;
  const Change& change = *law.change;
  const Mask sizes = conditions.of({Test::not_empty, Test::several, Test::ascii});
  const Mask bounds = conditions.of({Test::bounded});
  if (change.is_any({Step::permute, Step::reverse, Step::rotate, Step::recase, Step::duplicate,
                     Step::repeat}))
    return sizes | bounds | conditions.signs();
  if (change.is_any({Step::split}))
    return conditions.of({Test::not_empty, Test::ascii}) | bounds | conditions.signs();
  if (change.is_any({Step::scale, Step::multiply}))
    return sizes | conditions.signs() | (law.tolerance > 0 ? bounds : 0);
  if (change.is_any({Step::shift, Step::negate, Step::step}))
    return sizes | (law.tolerance > 0 ? bounds : 0);
  if (change.is_any({Step::grow}))
    return sizes | conditions.of({Test::not_negative, Test::positive});
  if (change.is_any({Step::insert, Step::pad})) return sizes;
  return change.is_any({Step::swap}) ? bounds : 0;
}

std::string guarded_statements(const Law& law, const Conditions& conditions) {
  if (law.guard == 0) return law.change->statements;
  std::string text =
      format("mt::assume({}); {}", conditions.text(law.guard), law.change->statements);
  if (const Mask again = law.guard & ~kept_by_change(law, conditions))
    text += format("; mt::assume({})", conditions.text(again));
  return text;
}

// `1e-6` reads better than `1e-06`.
std::string tolerance_text(double tolerance) {
  std::string text = format("{:.0e}", tolerance);
  if (const std::size_t zero = text.find("e-0"); zero != std::string::npos) text.erase(zero + 2, 1);
  return text;
}

std::string equation(const Law& law) {
  const Change& change = *law.change;
  const char* comparison = law.effect.kind == Kind::same_elements ? "same_elements"
                           : law.effect.kind == Kind::narrows     ? "subset"
                           : law.tolerance > 0                    ? "close"
                                                                  : "same";
  return format("mt::{}({}, {}{})", comparison, change.actual, change.expected,
                law.tolerance > 0 ? ", " + tolerance_text(law.tolerance) : "");
}

std::string general_form(const Law& law, const std::string& name, const std::string& statements) {
  const Effect& effect = law.effect;
  const std::string nearly = law.tolerance > 0 ? "NEARLY_" : "";
  const std::string rest =
      (law.tolerance > 0 ? tolerance_text(law.tolerance) + ", " : "") + statements;
  switch (effect.kind) {
    case Kind::same:
      return format("MT_{}UNCHANGED({}, {})", nearly, name, rest);
    case Kind::linear:
      return format("MT_{}LINEAR({}, {}, {}, {})", nearly, name, effect.first, effect.second, rest);
    case Kind::same_elements:
      return format("MT_REORDERS({}, {})", name, rest);
    case Kind::steps:
      return format("MT_STEPS({}, {}, {}, {})", name, effect.first, effect.second, rest);
    case Kind::never_falls:
      return format("MT_NEVER_FALLS({}, {})", name, rest);
    case Kind::never_rises:
      return format("MT_NEVER_RISES({}, {})", name, rest);
    case Kind::widens:
      return format("MT_WIDENS({}, {})", name, rest);
    case Kind::narrows:
      break;
  }
  return format("MT_NARROWS({}, {})", name, rest);
}

}  // namespace

std::string annotation_of(const Law& law, const Conditions& conditions, const std::string& name) {
  const Change& change = *law.change;
  const auto macro = change.macros.find(key_of(law.effect));
  if (macro != change.macros.end() && law.guard == 0 && law.tolerance == 0 && name.empty())
    return macro->second;
  const std::string& test = name.empty() ? change.name : name;
  if (change.statements.empty()) {
    const std::string unless =
        law.guard == 0 ? "" : format("!({}) || ", conditions.text(law.guard));
    return format("MT_RELATION({}, then({}{}))", test, unless, equation(law));
  }
  const std::string statements = guarded_statements(law, conditions);
  if (change.expected.empty()) return general_form(law, test, statements);
  return format("MT_RELATION({}, when({}), then({}))", test, statements, equation(law));
}

}  // namespace metamorph::tool::suggest
