// Passes that make numbers and characters simpler.
#include <algorithm>
#include <map>
#include <tuple>

#include "shrink/shrinker.h"

namespace metamorph::detail {
namespace {

using Kind = Choice::Kind;
using Places = std::vector<std::size_t>;

Wide offset_of(const Choice& choice) { return choice.integer() - choice.integers().simplest(); }
Wide sign_of(Wide number) { return number < 0 ? -1 : 1; }
Wide magnitude_of(Wide number) { return number * sign_of(number); }

int bit_length(Wide number) {
  int bits = 0;
  for (; number > 0; number >>= 1) ++bits;
  return bits;
}

bool is_key(const Choice& choice) { return choice.is_used_as(Choice::sort_key); }
bool is_number_to_lower(const Choice& choice) {
  return choice.kind == Kind::integer && !choice.is_simplest() && !is_key(choice);
}

bool attempt_values(Shrinker& shrinker, const std::vector<std::pair<std::size_t, Wide>>& values) {
  for (const auto& [at, value] : values) {
    if (at >= shrinker.size() || !shrinker[at].is_whole() || !shrinker[at].integers().admits(value))
      return false;
  }
  Tape tape = shrinker.tape();
  for (const auto& [at, value] : values) tape[at].set(value);
  return shrinker.attempt(tape);
}

bool attempt_value(Shrinker& shrinker, const Places& places, Wide value) {
  std::vector<std::pair<std::size_t, Wide>> values;
  for (const std::size_t at : places) values.emplace_back(at, value);
  return attempt_values(shrinker, values);
}

// Whether the choices are now among the three simplest values.
bool lower_to_unit(Shrinker& shrinker, const Places& places) {
  const Wide simplest = shrinker[places[0]].integers().simplest(),
             offset = offset_of(shrinker[places[0]]);
  for (const Wide unit : {0, 1, -1}) {
    if (unit == offset || attempt_value(shrinker, places, simplest + unit)) return true;
  }
  return false;
}

// Lowers integers or characters that are equal, keeping them so.
void lower_whole(Shrinker& shrinker, const Places& places) {
  const Wide simplest = shrinker[places[0]].integers().simplest();
  Wide offset = offset_of(shrinker[places[0]]);
  const auto move_to = [&](Wide candidate) {
    if (!attempt_value(shrinker, places, simplest + candidate)) return false;
    offset = candidate;
    return true;
  };
  if (lower_to_unit(shrinker, places)) return;
  if (offset < 0) move_to(-offset);
  const Wide sign = sign_of(offset);
  search_down(magnitude_of(offset), [&](Wide distance) { return move_to(sign * distance); });
  // The next simpler value is on the other side.
  move_to(offset < 0 ? -offset : 1 - offset);
}

void lower(Shrinker& shrinker, const Places& places) {
  if (places.back() >= shrinker.size() || !is_open_to_lowering(shrinker[places[0]])) return;
  shrinker[places[0]].is_whole() ? lower_whole(shrinker, places) : lower_reals(shrinker, places);
}

// All at once, or else each half.
void simplify_range(Shrinker& shrinker, const Places& places, std::size_t first, std::size_t last) {
  if (last - first < 2 || places[last - 1] >= shrinker.size()) return;
  const std::size_t size = shrinker.size();
  Tape tape = shrinker.tape();
  for (std::size_t i = first; i < last; ++i) tape[places[i]].simplify();
  if (shrinker.attempt(tape) || last - first < 8) return;
  tape = {};
  const std::size_t middle = first + (last - first) / 2;
  // The later half first, since a success may move what comes after it.
  simplify_range(shrinker, places, middle, last);
  if (shrinker.size() <= size) simplify_range(shrinker, places, first, middle);
}

// Calls `act` for numbers that are near each other on the tape, until the tape's shape changes.
template <class Act>
void for_pairs(Shrinker& shrinker, const Places& places, Act act) {
  constexpr std::size_t furthest = 4;
  const std::size_t size = shrinker.size();
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = i + 1; j < std::min(i + 1 + furthest, places.size()); ++j) {
      if (shrinker.size() != size) return;
      const Choice a = shrinker[places[i]], b = shrinker[places[j]];
      if (is_number_to_lower(a) && b.kind == Kind::integer) act(places[i], a, places[j], b);
    }
  }
}

