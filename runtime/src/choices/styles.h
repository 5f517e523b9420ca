// Each case is drawn in one style. Many faults need several unusual values at once, which mixing
// everything in every case would almost never give.
#pragma once

#include <array>
#include <cstdint>

namespace metamorph::detail {

// What one draw aims for. Numbers, arrays and texts each read these in their own way.
enum class Aim : std::uint8_t {
  uniform,
  tiny,       // next to the simplest value; a run of one character
  small,      // a small alphabet
  scaled,     // every magnitude alike
  boundary,   // the domain's ends, powers of two; unusual characters
  constant,   // harvested from the function, or next to one
  exact,      // just as it was harvested
  repeat,     // an earlier value
  near,       // nearly an earlier value, or a part of one
  ascending,  // a step up from the last value
};

struct Style {
  enum class Length : std::uint8_t { spread, brief, extreme, echo };

  std::array<Aim, 8> aims;  // each draw takes one at random
  Length length = Length::spread;
  bool is_uniform = false;
  bool repeats_items = false;  // whole items and parameters are drawn from the same random bits
};

constexpr std::array<Aim, 8> only(Aim aim) { return {aim, aim, aim, aim, aim, aim, aim, aim}; }

inline constexpr std::array<Style, 16> styles = [] {
  using A = Aim;
  using Length = Style::Length;
  constexpr Style uniform{only(A::uniform), Length::spread, true};
  return std::array<Style, 16>{{
      {only(A::tiny)},
      {only(A::small)},
      uniform,
      {{A::constant, A::constant, A::constant, A::constant, A::constant, A::constant, A::small,
        A::tiny},
       Length::echo},
      uniform,
      {{A::boundary, A::boundary, A::boundary, A::boundary, A::tiny, A::tiny, A::small, A::uniform},
       Length::brief},
      uniform,
      {{A::repeat, A::repeat, A::repeat, A::near, A::near, A::near, A::uniform, A::scaled},
       Length::echo},
      {only(A::uniform), Length::extreme, true},
      {only(A::scaled)},
      {{A::exact, A::exact, A::exact, A::exact, A::exact, A::exact, A::constant, A::tiny},
       Length::echo},
      {{A::uniform, A::tiny, A::small, A::boundary, A::constant, A::constant, A::repeat, A::near}},
      {only(A::uniform), Length::brief, true},
      {only(A::ascending)},
      uniform,
      {{A::uniform, A::uniform, A::uniform, A::uniform, A::small, A::small, A::small, A::small},
       Length::spread,
       false,
       true},
  }};
}();

// Long stretches of one style keep the processor's branch predictions right. The first cases, which
// may be all that a slow function gets, change style each time.
inline const Style& style_of(std::uint64_t index) {
  return styles[(index < 1024 ? index : index / 64) % styles.size()];
}

}  // namespace metamorph::detail
