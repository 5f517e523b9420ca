#include "shrink/shrinker.h"

#include <array>

#include "choices/random.h"

namespace metamorph::detail {
namespace {

using Pass = void (*)(Shrinker&);

// These do most of the work, for few evaluations.
constexpr std::array<Pass, 10> routine_passes{
    delete_halves,  hoist_subtrees,      simplify_runs, delete_items, join_sequences,
    lower_to_units, merge_large_numbers, lower_each,    lower_equals, lower_pairs};
// These run only when the others are stuck, and only until one of them succeeds.
constexpr std::array<Pass, 9> rescue_passes{lower_twins,         sort_children, flatten_reals,
                                            translate_all,       shift_amounts, spell_in_ascii,
                                            delete_and_renumber, delete_draws,  lower_past_gaps};

std::uint64_t hash_of(const Tape& tape) {
  std::uint64_t hash = 0;
  for (const Choice& choice : tape) {
    hash = (hash ^ scramble(choice.value +
                            0x9E3779B97F4A7C15 * (static_cast<std::uint64_t>(choice.kind) + 1))) *
           0xBF58476D1CE4E5B9;
    hash ^= hash >> 32;
  }
  return hash;
}

bool run_round(Shrinker& shrinker) {
  const std::size_t before = shrinker.successes();
  for (const Pass pass : routine_passes) pass(shrinker);
  for (const Pass pass : rescue_passes) {
    if (shrinker.successes() == before) pass(shrinker);
  }
  return shrinker.successes() > before;
}

}  // namespace

Shrinker::Shrinker(Tape failing, const Evaluate& evaluate,
                   const std::function<bool()>& is_out_of_time)
    : evaluate_(evaluate), is_out_of_time_(is_out_of_time) {
  adopt(std::move(failing));
}

void Shrinker::adopt(Tape tape) {
  tape_ = std::move(tape);
  tried_.insert(hash_of(tape_));
  ends_.resize(tape_.size());
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < tape_.size(); ++at) {
    ends_[at] = at + 1;
    if (tape_[at].opens()) open.push_back(at);
    if (tape_[at].kind != Choice::Kind::close) continue;
    ends_[open.back()] = at + 1;
    open.pop_back();
  }
}

bool Shrinker::attempt(const Tape& candidate) {
  if (is_out_of_time_()) throw OutOfTime{};
  if (!tried_.insert(hash_of(candidate)).second) return false;
  ++evaluations_;
  std::optional<Tape> recorded = evaluate_(candidate);
  if (!recorded || !is_simpler(*recorded, tape_)) return false;
  adopt(std::move(*recorded));
  ++successes_;
  return true;
}

std::vector<std::size_t> Shrinker::cuts(std::size_t scope) const {
  std::vector<std::size_t> starts{scope + 1};
  while (tape_[starts.back()].kind != Choice::Kind::close) starts.push_back(ends_[starts.back()]);
  return starts;
}

std::vector<std::size_t> Shrinker::find(const std::function<bool(const Choice&)>& wanted,
                                        std::size_t first, std::size_t last) const {
  std::vector<std::size_t> found;
  for (std::size_t at = first; at < std::min(last, size()); at = next(at)) {
    if (wanted(tape_[at])) found.push_back(at);
  }
  return found;
}

bool have_same_choices(const Tape& tape, std::size_t a, std::size_t b, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    if (std::max(a, b) + i >= tape.size() || tape[a + i].kind != tape[b + i].kind ||
        tape[a + i].value != tape[b + i].value)
      return false;
  }
  return true;
}

Shrunk shrink(Tape failing, const Evaluate& evaluate, const std::function<bool()>& is_out_of_time) {
  Shrinker shrinker(std::move(failing), evaluate, is_out_of_time);
  try {
    while (run_round(shrinker)) {
    }
  } catch (const Shrinker::OutOfTime&) {
    return {shrinker.tape(), shrinker.evaluations(), true};
  }
  return {shrinker.tape(), shrinker.evaluations(), false};
}

}  // namespace metamorph::detail
