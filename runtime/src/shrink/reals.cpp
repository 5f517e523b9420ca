// Reals shrink to whole numbers if they can, and otherwise to few decimals.
#include <cmath>

#include "shrink/shrinker.h"

namespace metamorph::detail {

// A fault of rounding hangs on all its numbers at once, but often recurs with ones and tenths.
void flatten_reals(Shrinker& shrinker) {
  const auto places = shrinker.find([](const Choice& choice) {
    return choice.kind == Choice::Kind::real && !choice.is_simplest();
  });
  for (const bool alternates : {false, true}) {
    Tape tape = shrinker.tape();
    double sign = 1;
    for (const std::size_t at : places) {
      Choice& real = tape[at];
      real.set(real.reals().round(
          std::copysign(decimal_places(real) == 0 ? 1 : 0.1, alternates ? sign : real.real())));
      sign = -sign;
    }
    if (places.size() < 2 || shrinker.attempt(tape)) return;
  }
}

void lower_reals(Shrinker& shrinker, const std::vector<std::size_t>& places) {
  Choice current = shrinker[places[0]];
  const RealDomain domain = current.reals();
  const auto move_to = [&](double number) {
    Choice candidate = current;
    candidate.set(domain.round(number));
    if (!domain.admits(candidate.real()) || !is_simpler(&candidate, 1, &current, 1)) return false;
    Tape tape = shrinker.tape();
    for (const std::size_t at : places) {
      if (at >= tape.size() || tape[at].kind != Choice::Kind::real) return false;
      tape[at].value = candidate.value;
    }
    if (!shrinker.attempt(tape)) return false;
    current = candidate;
    return true;
  };

  for (const double first : {domain.simplest(), 1.0, -1.0}) {
    if (move_to(first)) return;
  }
  if (!std::isfinite(current.real())) {
    const double most =
        domain.single ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
    if (!move_to(most) && !move_to(-most))
      return void(move_to(std::numeric_limits<double>::infinity()));
  }
  move_to(std::abs(current.real()));
  const double sign = std::copysign(1, current.real());

  // Too large for a search through every whole number.
  if (std::abs(current.real()) > 0x1p63) {
    const int digits = static_cast<int>(std::log10(std::abs(current.real())));
    const auto to_power = [&](Wide exponent) {
      return move_to(sign * std::pow(10.0, static_cast<int>(exponent)));
    };
    if (to_power(digits)) search_down(digits, to_power);
    if (std::abs(current.real()) > 0x1p63) return;
  }

  // Finds the coarsest decimal grid on which the fault remains, then the least point of that grid.
  constexpr int finest = 17;
  const int leading_zeros =
      std::max(0, -static_cast<int>(std::log10(std::abs(current.real()) + 1e-300)));
  for (int places_kept = 0;
       places_kept <= std::min(decimal_places(current), leading_zeros + finest); ++places_kept) {
    if (places_kept > 1 && places_kept < leading_zeros) places_kept = leading_zeros;
    const double grid = std::pow(10.0, places_kept), steps = std::abs(current.real()) * grid;
    const auto to_step = [&](Wide step) {
      return move_to(sign * static_cast<double>(step) / grid);
    };
    if (!(steps < 0x1p64)) return;
    const bool is_on_grid = decimal_places(current) <= places_kept;
    if (is_on_grid || (places_kept == 1 && (to_step(1) || to_step(5))) ||
        to_step(static_cast<Wide>(steps)) || to_step(static_cast<Wide>(steps) + 1)) {
      const auto distance = static_cast<Wide>(std::round(std::abs(current.real()) * grid));
      if (distance > 1 && !to_step(1)) search_down(distance, to_step);
      return;
    }
  }
}

}  // namespace metamorph::detail
