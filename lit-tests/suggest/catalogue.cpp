// Each macro of the catalogue holds for a function that has its property, and is violated by the
// same function with a fault.
//
// RUN: %metamorph build %s -o %t -- -O0
// RUN: %t --mt_cases=2000
// RUN: env FAULTY=1 %exits 1 %t --mt_cases=2000 --mt_shrink_time=0 | FileCheck %s
// CHECK: [  PASSED  ] 0 tests.

#include <metamorph/annotations.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>
#include <string>
#include <vector>

using Shorts = std::vector<short>;

// What a faulty function mixes into its output.
long noise() {
  static const bool is_faulty = std::getenv("FAULTY") != nullptr;
  return is_faulty ? std::rand() % 1000 : 0;
}

Shorts sorted(Shorts values) {
  std::sort(values.begin(), values.end());
  return values;
}

MT_REVERSAL_FREE(xs)
MT_ROTATION_FREE(xs)
MT_DUPLICATE_FREE(xs)
MT_REPETITION_FREE(xs)
MT_SHIFT_FREE(xs)
MT_SCALE_FREE(xs)
MT_ABSORBS(xs, sorted)
MT_STEPS(inserting, 0, 1, mt::insert(xs, mt::any<short>()))
MT_NEVER_FALLS(appending, xs.push_back(1))
MT_NEVER_RISES(removing, mt::remove(xs))
long distinct(const Shorts& xs) { return std::set<short>(xs.begin(), xs.end()).size() + noise(); }

MT_SCALES(xs)
MT_ADDITIVE(xs, sum(mt_tail))
MT_IGNORES_LEADING(xs, 0)
MT_IGNORES_TRAILING(xs, 0)
MT_LINEAR(inserting, 1, item, short item = mt::any<short>(); mt::insert(xs, item))
long sum(const Shorts& xs) { return std::accumulate(xs.begin(), xs.end(), noise()); }

MT_INVOLUTION(xs)
MT_MIRRORS(xs)
MT_REARRANGES(xs)
MT_SELECTS(xs)
MT_SHIFTS(xs)
MT_WIDENS(inserting, xs.push_back(1))
Shorts backwards(Shorts xs) {
  if (noise() != 0) xs.push_back(static_cast<short>(noise()));
  return {xs.rbegin(), xs.rend()};
}

MT_COMMUTES_WITH(xs, sorted)
Shorts halved(Shorts xs) {
  for (short& x : xs) x = static_cast<short>(x / 2 + noise());
  return xs;
}

MT_ANTISYMMETRIC(a, b)
MT_DECREASING(b)
long difference(short a, short b) { return a - b + noise(); }

MT_PERIODIC(day, 7)
MT_UNCHANGED(fortnight, mt::add(day, 14))
long weekday(unsigned day) { return day % 7 + noise(); }

MT_CASE_FREE(text)
long length(const std::string& text) { return text.size() + noise(); }

MT_NEARLY_UNCHANGED(nudging, 1e-6, x += 1e-9)
MT_NEARLY_LINEAR(tripling, 3, -2, 1e-6, x *= 3)
double tenth_and_one(double x) { return x / 10 + 1 + noise(); }
