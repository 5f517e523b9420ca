// If both samples come from one distribution, then given all the values, which of them fell to the
// left is a draw without replacement. For any set of values, Hoeffding's bound limits how far the
// left's part of it can stray. The sets tried are each category and, for numbers, each half-line
// and some runs of neighbours. The risk is shared among them, so the bound holds for any sample
// size.
#include "values/distribution.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "values/bags.h"
#include "values/value.h"

namespace metamorph::detail {

double distribution_risk = searching_risk;

namespace {

using Counts = std::array<std::size_t, 2>;

// Kullback and Leibler's divergence between two coins.
double divergence(double seen, double expected) {
  const auto term = [](double p, double q) { return p <= 0 ? 0 : p * std::log(p / q); };
  return term(seen, expected) + term(1 - seen, 1 - expected);
}

// Minus the logarithm of a bound on the chance of a split this uneven. The set and the left sample
// can each be read as the draw, so the better of the two bounds holds.
double surprise(Counts set, Counts all) {
  const auto size = static_cast<double>(set[0] + set[1]);
  const auto total = static_cast<double>(all[0] + all[1]);
  if (size == 0 || size == total) return 0;
  const auto left = static_cast<double>(all[0]);
  const auto hits = static_cast<double>(set[0]);
  return std::max(size * divergence(hits / size, left / total),
                  left * divergence(hits / left, size / total));
}

// In ascending order, or empty if the classes are not numbers. NaN is only a category.
std::vector<Counts> in_numeric_order(const std::vector<EqualClass>& classes,
                                     const Bag& operations) {
  std::vector<std::pair<long double, Counts>> numbers;
  for (const EqualClass& equals : classes) {
    const Value value = value_of({equals.example, operations.describe});
    if (!value.is_number()) return {};
    if (!std::isnan(value.number())) numbers.emplace_back(value.number(), equals.counts);
  }
  std::sort(numbers.begin(), numbers.end());
  std::vector<Counts> counts;
  for (const auto& number : numbers) counts.push_back(number.second);
  return counts;
}

void add_ranges(std::vector<Counts>& sets, const std::vector<Counts>& ordered) {
  std::vector<Counts> below{{0, 0}};
  for (const Counts& counts : ordered)
    below.push_back({below.back()[0] + counts[0], below.back()[1] + counts[1]});
  const auto add = [&](std::size_t first, std::size_t last) {
    sets.push_back({below[last][0] - below[first][0], below[last][1] - below[first][1]});
  };
  const std::size_t size = ordered.size();
  for (std::size_t cut = 1; cut < size; ++cut) {
    add(0, cut);
    add(cut, size);
  }
  // These see a change of spread, which moves no half-line far.
  const std::size_t step = size / 16 + 1;
  for (std::size_t first = step; first < size; first += step) {
    for (std::size_t last = first + step; last < size; last += step) add(first, last);
  }
}

}  // namespace

bool could_share_distribution(const Bag& left, const Bag& right) {
  if (left.size == 0 || right.size == 0) return left.size == right.size;
  const std::vector<EqualClass> classes = classify(left, right);
  std::vector<Counts> sets;
  for (const EqualClass& equals : classes) sets.push_back(equals.counts);
  add_ranges(sets, in_numeric_order(classes, left));
  const double limit = std::log(2 * static_cast<double>(sets.size()) / distribution_risk);
  return std::all_of(sets.begin(), sets.end(),
                     [&](Counts set) { return surprise(set, {left.size, right.size}) < limit; });
}

}  // namespace metamorph::detail
