#include <metamorph/annotations.h>
#include <stddef.h>

MT_BUFFER(bytes, size)
MT_ORDER_FREE(bytes)
unsigned parity(const unsigned char* bytes, size_t size) {
  unsigned result = 0;
  for (size_t i = 0; i < size; ++i) result ^= bytes[i];
  return result;
}
