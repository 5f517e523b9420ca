// Passes that make a case shorter by taking things out.
#include <algorithm>
#include <utility>

#include "shrink/shrinker.h"

namespace metamorph::detail {
namespace {

using Kind = Choice::Kind;
using Span = std::pair<std::size_t, std::size_t>;

// Passes that try each item with each number leave larger cases to the others.
constexpr std::size_t most_items_to_pair = 40;

Tape without(const Tape& tape, std::vector<Span> spans) {
  std::sort(spans.begin(), spans.end());
  Tape kept;
  kept.reserve(tape.size());
  std::size_t at = 0;
  for (const auto& [first, last] : spans) {
    if (first < at) continue;
    kept.insert(kept.end(), tape.begin() + static_cast<std::ptrdiff_t>(at),
                tape.begin() + static_cast<std::ptrdiff_t>(first));
    at = last;
  }
  kept.insert(kept.end(), tape.begin() + static_cast<std::ptrdiff_t>(at), tape.end());
  return kept;
}

// A sequence, and the later ones that must lose the same items to keep their meaning: its
// permutation, or a buffer that shares its length.
class Items {
 public:
  enum class Followers : std::uint8_t { tied, of_equal_length };

  Items(const Shrinker& shrinker, std::size_t sequence, Followers followers)
      : cuts_{shrinker.cuts(sequence)} {
    if (count() == 0) return;
    const auto may_follow = [&](const Choice& other) {
      const bool is_tied = other.low == count() && other.high == count();
      return other.kind >= Kind::sequence &&
             (is_tied || (followers == Followers::of_equal_length && other.low < count()));
    };
    for (const std::size_t other : shrinker.find(may_follow, shrinker.end(sequence))) {
      std::vector<std::size_t> cuts = shrinker.cuts(other);
      if (cuts.size() == count() + 1) cuts_.push_back(std::move(cuts));
    }
  }

  std::size_t count() const { return cuts_[0].size() - 1; }
  bool has_followers() const { return cuts_.size() > 1; }
  Span own(std::size_t first, std::size_t last) const { return {cuts_[0][first], cuts_[0][last]}; }
  std::vector<Span> spans(std::size_t first, std::size_t last) const {
    std::vector<Span> all;
    for (const auto& cuts : cuts_) all.emplace_back(cuts[first], cuts[last]);
    return all;
  }

 private:
  std::vector<std::vector<std::size_t>> cuts_;
};

bool is_sequence(const Shrinker& shrinker, std::size_t at) {
  return at < shrinker.size() && shrinker[at].kind == Kind::sequence;
}

// Tries each run of `run` items, from the last.
void delete_runs(Shrinker& shrinker, std::size_t sequence, std::size_t run,
                 Items::Followers followers) {
  Items items(shrinker, sequence, followers);
  if (followers == Items::Followers::of_equal_length && !items.has_followers()) return;
  std::optional<Span> failed;
  for (std::size_t last = items.count(); last > 0 && items.count() > shrinker[sequence].low;) {
    const std::size_t first =
        last -
        std::min({last, run, static_cast<std::size_t>(items.count() - shrinker[sequence].low)});
    const Span span = items.own(first, last);
    // In a long run of equal items, every deletion is the same one.
    const bool is_repeat =
        failed && failed->second - failed->first == span.second - span.first &&
        have_same_choices(shrinker.tape(), failed->first, span.first, span.second - span.first);
    failed = span;
    if (!is_repeat && shrinker.attempt(without(shrinker.tape(), items.spans(first, last)))) {
      if (!is_sequence(shrinker, sequence)) return;
      items = Items(shrinker, sequence, followers);
      failed.reset();
    }
    last = std::min(first, items.count());
  }
}

std::size_t spare_items(const Shrinker& shrinker, std::size_t at) {
  return is_sequence(shrinker, at) ? shrinker.cuts(at).size() - 1 - shrinker[at].low : 0;
}

// Brackets and the like go only together. In a long sequence, only neighbours are tried.
bool delete_pair(Shrinker& shrinker, std::size_t sequence) {
  if (spare_items(shrinker, sequence) < 2 || spare_items(shrinker, sequence) > most_items_to_pair)
    return false;
  const Items items(shrinker, sequence, Items::Followers::tied);
  const std::size_t widest = items.count() <= 14 ? items.count() : 2;
  for (std::size_t gap = 1; gap < widest; ++gap) {
    for (std::size_t first = 0; first + gap < items.count(); ++first) {
      std::vector<Span> spans = items.spans(first, first + 1);
      for (const Span& span : items.spans(first + gap, first + gap + 1)) spans.push_back(span);
      if (shrinker.attempt(without(shrinker.tape(), spans))) return true;
    }
  }
  return false;
}

bool is_positive_integer(const Choice& choice) {
  return choice.kind == Kind::integer && choice.integer() > choice.integers().low &&
         choice.integer() > 0;
}

// Each number that may be an index past the deleted item, and then each that may be a count.
bool delete_with_numbers(Shrinker& shrinker, const Items& items, std::size_t item, bool is_fixed) {
  const auto is_small = [&](const Choice& choice) {
    return is_positive_integer(choice) && choice.integer() <= Wide{items.count()} &&
           !choice.is_used_as(Choice::sort_key);
  };
  const std::vector<std::size_t> numbers = shrinker.find(is_small);
  const auto attempt = [&](const std::vector<std::size_t>& lowered) {
    Tape tape = shrinker.tape();
    for (const std::size_t at : lowered) tape[at].set(tape[at].integer() - 1);
    return !lowered.empty() && shrinker.attempt(without(tape, items.spans(item, item + 1)));
  };
  std::vector<std::size_t> indices;
  std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(indices),
               [&](std::size_t at) { return shrinker[at].integer() > Wide{item}; });
  if (attempt(indices)) return true;
  const Span whole = items.own(0, items.count());
  std::size_t tries = 0;
  for (const std::size_t at : numbers) {
    const bool is_outside = at < whole.first || (at >= whole.second && !is_fixed);
    if (is_outside && ++tries <= 4 && attempt({at})) return true;
  }
  return false;
}

}  // namespace

