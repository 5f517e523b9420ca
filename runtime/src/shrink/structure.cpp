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

// Keeps a permuted copy as it was, after items `item` and `item + 1` of a sequence have been
// swapped.
bool swap_keys(const Shrinker& shrinker, Tape& tape, const std::vector<std::size_t>& cuts,
               std::size_t item) {
  const auto is_its_permutation = [&](const Choice& choice) {
    return choice.kind == Kind::permutation && choice.low + 1 == cuts.size();
  };
  const std::vector<std::size_t> found = shrinker.find(is_its_permutation, cuts.back());
  if (!found.empty()) std::swap(tape[found[0] + 1 + item], tape[found[0] + 2 + item]);
  return !found.empty();
}

// A record of the same type, or an item that some generator began with the same draw.
bool can_stand_for(const Shrinker& shrinker, std::size_t outer, std::size_t inner) {
  if (shrinker[outer].kind != shrinker[inner].kind) return false;
  if (shrinker[outer].kind == Kind::structure)
    return shrinker[outer].label != 0 && are_alike(shrinker[outer], shrinker[inner]);
  return shrinker[outer + 1].is_leaf() && start_alike(shrinker, outer + 1, inner + 1);
}

// A generator with a depth limit skips its "leaf or branch?" draw at the limit. Items that move up
// from there need that draw, and the simplest answer most likely asks for a leaf.
Tape with_first_draws(const Shrinker& shrinker, std::size_t outer, std::size_t inner) {
  Choice first = shrinker[outer + 1];
  first.simplify();
  Tape tape(shrinker.tape().data(), &shrinker[outer]);
  for (std::size_t at = inner; at < shrinker.end(inner); ++at) {
    tape.push_back(shrinker[at]);
    if (shrinker[at].kind == Kind::group && !start_alike(shrinker, outer + 1, at + 1))
      tape.push_back(first);
  }
  tape.insert(tape.end(), shrinker.tape().data() + shrinker.end(outer),
              shrinker.tape().data() + shrinker.size());
  return tape;
}

bool hoist_into(Shrinker& shrinker, std::size_t outer) {
  const Kind kind = shrinker[outer].kind;
  if (kind != Kind::structure && kind != Kind::group) return false;
  for (std::size_t inner = outer + 1; inner < shrinker.end(outer);) {
    if (!can_stand_for(shrinker, outer, inner)) {
      inner = shrinker.next(inner);
      continue;
    }
    if (shrinker.attempt(
            spliced(shrinker.tape(), outer, shrinker.end(outer), {{inner, shrinker.end(inner)}})) ||
        (kind == Kind::group && shrinker.attempt(with_first_draws(shrinker, outer, inner)))) {
      return true;
    }
    inner = shrinker.end(inner);
  }
  return false;
}

}  // namespace

// Puts a subtree of a recursive value in the place of one that contains it.
void hoist_subtrees(Shrinker& shrinker) {
  for (std::size_t at = 1; at < shrinker.size();) {
    if (!hoist_into(shrinker, at)) at = shrinker.next(at);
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
      if (!can_swap || !simpler(b, a)) continue;
      Tape swapped = spliced(shrinker.tape(), a.first, b.second, {b, a});
      if (shrinker.attempt(swapped)) return;
      if (swap_keys(shrinker, swapped, cuts, i) && shrinker.attempt(swapped)) return;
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
