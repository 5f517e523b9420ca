#include "llvm/ADT/STLExtras.h"

#include <iterator>
#include <map>
#include <tuple>

#include "report/results.h"

namespace metamorph::tool::report {
namespace {

using Place = std::tuple<std::string, std::uint64_t, std::string>;

// Failures come first, those with evidence before those without, then longer runs.
bool tells_more(const Relation& a, const Relation& b) {
  const auto rank = [](const Relation& run) {
    return std::tuple(run.held(), !run.counterexample, run.seeds.front().size(), run.seeds.front(),
                      ~run.checks, ~run.discarded, run.verdict, run.message);
  };
  return rank(a) < rank(b);
}

std::vector<SizeRange> summed(const std::vector<SizeRange>& ranges) {
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> counts;
  for (const SizeRange& range : ranges) counts[{range.from, range.to}] += range.count;
  std::vector<SizeRange> result;
  for (const auto& [bounds, count] : counts) result.push_back({bounds.first, bounds.second, count});
  return result;
}

Relation merge_runs(std::vector<Relation> runs) {
  llvm::sort(runs, tells_more);
  Relation merged = std::move(runs.front());
  for (const Relation& run : llvm::drop_begin(runs)) {
    // Runs with one seed try the same cases, which must not count twice.
    if (llvm::is_contained(merged.seeds, run.seeds.front())) continue;
    merged.seeds.push_back(run.seeds.front());
    merged.checks += run.checks;
    merged.discarded += run.discarded;
    llvm::append_range(merged.sizes, run.sizes);
    llvm::append_range(merged.outputs, run.outputs);
  }
  merged.sizes = summed(merged.sizes);
  return merged;
}

std::vector<Relation> merge_relations(std::vector<Results>& parts) {
  std::map<Place, std::vector<Relation>> runs;
  for (Results& part : parts)
    for (Relation& run : part.relations)
      runs[{run.file, run.line, run.test}].push_back(std::move(run));
  std::vector<Relation> failed, held;
  for (auto& entry : runs) {
    Relation merged = merge_runs(std::move(entry.second));
    (merged.held() ? held : failed).push_back(std::move(merged));
  }
  std::move(held.begin(), held.end(), std::back_inserter(failed));
  return failed;
}

void merge_into(Mutant& merged, const Mutant& other) {
  const auto rank = [](const Mutant& mutant) {
    return std::tuple(mutant.outcome != "violated", mutant.outcome == "survived", mutant.outcome);
  };
  if (rank(other) < rank(merged)) merged.outcome = other.outcome;
  llvm::append_range(merged.killed_by, other.killed_by);
  llvm::sort(merged.killed_by);
  merged.killed_by.erase(llvm::unique(merged.killed_by), merged.killed_by.end());
}

std::vector<Mutant> merge_mutants(const std::vector<Results>& parts) {
  using Change = std::pair<Place, std::string>;
  // One line can take the same change twice, so a mutant is also known by its turn in its file.
  std::map<std::pair<Change, int>, Mutant> mutants;
  for (const Results& part : parts) {
    std::map<Change, int> turns;
    for (const Mutant& mutant : part.mutants) {
      const Change change{{mutant.file, mutant.line, mutant.function}, mutant.change};
      merge_into(mutants.try_emplace({change, turns[change]++}, mutant).first->second, mutant);
    }
  }
  std::vector<Mutant> merged;
  for (auto& entry : mutants) merged.push_back(std::move(entry.second));
  return merged;
}

std::vector<Worth> merge_worths(const std::vector<Results>& parts) {
  std::map<std::string, bool> adds_something;
  for (const Results& part : parts)
    for (const Worth& worth : part.worths) adds_something[worth.test] |= !worth.adds_nothing;
  std::vector<Worth> merged;
  for (const auto& [test, adds] : adds_something) merged.push_back({test, !adds});
  return merged;
}

}  // namespace

Results merge(std::vector<Results> parts) {
  return {merge_relations(parts), merge_mutants(parts), merge_worths(parts)};
}

}  // namespace metamorph::tool::report
