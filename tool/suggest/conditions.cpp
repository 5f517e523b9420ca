#include "suggest/conditions.h"

#include <fmt/format.h>

#include "llvm/ADT/StringExtras.h"
#include "suggest/ordering.h"

namespace metamorph::tool::suggest {
namespace {

using Kind = Condition::Kind;
using Form = Shape::Kind;

constexpr std::array<long, 5> bounds{10'000'000, 10'000, 1000, 100, 10};
constexpr std::size_t most_conditions = 64;

bool names_range(llvm::StringRef first, llvm::StringRef second) {
  constexpr std::array<std::pair<const char*, const char*>, 7> ends{{{"lo", "hi"},
                                                                     {"lower", "upper"},
                                                                     {"min", "max"},
                                                                     {"first", "last"},
                                                                     {"begin", "end"},
                                                                     {"start", "end"},
                                                                     {"from", "to"}}};
  return llvm::any_of(ends, [&](const auto& pair) {
    return first.contains_insensitive(pair.first) && second.contains_insensitive(pair.second);
  });
}

void add_signs(const Input& input, std::vector<Condition>& all) {
  const std::string& x = input.name;
  if (input.shape.is_number()) {
    all.push_back({Kind::not_zero, x + " != 0"});
    if (!input.shape.is_signed) return;
    all.push_back({Kind::not_negative, x + " >= 0"});
    all.push_back({Kind::positive, x + " > 0"});
  } else if (input.shape.any([](const Shape& part) { return part.is_number(); })) {
    all.push_back({Kind::not_negative, fmt::format("mt::at_least({}, 0)", x)});
    all.push_back({Kind::positive, fmt::format("mt::at_least({}, 1)", x)});
  }
}

void add_sizes(const Input& input, std::vector<Condition>& all) {
  const std::string& x = input.name;
  if (!input.shape.can_grow()) return;
  all.push_back({Kind::not_empty, fmt::format("!{}.empty()", x)});
  all.push_back({Kind::several, x + ".size() > 1"});
  all.push_back({Kind::brief, x + ".size() <= 6"});
  if (input.shape.is(Form::text)) all.push_back({Kind::ascii, fmt::format("mt::all_ascii({})", x)});
  if (input.shape.is(Form::list) && input.shape.parts[0].is_number() &&
      llvm::StringRef(x).contains_insensitive("sorted"))
    all.push_back({Kind::sorted, fmt::format("mt::ascending({})", x)});
}

void add_pair(const Input& a, const Input& b, std::vector<Condition>& all) {
  if (a.shape.is_number() && a.shape.type == b.shape.type && names_range(a.name, b.name))
    all.push_back({Kind::ordered, a.name + " <= " + b.name});
  if (a.shape.can_grow() && b.shape.can_grow() && &a < &b)
    all.push_back({Kind::same_size, fmt::format("{}.size() == {}.size()", a.name, b.name)});
  if (a.shape.can_grow() && b.shape.is(Form::integer))
    all.push_back({Kind::in_range, fmt::format("std::size_t({}) < {}.size()", b.name, a.name)});
}

// A class may hold numbers too.
bool may_hold_numbers(const Shape& shape) {
  return shape.any([](const Shape& part) { return part.is_number() || part.is(Form::other); });
}

}  // namespace

Conditions::Conditions(const Subject& subject) {
  for (const long bound : bounds) {
    Words parts;
    for (const Input& input : subject.inputs)
      if (may_hold_numbers(input.shape))
        parts.push_back(fmt::format("mt::bounded({}, {})", input.name, bound));
    if (!parts.empty()) all_.push_back({Kind::bounded, llvm::join(parts, " && "), bound});
  }
  for (const Input& input : subject.inputs) {
    add_sizes(input, all_);
    add_signs(input, all_);
  }
  for (const Input& a : subject.inputs)
    for (const Input& b : subject.inputs)
      if (&a != &b) add_pair(a, b, all_);
  if (all_.size() > most_conditions) all_.erase(all_.begin() + most_conditions, all_.end());
  sort_by(all_, [](const Condition& condition) { return condition.kind; });
}

Mask Conditions::of(std::initializer_list<Kind> kinds) const {
  Mask mask = 0;
  for (const auto& [index, condition] : llvm::enumerate(all_))
    if (llvm::is_contained(kinds, condition.kind)) mask |= Mask{1} << index;
  return mask;
}

Mask Conditions::bounded(long bound) const {
  const auto found = llvm::find_if(all_, [&](const Condition& one) { return one.bound == bound; });
  return found == all_.end() ? 0 : Mask{1} << (found - all_.begin());
}

Mask Conditions::signs() const { return of({Kind::not_zero, Kind::not_negative, Kind::positive}); }

std::vector<Mask> Conditions::each(Mask mask) const {
  std::vector<Mask> singles;
  for (std::size_t index = 0; index < all_.size(); ++index)
    if ((mask >> index & 1) != 0) singles.push_back(Mask{1} << index);
  return singles;
}

std::string Conditions::text(Mask mask) const {
  Words parts;
  for (const Mask one : each(mask)) {
    const Condition& condition = all_[llvm::countr_zero(one)];
    const std::string x = llvm::StringRef(condition.text).split(' ').first.str();
    const auto not_zero = llvm::find(parts, x + " != 0");
    if (condition.kind == Kind::not_negative && not_zero != parts.end()) {
      *not_zero = x + " > 0";
    } else {
      parts.push_back(condition.text);
    }
  }
  return llvm::join(parts, " && ");
}

}  // namespace metamorph::tool::suggest
