// Notes on values what it takes to write them as C++: their types, and how a class was constructed.
#include <map>
#include <unordered_map>
#include <utility>

#include "values/compare.h"
#include "values/value.h"

namespace metamorph::detail {
namespace {

constexpr std::size_t most_remembered = 4096;
// The objects inside an object bring their own constructions, which doubles its size at each level.
constexpr std::size_t most_parts = 10'000;

// Arguments, then the object that they made.
using Construction = std::vector<Value>;

// A constructor that throws leaves its entry here, under those of later ones.
std::vector<Construction> under_way;

// Of one class, by the hash of the object.
struct Constructions {
  std::unordered_map<std::uint64_t, Construction> by_result;
  Construction latest;
};
std::map<std::string, Constructions, std::less<>> remembered;

std::uint64_t hash_by_parts(const Value& value) { return hash_of(value, {false, true}); }

std::size_t parts_in(const std::vector<Value>& values) {
  std::size_t count = values.size();
  for (const Value& value : values) count += parts_in(value.items) + parts_in(value.construction);
  return count;
}

}  // namespace

void add_type(Value& value, std::string_view name, TypeFacts facts) {
  value.types.push_back({std::string(name), facts});
  const auto known = remembered.find(name);
  if (known == remembered.end()) return;
  const auto same = known->second.by_result.find(hash_by_parts(value));
  value.construction = same != known->second.by_result.end() ? same->second : known->second.latest;
}

void begin_construction() { under_way.emplace_back(); }

void add_constructor_argument(Shown argument) {
  if (!under_way.empty()) under_way.back().push_back(value_of(argument));
}

void end_construction(Shown object) {
  Construction construction = std::move(under_way.back());
  under_way.pop_back();
  Value& made = construction.emplace_back(value_of(object));
  made.construction.clear();
  if (parts_in(construction) > most_parts) return;
  Constructions& known = remembered[made.types.back().name];
  if (known.by_result.size() >= most_remembered) known.by_result.clear();
  known.latest = known.by_result[hash_by_parts(made)] = construction;
}

}  // namespace metamorph::detail