// The choices that are not yet simplest, grouped by value.
std::vector<Places> equal_choices(const Shrinker& shrinker) {
  std::map<std::pair<Kind, std::uint64_t>, std::size_t> group_of;
  std::vector<Places> groups;
  for (const std::size_t at : shrinker.find(is_open_to_lowering)) {
    if (is_key(shrinker[at])) continue;
    const std::size_t group =
        group_of.try_emplace({shrinker[at].kind, shrinker[at].value}, groups.size()).first->second;
    groups.resize(std::max(groups.size(), group + 1));
    groups[group].push_back(at);
  }
  return groups;
}

void lower_past_gap(Shrinker& shrinker, const Places& places) {
  const Choice choice = shrinker[places[0]];
  const Wide distance = magnitude_of(offset_of(choice));
  const auto accepts = [&](Wide candidate) {
    return candidate > 0 && candidate < distance &&
           attempt_value(shrinker, places,
                         choice.integers().simplest() + sign_of(offset_of(choice)) * candidate);
  };
  const auto accepts_any = [&](std::initializer_list<Wide> candidates) {
    return std::any_of(candidates.begin(), candidates.end(), accepts);
  };
  // The first capital, digit and space, in the default alphabet.
  if (choice.kind == Kind::character) return void(accepts_any({26, 52, 62}));
  if (accepts_any({3, distance / 10, distance / 2,
                   distance - (Wide{1} << (bit_length(distance) - 1)), distance & (distance - 1)}))
    return;
  for (const Wide period : {3, 4, 5, 7, 60, 72, 256, 1000, 3600}) {
    if (!accepts(distance - period)) continue;
    const auto accepts_periods = [&](Wide count) {
      return accepts(distance % period + count * period);
    };
    if (!accepts_periods(0) && !accepts_periods(1))
      search_down(distance / period - 1, accepts_periods);
    return;
  }
}

// Keeps a sum while it moves an amount to the later number, which wraps as the sum might.
void shift_amount(Shrinker& shrinker, std::size_t from, std::size_t to) {
  const Choice a = shrinker[from], b = shrinker[to];
  if (a.low != b.low || a.high != b.high) return;
  const IntegerDomain domain = b.integers();
  const Wide sum = b.integer() + offset_of(a), values = domain.high - domain.low + 1;
  const Wide wrapped = domain.low + ((sum - domain.low) % values + values) % values;
  if (attempt_values(shrinker, {{from, domain.simplest()}, {to, wrapped}}) || domain.admits(sum))
    return;
  attempt_values(
      shrinker, {{from, a.integer() - (domain.clamp(sum) - b.integer())}, {to, domain.clamp(sum)}});
}

}  // namespace

void search_down(Wide distance, const std::function<bool(Wide)>& accepts) {
  Wide refused = 0;
  const auto probe = [&](Wide candidate) {
    if (candidate <= refused || candidate >= distance || !accepts(candidate)) return false;
    distance = candidate;
    return true;
  };
  const auto narrow = [&](Wide candidate) {
    if (candidate > refused && candidate < distance && !probe(candidate)) refused = candidate;
  };
  // Two less keeps the parity.
  if (!probe(2) && !probe(distance - 1) && !probe(distance - 2)) return;
  // The magnitude first, then the digits. Thresholds are often powers of two.
  while (bit_length(distance) - bit_length(refused) > 2)
    narrow(Wide{1} << (bit_length(distance) + bit_length(refused)) / 2);
  const Wide power = Wide{1} << (bit_length(distance) - 1);
  narrow(power);
  if (distance == power) narrow(power - 1);
  if (refused == power) narrow(power + 1);
  while (distance - refused > 1) narrow(refused + (distance - refused) / 2);
}

void simplify_runs(Shrinker& shrinker) {
  // A permutation whose keys are all equal is a reversal, which survives any later edit.
  const Places keys =
      shrinker.find([](const Choice& choice) { return is_key(choice) && !choice.is_simplest(); });
  Tape reversing = shrinker.tape();
  for (const std::size_t at : keys) reversing[at].simplify();
  shrinker.attempt(reversing);

  const Places places = shrinker.find(is_open_to_lowering);
  simplify_range(shrinker, places, 0, places.size());
}

void lower_to_units(Shrinker& shrinker) {
  for (const std::size_t at : shrinker.find(is_number_to_lower)) {
    if (at < shrinker.size() && is_number_to_lower(shrinker[at])) lower_to_unit(shrinker, {at});
  }
}