// Everything, then halves, down to eighths: cheap, and it leaves less for the other passes.
void delete_halves(Shrinker& shrinker) {
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) {
    for (std::size_t run = spare_items(shrinker, at); run > 0;) {
      delete_runs(shrinker, at, run, Items::Followers::tied);
      const std::size_t spare = spare_items(shrinker, at);
      run = std::min(run, spare) / 2;
      if (run * 8 < spare) break;
    }
  }
}

void delete_items(Shrinker& shrinker) {
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) {
    for (std::size_t run = spare_items(shrinker, at) / 8 + 1;
         run > 0 && spare_items(shrinker, at) > 0; run /= 2) {
      delete_runs(shrinker, at, run, Items::Followers::tied);
    }
  }
}

// For cases in which other choices depend on a sequence: its twin, its count, indices into it.
void delete_and_renumber(Shrinker& shrinker) {
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) {
    if (!is_sequence(shrinker, at)) continue;
    delete_runs(shrinker, at, 1, Items::Followers::of_equal_length);
    if (delete_pair(shrinker, at)) return;
    if (!is_sequence(shrinker, at)) continue;
    const Items items(shrinker, at, Items::Followers::tied);
    for (std::size_t item = 0; item < std::min(items.count(), most_items_to_pair); ++item) {
      if (delete_with_numbers(shrinker, items, item, shrinker[at].low == shrinker[at].high)) return;
    }
  }
}

// A generator that loops or recurses by itself leaves its draws side by side in one group.
void delete_draws(Shrinker& shrinker) {
  constexpr std::size_t longest_run = 6;
  for (std::size_t at = 0; at < shrinker.size(); at = shrinker.next(at)) {
    if (shrinker[at].kind != Kind::group) continue;
    std::vector<std::size_t> cuts = shrinker.cuts(at);
    // The first group's children are the parameters, which keep their places.
    if (cuts.size() < 4 || at == 0) continue;
    for (std::size_t run = std::min(longest_run, cuts.size() - 2); run > 0; --run) {
      for (std::size_t first = 0; first + run < cuts.size(); ++first) {
        Tape tape = without(shrinker.tape(), {{cuts[first], cuts[first + run]}});
        bool succeeded = shrinker.attempt(tape);
        // The loop's count is most likely the group's first draw.
        if (!succeeded && first > 0 && is_positive_integer(tape[cuts[0]])) {
          tape[cuts[0]].set(tape[cuts[0]].integer() - 1);
          succeeded = shrinker.attempt(tape);
        }
        if (!succeeded) continue;
        if (at >= shrinker.size() || shrinker[at].kind != Kind::group) return;
        cuts = shrinker.cuts(at);
        --first;
      }
    }
  }
}

}  // namespace metamorph::detail
