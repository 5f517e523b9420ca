#include "stats.h"

long sum(const std::vector<int>& values) {
  long total = 0;
  for (const int value : values) total += widen(value);
  return total;
}
