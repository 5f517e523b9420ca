// Passes that rearrange a case.
#include <algorithm>

#include "shrink/shrinker.h"

namespace metamorph::detail {
namespace {

using Kind = Choice::Kind;
using Part = std::pair<std::size_t, std::size_t>;

// The tape with [first, last) replaced by some parts of itself.
Tape spliced(const Tape& tape, std::size_t first, std::size_t last, std::vector<Part> parts) {
  parts.insert(parts.begin(), {0, first});
  parts.emplace_back(last, tape.size());
  Tape result;
  for (const auto& [from, to] : parts)
    result.insert(result.end(), tape.data() + from, tape.data() + to);
  return result;
}

bool are_alike(const Choice& a, const Choice& b) {
  return a.kind == b.kind && a.label == b.label && a.low == b.low && a.high == b.high;
}

// Items are all unlabelled groups, so they are told apart by what they start with.
bool start_alike(const Shrinker& shrinker, std::size_t a, std::size_t b) {
  if (!shrinker[a].opens())
    return shrinker[a].kind == shrinker[b].kind && shrinker[a].low == shrinker[b].low &&
           shrinker[a].high == shrinker[b].high;
  return are_alike(shrinker[a], shrinker[b]) &&
         (shrinker[a].kind != Kind::group || start_alike(shrinker, a + 1, b + 1));
}

}  // namespace

// Puts a subtree of a recursive value in the place of one that contains it.
void hoist_subtrees(Shrinker& shrinker) {
  for (std::size_t at = 1; at < shrinker.size(); at = shrinker.next(at)) {
    const auto is_subtree = [&] {
      return at < shrinker.size() &&
             (shrinker[at].kind == Kind::structure || shrinker[at].kind == Kind::group);
    };
    for (std::size_t inner = at + 1; is_subtree() && inner < shrinker.end(at);) {
      const bool is_alike =
          shrinker[at].kind == Kind::group
              ? shrinker[inner].kind == Kind::group && start_alike(shrinker, at + 1, inner + 1) &&
                    shrinker[inner + 1].kind != Kind::structure
              : are_alike(shrinker[at], shrinker[inner]) && shrinker[at].label != 0;
      if (!is_alike ||
          (shrinker[at + 1].kind == Kind::sequence && shrinker[at].kind == Kind::group)) {
        inner = shrinker.next(inner);
      } else if (shrinker.attempt(spliced(shrinker.tape(), at, shrinker.end(at),
                                          {{inner, shrinker.end(inner)}}))) {
        inner = at + 1;
      } else {
        inner = shrinker.end(inner);
      }
    }
    if (at >= shrinker.size()) return;
  }
}

// Moves all items of a sequence to the front of the next one like it, so that it can then be
// deleted.
void join_sequences(Shrinker& shrinker) {
  constexpr std::size_t furthest = 16;
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) {
    const Choice sequence = shrinker[at];
    if (sequence.kind != Kind::sequence || sequence.low > 0 || sequence.high < 2 ||
        shrinker[at + 1].kind == Kind::close)
      continue;
    const std::size_t close = shrinker.end(at) - 1;
    for (std::size_t other = close + 1; other < std::min(close + furthest, shrinker.size());
         other = shrinker.next(other)) {
      if (!are_alike(sequence, shrinker[other]) || !start_alike(shrinker, at + 1, other + 1))
        continue;
      shrinker.attempt(
          spliced(shrinker.tape(), at + 1, other + 1, {{close, other + 1}, {at + 1, close}}));
      break;
    }
    if (at >= shrinker.size()) return;
  }
}

// Puts the simpler of a scope's items, fields or parameters first.
void sort_children(Shrinker& shrinker) {
  constexpr std::size_t most_to_swap = 64;
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) {
    const Kind kind = shrinker[at].kind;
    if (kind != Kind::sequence && kind != Kind::structure && at != 0) continue;
    const std::vector<std::size_t> cuts = shrinker.cuts(at);
    std::vector<Part> parts;
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) parts.emplace_back(cuts[i], cuts[i + 1]);
    const Choice* const choices = shrinker.tape().data();
    const auto simpler = [&](Part a, Part b) {
      return is_simpler(choices + a.first, a.second - a.first, choices + b.first,
                        b.second - b.first);
    };
    if (std::is_sorted(parts.begin(), parts.end(), simpler)) continue;
    if (kind == Kind::sequence) {
      std::vector<Part> sorted = parts;
      std::sort(sorted.begin(), sorted.end(), simpler);
      if (shrinker.attempt(spliced(shrinker.tape(), cuts.front(), cuts.back(), sorted))) return;
    }
    for (std::size_t i = 0; i + 1 < std::min(parts.size(), most_to_swap); ++i) {
      const Part a = parts[i], b = parts[i + 1];
      const bool can_swap =
          kind == Kind::sequence || (shrinker[a.first].opens() && shrinker[b.first].opens() &&
                                     start_alike(shrinker, a.first + 1, b.first + 1));
      if (can_swap && simpler(b, a) &&
          shrinker.attempt(spliced(shrinker.tape(), a.first, b.second, {b, a})))
        return;
    }
  }
}

// Where only a text's size matters, a character of several bytes can become that many letters.
void spell_in_ascii(Shrinker& shrinker) {
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) {
    Choice letter = shrinker[at];
    if (letter.kind != Kind::character || letter.label == 1) continue;
    letter.simplify();
    Tape tape = shrinker.tape();
    tape[at] = letter;
    tape.insert(tape.begin() + static_cast<std::ptrdiff_t>(at), letter.label - 1, letter);
    if (shrinker.attempt(tape)) return;
  }
}

}  // namespace metamorph::detail
