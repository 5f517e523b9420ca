#include "driver/mutate/scores.h"

#include <numeric>

#include "llvm/ADT/StringMap.h"

namespace metamorph::tool {
namespace {

/// Gives up the weakest relations first, one at a time, so that all of those marked can go
/// together.
void mark_redundant(Scores& scores) {
  std::vector<std::size_t> catchers;
  std::vector<std::vector<std::size_t>> catches(scores.relations.size());
  for (const MutantResult& result : scores.mutants) {
    const std::vector<std::size_t> violated = relations_with(Fate::violated, result.fates);
    for (const std::size_t relation : violated) catches[relation].push_back(catchers.size());
    catchers.push_back(violated.size());
  }
  // Of two equals, the later one goes.
  std::vector<std::size_t> order(catches.size());
  std::iota(order.begin(), order.end(), 0);
  llvm::sort(order, [&](std::size_t a, std::size_t b) {
    return std::pair(catches[a].size(), b) < std::pair(catches[b].size(), a);
  });
  for (const std::size_t relation : order) {
    const auto is_shared = [&](std::size_t mutant) { return catchers[mutant] > 1; };
    if (!llvm::all_of(catches[relation], is_shared)) continue;
    scores.relations[relation].redundant = true;
    for (const std::size_t mutant : catches[relation]) --catchers[mutant];
  }
}

}  // namespace

double Tally::score() const {
  return mutants() == 0 ? 0 : 100 * static_cast<double>(caught()) / static_cast<double>(mutants());
}

std::vector<std::size_t> relations_with(Fate wanted, const Fates& fates) {
  std::vector<std::size_t> relations;
  for (const auto& [relation, fate] : fates) {
    if (fate == wanted) relations.push_back(relation);
  }
  return relations;
}

Scores score(std::vector<MutantResult> mutants, llvm::ArrayRef<Baseline> baselines) {
  Scores scores{std::move(mutants), {}, {}, {}};
  for (const Baseline& baseline : baselines) {
    scores.relations.push_back({baseline.test, baseline.full.relation});
  }
  llvm::StringMap<std::size_t> rows;
  for (const auto& [mutant, fates] : scores.mutants) {
    const auto [row, is_new] = rows.try_emplace(mutant->function, scores.functions.size());
    if (is_new) scores.functions.push_back({mutant->function, {}});
    scores.functions[row->second].tally.add(overall(fates));
    scores.total.add(overall(fates));
    for (const auto& [relation, fate] : fates) scores.relations[relation].tally.add(fate);
    if (const auto violated = relations_with(Fate::violated, fates); violated.size() == 1) {
      ++scores.relations[violated.front()].alone;
    }
  }
  mark_redundant(scores);
  return scores;
}

}  // namespace metamorph::tool