void lower_each(Shrinker& shrinker) {
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) lower(shrinker, {at});
}

void lower_equals(Shrinker& shrinker) {
  const std::size_t size = shrinker.size();
  for (const Places& places : equal_choices(shrinker)) {
    if (places.size() > 1 && shrinker.size() == size) lower(shrinker, places);
  }
}

// In two equal sequences, each choice of the first half has its twin in the second.
void lower_twins(Shrinker& shrinker) {
  const std::size_t size = shrinker.size();
  for (const Places& places : equal_choices(shrinker)) {
    const std::size_t half = places.size() % 2 == 0 ? places.size() / 2 : 0;
    for (std::size_t i = 0; half > 1 && i < half && shrinker.size() == size; ++i)
      lower(shrinker, {places[i], places[half + i]});
  }
}

// Where a fault needs two numbers near each other, lowering them in turn would take for ever.
void lower_pairs(Shrinker& shrinker) {
  for_pairs(shrinker, shrinker.find(is_number_to_lower),
            [&](std::size_t i, const Choice& a, std::size_t j, const Choice& b) {
              const Wide distance =
                  std::min(magnitude_of(offset_of(a)), magnitude_of(offset_of(b)));
              const auto accepts = [&](Wide left) {
                return attempt_values(
                    shrinker, {{i, a.integer() - sign_of(offset_of(a)) * (distance - left)},
                               {j, b.integer() - sign_of(offset_of(b)) * (distance - left)}});
              };
              if (distance > 2 && !accepts(0)) search_down(distance, accepts);
            });
}

// Before any search, since a sum that is gathered in one number needs only one.
void merge_large_numbers(Shrinker& shrinker) {
  constexpr Wide large = 16;
  const auto is_large = [](const Choice& choice) {
    return is_number_to_lower(choice) && magnitude_of(offset_of(choice)) > large;
  };
  const Places places = shrinker.find(is_large);
  for (std::size_t i = 0; i + 1 < places.size() && places[i + 1] < shrinker.size(); ++i) {
    if (is_large(shrinker[places[i]]) && shrinker[places[i + 1]].kind == Kind::integer)
      shift_amount(shrinker, places[i], places[i + 1]);
  }
}

// Where only the order of some numbers matters, the first of them can be 0.
void translate_all(Shrinker& shrinker) {
  const Places lowerable = shrinker.find(is_number_to_lower);
  if (lowerable.empty()) return;
  const Choice first = shrinker[lowerable[0]];
  const auto is_alike = [&](const Choice& choice) {
    return choice.is_used_as(Choice::number) && choice.low == first.low &&
           choice.high == first.high;
  };
  std::vector<std::pair<std::size_t, Wide>> values;
  for (const std::size_t at : shrinker.find(is_alike, lowerable[0]))
    values.emplace_back(at, shrinker[at].integer() - offset_of(first));
  attempt_values(shrinker, values);
}

void shift_amounts(Shrinker& shrinker) {
  const auto is_number = [](const Choice& choice) {
    return choice.kind == Kind::integer && !is_key(choice);
  };
  Places places = shrinker.find(is_number_to_lower);
  if (places.size() == 1) places = shrinker.find(is_number, places[0]);
  for_pairs(shrinker, places, [&](std::size_t i, const Choice& a, std::size_t j, const Choice& b) {
    const std::size_t before = shrinker.successes();
    shift_amount(shrinker, i, j);
    if (shrinker.successes() > before || a.low != b.low || a.high != b.high) return;
    // A part of the amount, then.
    search_down(magnitude_of(offset_of(a)), [&](Wide left) {
      const Wide moved = offset_of(a) - sign_of(offset_of(a)) * left;
      return attempt_values(shrinker, {{i, a.integer() - moved}, {j, b.integer() + moved}});
    });
  });
}

// For a fault that holds at scattered values, as with a remainder or a bit, where a search gives
// up.
void lower_past_gaps(Shrinker& shrinker) {
  const std::size_t before = shrinker.successes();
  for (const Places& equals : equal_choices(shrinker)) {
    if (!shrinker[equals[0]].is_whole()) continue;
    if (equals.size() > 1) lower_past_gap(shrinker, equals);
    for (std::size_t i = 0; i < equals.size() && shrinker.successes() == before; ++i)
      lower_past_gap(shrinker, {equals[i]});
    if (shrinker.successes() > before) return;
  }
}

}  // namespace metamorph::detail
