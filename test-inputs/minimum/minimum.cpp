#include "minimum.h"

#include <cstdlib>

#include "../common/planted.h"

namespace {

bool is_less(std::int64_t a, std::int64_t b) {
  if (planted("compares_magnitudes")) return std::abs(a) < std::abs(b);
  return a < b;
}

}  // namespace

int find_min(const std::vector<int>& values) {
  int least = values.front();
  std::size_t end = values.size();
  if (planted("starts_from_sentinel")) least = 9999;
  if (planted("skips_last")) --end;
  for (std::size_t i = 0; i < end; ++i)
    if (is_less(values[i], least)) least = values[i];
  return least;
}

std::int64_t sum(const std::vector<int>& terms) {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (planted("skips_negatives") && terms[i] < 0) continue;
    if (planted("drops_repeats") && i > 0 && terms[i] == terms[i - 1]) continue;
    if (planted("stops_at_zero") && terms[i] == 0) break;
    total += terms[i];
  }
  return total;
}
