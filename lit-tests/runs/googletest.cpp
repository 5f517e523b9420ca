// A test program is a GoogleTest program, and its cases depend on the seed alone.
// RUN: %metamorph build %s -o %t -- -O0
// RUN: %t --gtest_list_tests | FileCheck %s --check-prefix LIST
// RUN: env GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=1 %t --gtest_repeat=2 --mt_cases=7 --mt_json=%t.json | FileCheck %s --check-prefix SHARD
// RUN: FileCheck %s --check-prefix JSON --input-file %t.json
// RUN: env METAMORPH_CASES=500 %t | grep held > %t.first
// RUN: %t --mt_cases=500 | grep held | diff %t.first -
// RUN: %t --mt_cases=500 --mt_seed=2 | grep held | not diff %t.first -
// RUN: %t --mt_cases=500 --mt_seed=random > %t.random
// RUN: %t --mt_cases=500 $(sed -n 's/^Using //p' %t.random) | grep held | diff <(grep held %t.random) -
// RUN: %exits 2 %t --gtest_filter=twice 2>&1 | grep "the filter matches no test"
// RUN: %exits 2 %t --mt_case=5 2>&1 | FileCheck %s --check-prefix USAGE

// LIST:      twice.
// LIST-NEXT:   odd_x/0
// LIST-NEXT:   odd_x/1

// SHARD-NOT:     odd_x/0
// SHARD-COUNT-2: twice.odd_x/1 held: 7 checks

// JSON:      {"format": 1, "seed": 1, "relations": [
// JSON-NEXT: {"test": "twice.odd_x/1", "relation": "odd_x", {{.*}} "verdict": "held", "checks": 7, {{.*}}]}{{$}}

// USAGE: error: there is no flag --mt_case
#include <metamorph/annotations.h>

MT_PRECONDITION(x % 3 == 0)
MT_ODD(x)
long twice(int x) { return 2L * x; }

MT_ODD(x)
double twice(double x) { return 2 * x; }
