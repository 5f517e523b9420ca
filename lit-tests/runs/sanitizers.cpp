// A sanitizer's report is a verdict, also where the sanitizer would carry on or speak only at exit.
// RUN: %metamorph build %s -o %t -- -O0 -fsanitize=address,undefined
// RUN: %exits 1 %t --mt_cases=300 | FileCheck %s
#include <metamorph/annotations.h>

#include <climits>
#include <cstddef>

// CHECK:      source past_the_end("")
// CHECK-NEXT: crashed in the source call: a sanitizer's report: AddressSanitizer: heap-buffer-overflow
MT_BUFFER(data, size)
MT_RELATION(again, when())
char past_the_end(const char* data, std::size_t size) { return data[size]; }

// CHECK:      source overflows(2)
// CHECK-NEXT: crashed in the source call: a sanitizer's report: signed integer overflow
MT_RELATION(again, when())
int overflows(int n) { return INT_MAX - 1 + n; }

// CHECK:      source leaks(3) = 3
// CHECK:      leaked a sanitizer's report: AddressSanitizer: {{.*}} leaked
MT_INPUT(n, mt::pick(0, 9))
MT_RELATION(again, when())
int leaks(int n) {
  for (int i = 0; n >= 3 && i < 20; ++i) static_cast<void>(new int(i));
  return n;
}
