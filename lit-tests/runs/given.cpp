// Examples are chained, and a statistical relation tells a biased function from a fair one.
// RUN: %exits 1 %metamorph run %s --cases 300 -- -O1 | FileCheck %s
#include <metamorph/annotations.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

bool is_password(const std::string& text) {
  const std::string drow = "emases";
  return text.size() >= 6 && std::equal(drow.rbegin(), drow.rend(), text.begin());
}

// CHECK:      marks.one_more is violated
// CHECK-NEXT: given at {{.*}}given.cpp:[[@LINE+7]]
// CHECK-NEXT: known marks("sesame open") = 0
// CHECK-NEXT: step 1 marks("sesame open!") = 1
// CHECK-NEXT: step 2 marks("sesame open!!") = 2
// CHECK-NEXT: which fails, and shrinks to:
// CHECK-NEXT: source marks("sesame!!") = 2
// CHECK-NEXT: follow-up marks("sesame!!!") = 2
MT_EXAMPLE(call("sesame open"))
MT_RELATION(one_more, when(mt::assume(before >= 0); text += '!'), then(after == before + 1))
int marks(const std::string& text) {
  int count = 0;
  for (const char letter : text) count += letter == '!' && count < 2 ? 1 : 0;
  return is_password(text) ? count : -1;
}

// CHECK:      choose.fair held
// CHECK:      choose.biased is violated
// CHECK-NEXT: source choose({0, 1}, false) = {
MT_INPUT(items, mt::vector<int>(1, 4))
MT_INPUT(is_biased, false)
MT_RELATION(fair, when(mt::permute(items)), samples(1000), then(mt::same_distribution(after, before)))
MT_RELATION(biased, when(is_biased = true), samples(1000), then(mt::same_distribution(after, before)))
int choose(const std::vector<int>& items, bool is_biased) {
  static std::mt19937 engine;
  return items[engine() % (is_biased ? 1 : items.size())];
}
