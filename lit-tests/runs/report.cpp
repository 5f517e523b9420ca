// The failure report, and the replay command that it prints.
// RUN: mkdir -p "%t dir" && %metamorph build %s -o "%t dir/tests" -- -O0
// RUN: cd %S && %exits 1 "%t dir/tests" --mt_json=%t.json --gtest_output=xml:%t.xml > %t.out
// RUN: FileCheck %s --input-file %t.out --match-full-lines
// RUN: not grep -P '\x1b' %t.out
// RUN: %python -c 'import json, sys, xml.dom.minidom as x; json.load(open(sys.argv[1])); x.parse(sys.argv[2])' %t.json %t.xml
// RUN: sed -n 's/^  replay  *//p' %t.out | head -1 > %t.command
// RUN: %exits 1 bash %t.command | FileCheck %s --check-prefix REPLAY
// RUN: %exits 2 "%t dir/tests" --mt_replay=1234 2>&1 | FileCheck %s --check-prefix DAMAGED
// RUN: script -qc "'%t dir/tests' --gtest_filter='find_min.*'" /dev/null | grep -P '\x1b\[1;31mfind_min'

// REPLAY: Running 1 test
// REPLAY: source find_min({0, 1}) = 0
// DAMAGED: error: --mt_replay: this token is damaged
#include <gtest/gtest.h>
#include <metamorph/annotations.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

// CHECK:      report.cpp:[[@LINE+7]]: find_min.order_is_irrelevant is violated
// CHECK-NEXT: source find_min({0, 1}) = 0
// CHECK-NEXT: follow-up find_min({1, 0}) = 1
// CHECK-NEXT: expected after == before
// CHECK-NEXT: but 1 == 0 is false
// CHECK-NEXT: replay '{{.*}} dir/tests' --mt_replay={{.+}}
MT_INPUT(values, mt::vector<int>(2, 64))
MT_RELATION(order_is_irrelevant, when(mt::permute(values)))
int find_min(const std::vector<int>& values) {
  return *std::min_element(values.begin(), values.end() - 1);
}

// CHECK:      source clamp(0) = 0
// CHECK-NEXT: follow-up clamp(101) = 100
// CHECK-NEXT: drawn k = 101
// CHECK-NEXT: note <\033[2J>
// CHECK-NEXT: expected after == before + k
// CHECK-NEXT: but 100 == 101 is false
// CHECK-NEXT: hint `when` may have taken `x` outside its mt::input{{.*}}
MT_INPUT(x, mt::pick(0, 0))
MT_RELATION(shifts, when(int k = mt::pick(0, 200); x += k; mt::note("<\033[2J>")),
            then(after == before + k))
int clamp(int x) { return std::min(x, 100); }

// CHECK: hint the two differ only by rounding. {{.*}}mt::close{{.*}}
MT_INPUT(terms, mt::vector(0, 9, [] { return mt::pick(0.0, 1.0); }))
MT_RELATION(exactly, when(mt::reverse(terms)))
double total(const std::vector<double>& terms) {
  return std::accumulate(terms.begin(), terms.end(), 0.0);
}

// CHECK:      source ramp(0) = {...696 more..., 696, 697, 698, 699, 0, 701, 702, 703, 704, ...295 more...}
// CHECK-NEXT: follow-up ramp(1) = {...696 more..., 696, 697, 698, 699, 1, 701, 702, 703, 704, ...295 more...}
// CHECK-NEXT: expected after == before
// CHECK-NEXT: but they differ first at [700]: 1 against 0
MT_RELATION(is_abridged, when(mark ^= 1))
std::vector<int> ramp(int mark) {
  std::vector<int> values(1000);
  std::iota(values.begin(), values.end(), 0);
  values[700] = mark;
  return values;
}

// CHECK:      source length("aaa") = 3
// CHECK:      failed {{.*}}report.cpp:[[@LINE+2]]: Expected: (size) < (3U), actual: 3 vs 3
bool expect_short(std::size_t size) {
  EXPECT_LT(size, 3U);
  return true;
}
MT_RELATION(helper_may_expect, then(expect_short(before)))
std::size_t length(const std::string& text) { return text.size(); }

// CHECK:      report.cpp:[[@LINE+4]]: tenths.examples is violated
// CHECK-NEXT: source tenths(4) = 0.4
// CHECK-NEXT: expected 0.5
MT_EXAMPLE(call(3), returns(0.3))
MT_EXAMPLE(call(4), returns(0.5))
double tenths(int count) { return count * 0.1; }
