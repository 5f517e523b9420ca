// Shrinking is a series of small passes, each of which proposes edits to the best tape so far.
//
// Invariants:
// - The best tape is one that a failing check recorded, so its domains and lengths are true.
// - It is only ever replaced by a simpler one, so shrinking ends.
// - A success invalidates every index after the edit. A pass reads the tape afresh after one.
// - Nothing inside a frozen scope is edited.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <unordered_set>
#include <vector>

#include "choices/tape.h"

namespace metamorph::detail {

// Runs a tape. If that fails in the same way, gives the tape that the check recorded.
using Evaluate = std::function<std::optional<Tape>(const Tape&)>;

struct Shrunk {
  Tape tape;
  std::size_t evaluations;
  bool ran_out_of_time;
};

Shrunk shrink(Tape failing, const Evaluate& evaluate, const std::function<bool()>& is_out_of_time);

// What the passes work with.
class Shrinker {
 public:
  struct OutOfTime {};

  Shrinker(Tape failing, const Evaluate& evaluate, const std::function<bool()>& is_out_of_time);

  const Tape& tape() const { return tape_; }
  std::size_t size() const { return tape_.size(); }
  const Choice& operator[](std::size_t at) const { return tape_[at]; }
  std::size_t evaluations() const { return evaluations_; }
  std::size_t successes() const { return successes_; }

  // Whether the candidate became the best. Throws OutOfTime.
  bool attempt(const Tape& candidate);

  std::size_t end(std::size_t at) const { return ends_[at]; }
  // The next index in order, past the inside of a frozen scope.
  std::size_t next(std::size_t at) const {
    return at < size() && tape_[at].kind == Choice::Kind::frozen ? ends_[at] : at + 1;
  }
  // Where each child of a scope starts, and last where the scope closes.
  std::vector<std::size_t> cuts(std::size_t scope) const;
  // The indices in [first, last) of the choices that may be edited and satisfy `wanted`.
  std::vector<std::size_t> find(const std::function<bool(const Choice&)>& wanted,
                                std::size_t first = 0, std::size_t last = any_length) const;

 private:
  void adopt(Tape tape);

  const Evaluate& evaluate_;
  const std::function<bool()>& is_out_of_time_;
  Tape tape_;
  std::vector<std::size_t> ends_;
  std::unordered_set<std::uint64_t> tried_;
  std::size_t evaluations_ = 0, successes_ = 0;
};

inline bool is_open_to_lowering(const Choice& choice) {
  return choice.is_leaf() && !choice.is_simplest();
}
// The same edits would come of both.
bool have_same_choices(const Tape& tape, std::size_t a, std::size_t b, std::size_t count);

// deletion.cpp
void delete_halves(Shrinker& shrinker);
void delete_items(Shrinker& shrinker);
void delete_and_renumber(Shrinker& shrinker);
void delete_draws(Shrinker& shrinker);
// structure.cpp
void hoist_subtrees(Shrinker& shrinker);
void join_sequences(Shrinker& shrinker);
void sort_children(Shrinker& shrinker);
void spell_in_ascii(Shrinker& shrinker);
// lowering.cpp
void simplify_runs(Shrinker& shrinker);
void lower_to_units(Shrinker& shrinker);
void merge_large_numbers(Shrinker& shrinker);
void lower_each(Shrinker& shrinker);
void lower_equals(Shrinker& shrinker);
void lower_pairs(Shrinker& shrinker);
void lower_twins(Shrinker& shrinker);
void translate_all(Shrinker& shrinker);
void shift_amounts(Shrinker& shrinker);
void lower_past_gaps(Shrinker& shrinker);
// reals.cpp
void flatten_reals(Shrinker& shrinker);
void lower_reals(Shrinker& shrinker, const std::vector<std::size_t>& places);

// Finds a small distance below `distance` that `accepts`, which holds for `distance` and not for 0.
// It gives up at once if the distances just below do not hold.
void search_down(Wide distance, const std::function<bool(Wide)>& accepts);

}  // namespace metamorph::detail
