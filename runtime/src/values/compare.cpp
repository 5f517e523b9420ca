#include "values/compare.h"

#include <metamorph/detail/support.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace metamorph::detail {
namespace {

using Kind = Value::Kind;

bool is_unordered(const Value& value) {
  return value.kind == Kind::sequence &&
         (value.shape == Shape::unordered_list || value.shape == Shape::unordered_map);
}

std::uint64_t mix(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29;
}

bool alike_numbers(const Value& a, const Value& b, Slack slack, long double scale) {
  const bool are_integers = a.kind != Kind::real && b.kind != Kind::real;
  if (are_integers ? a.integer == b.integer : a.number() == b.number()) return true;
  if (std::abs(a.number() - b.number()) <= slack.absolute && slack.absolute > 0) return true;
  if (are_integers && slack.relative <= 0) return false;
  const bool has_float = a.width == sizeof(float) || b.width == sizeof(float);
  return within(a.number(), b.number(), {slack.relative, scale},
                has_float ? sizeof(float) : sizeof(double));
}

bool alike(const Value& a, const Value& b, Slack slack, long double scale) {
  if (a.is_number() && b.is_number()) return alike_numbers(a, b, slack, scale);
  if (a.kind != b.kind || a.integer != b.integer || a.items.size() != b.items.size()) return false;
  if (a.kind == Kind::text) return a.text == b.text;
  if (a.is_opaque()) return !a.text.empty() && a.text == b.text;
  if (is_unordered(a) && hash_of(a, {false, true}) == hash_of(b, {false, true})) return true;
  Near shared{slack.relative, 1};
  if (std::all_of(a.items.begin(), a.items.end(),
                  [](const Value& item) { return item.kind == Kind::real; })) {
    for (const Value& item : a.items) include_in_scale(shared, item.real);
  }
  return std::equal(a.items.begin(), a.items.end(), b.items.begin(),
                    [&](const Value& left, const Value& right) {
                      return alike(left, right, slack, shared.scale);
                    });
}

}  // namespace

bool within(long double a, long double b, Near mode, std::size_t width) {
  if (!std::isfinite(a) || !std::isfinite(b)) return a == b || (std::isnan(a) && std::isnan(b));
  const double tolerance = mode.tolerance >= 0      ? mode.tolerance
                           : width <= sizeof(float) ? 1e-5
                                                    : 1e-9;
  return std::abs(a - b) <= tolerance * std::max({mode.scale, std::abs(a), std::abs(b)});
}

bool known_alike(const Value& a, const Value& b, Slack slack) { return alike(a, b, slack, 1); }

std::optional<Difference> first_difference(const Value& a, const Value& b, Slack slack) {
  if (known_alike(a, b, slack)) return std::nullopt;
  const bool have_same_parts = a.kind == b.kind && a.integer == b.integer &&
                               a.items.size() == b.items.size() && !is_unordered(a);
  for (std::size_t i = 0; have_same_parts && i < a.items.size(); ++i) {
    std::optional<Difference> inner = first_difference(a.items[i], b.items[i], slack);
    if (!inner) continue;
    if (a.kind == Kind::record) inner->path.insert(0, "." + a.items[i].name);
    if (a.kind == Kind::sequence) inner->path.insert(0, "[" + std::to_string(i) + "]");
    return inner;
  }
  return Difference{"", &a, &b};
}

std::uint64_t hash_of(const Value& value, Hashing hashing) {
  if (value.has_own_equality && !hashing.by_parts) return 0;
  if (value.is_number() && hashing.loosely) return 0;
  if (value.kind == Kind::real)
    return std::isnan(value.real) ? 0 : std::hash<double>()(static_cast<double>(value.real));
  if (value.kind == Kind::text || (value.is_opaque() && hashing.by_parts)) {
    // What follows a NUL in a char array is not compared.
    const std::string_view text = value.text;
    return std::hash<std::string_view>()(hashing.by_parts ? text : text.substr(0, text.find('\0')));
  }
  std::uint64_t hash = mix(value.items.size() + 1, static_cast<std::uint64_t>(value.integer));
  for (const Value& item : value.items) {
    const std::uint64_t part = hash_of(item, hashing);
    hash = is_unordered(value) ? hash + mix(1, part) : mix(hash, part);
  }
  return hash;
}

}  // namespace metamorph::detail
