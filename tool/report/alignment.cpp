#include "report/alignment.h"

#include "llvm/ADT/ArrayRef.h"

#include <algorithm>
#include <utility>

namespace metamorph::tool::report {
namespace {

using Pieces = llvm::ArrayRef<std::string>;
using Matches = std::vector<std::pair<std::size_t, std::size_t>>;

// The table below is quadratic. This keeps its cost within a fixed multiple of the input's size.
constexpr std::size_t longest_aligned = 2000;

Matches common_subsequence(Pieces left, Pieces right) {
  if (std::max(left.size(), right.size()) > longest_aligned) return {};
  // Holds the length of the longest common subsequence of the pieces from i and from j on.
  std::vector<unsigned short> table((left.size() + 1) * (right.size() + 1));
  const auto length = [&](std::size_t i, std::size_t j) -> unsigned short& {
    return table[i * (right.size() + 1) + j];
  };
  for (std::size_t i = left.size(); i-- > 0;)
    for (std::size_t j = right.size(); j-- > 0;)
      length(i, j) = left[i] == right[j] ? length(i + 1, j + 1) + 1
                                         : std::max(length(i + 1, j), length(i, j + 1));
  Matches matches;
  for (std::size_t i = 0, j = 0; i < left.size() && j < right.size();) {
    if (left[i] == right[j])
      matches.emplace_back(i++, j++);
    else
      ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
  }
  return matches;
}

template <class Iterator>
std::size_t common_length(Iterator a, Iterator a_end, Iterator b, Iterator b_end) {
  return std::mismatch(a, a_end, b, b_end).first - a;
}

}  // namespace

std::vector<Stretch> align(const std::vector<std::string>& left,
                           const std::vector<std::string>& right) {
  const std::size_t start = common_length(left.begin(), left.end(), right.begin(), right.end());
  const Pieces a = Pieces(left).drop_front(start), b = Pieces(right).drop_front(start);
  const std::size_t end = common_length(a.rbegin(), a.rend(), b.rbegin(), b.rend());

  std::vector<Stretch> stretches;
  std::size_t left_done = 0, right_done = 0;
  const auto match = [&](std::size_t i, std::size_t j, std::size_t size) {
    stretches.push_back({{left_done, i - left_done}, {right_done, j - right_done}});
    stretches.push_back({{i, size}, {j, size}});
    left_done = i + size;
    right_done = j + size;
  };
  match(0, 0, start);
  for (const auto& [i, j] : common_subsequence(a.drop_back(end), b.drop_back(end)))
    match(start + i, start + j, 1);
  match(left.size() - end, right.size() - end, end);
  return stretches;
}

}  // namespace metamorph::tool::report
