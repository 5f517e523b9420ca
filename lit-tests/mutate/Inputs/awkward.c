/* C allows less than C++ in a conditional expression, and has no constexpr. */
#include <assert.h>
#include <metamorph/annotations.h>
#include <stdbool.h>
#include <stddef.h>

#define SIZE 4

struct counter {
  unsigned bits : 4;
  bool seen;
};

static bool is_odd(int n) { return n % 2 != 0; }

MT_BUFFER(values, count)
MT_RELATION(order, when(mt::permute(values)))
int count_odd(const int* values, size_t count) {
  static int offsets[SIZE] = {0, 1 + 1, SIZE};
  enum { extra = 2 * 3 };
  struct counter counter = {.bits = 0, .seen = false};
  int padding[SIZE + 1] = {[2] = 1};
  assert(count + 1 > count);
  if (!values) return 0;
  for (size_t i = 0; i < count; i++) {
    if (!is_odd(values[i])) continue;
    counter.bits += 1;
    counter.seen = true;
  }
  if (counter.seen && values) goto done;
  counter.bits = 0;
done:
  return (int)counter.bits + offsets[0] * extra + padding[0];
}
