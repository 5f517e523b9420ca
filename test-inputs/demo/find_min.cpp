#include <cstddef>
#include <vector>

// clang-format off
[[mt::input(values, mt::vector<int>(1, 64))]]
[[mt::relation(order_is_irrelevant, when(mt::permute(values)))]]
int find_min(const std::vector<int>& values) {
  int least = values[0];
  for (std::size_t i = 1; i < values.size() - 1; ++i) {
    if (values[i] < least) least = values[i];
  }
  return least;
}
// clang-format on
