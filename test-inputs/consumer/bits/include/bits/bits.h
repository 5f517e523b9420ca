#pragma once
#include <metamorph/annotations.h>

namespace bits {

MT_RELATION(complement_counts_the_rest, when(word = ~word), then(after == 32 - before))
inline int count(unsigned word) {
  int ones = 0;
  for (; word != 0; word &= word - 1) ++ones;
  return ones;
}

}  // namespace bits
