// Relations that would pass without testing anything, and a failure that does not recur.
// RUN: %metamorph build %s -o %t -- -O0
// RUN: %exits 1 %t --mt_time=0.1 --mt_cases=6000 | FileCheck %s
// RUN: %t --mt_cases=1 --gtest_filter='is_large.*' | FileCheck %s --check-prefix FEW
#include <metamorph/annotations.h>

#include <stdexcept>
#include <utility>
#include <vector>

// CHECK:      impossible.never_admitted is vacuous
// CHECK-NEXT: because no check was completed: {{.*}} the source missed the precondition `n < 3`
MT_INPUT(n, mt::pick(5, 9))
MT_PRECONDITION(n > 0)
MT_PRECONDITION(n < 3)
MT_RELATION(never_admitted, when(n += 1))
int impossible(int n) { return n; }

// CHECK:      first.never_changes is vacuous
// CHECK-NEXT: because `when` never changed the input
MT_INPUT(values, mt::vector<int>(1, 1))
MT_RELATION(never_changes, when(mt::permute(values)))
int first(const std::vector<int>& values) { return values[0]; }

// CHECK:      almost_one.within_tolerance is vacuous
// CHECK-NEXT: because the output was always 1.0
// CHECK:      almost_one.exactly held
MT_INPUT(x, mt::pick(0, 9))
MT_RELATION(within_tolerance, when(mt::negate(x)), then(mt::close(after, before, 1e-3)))
MT_RELATION(exactly, when(mt::negate(x)))
double almost_one(int x) { return 1 + 1e-9 * x * x; }

// A small number of cases is no reason to call it vacuous.
// FEW: is_large.even held
MT_RELATION(even, when(mt::negate(x)))
bool is_large(int x) { return x > 1000 || x < -1000; }

// CHECK:      rare.mostly_discarded held
// CHECK-NEXT: nearly every case was discarded: {{.*}} precondition `n % 97 == 41`
MT_PRECONDITION(n % 97 == 41)
MT_RELATION(mostly_discarded, when())
int rare(int n) { return n; }

// CHECK:      add.commutes is flaky
// CHECK-NEXT: source add({{.*}}) = {{[0-9]+}}
// CHECK-NEXT: follow-up add({{.*}}) = {{[0-9]+}}
// CHECK:      flaky the same case passed when it was run again
MT_RELATION(commutes, when(std::swap(a, b)))
unsigned add(unsigned a, unsigned b) {
  static int calls = 0;
  return a + b + (++calls == 41 ? 1 : 0);
}

// CHECK:      root.halves held
// CHECK:      root.negates threw
// CHECK-NEXT: source root(1) = 1
// CHECK-NEXT: follow-up root(-1)
// CHECK-NEXT: threw in the follow-up call: std::domain_error: negative (it accepted the source
MT_REJECTS(std::domain_error)
MT_RELATION(halves, when(n /= 2), then(after <= before))
MT_RELATION(negates, when(mt::negate(n)))
int root(int n) { return n < 0 ? throw std::domain_error("negative") : n; }

// CHECK:      halve.examples is violated
MT_EXAMPLE(call(3), returns(1.5))
int halve(int x) { return x / 2; }

// CHECK:      next.grows is violated
// CHECK:      hint `when` may have overflowed `x`
MT_RELATION(grows, when(x += 1), then(after > before))
long next(unsigned x) { return x + 1L; }

// CHECK:      Tally_total.grows held
// CHECK-NEXT: `self` was the same in every check
class Tally {
 public:
  void count() { ++total_; }
  MT_RELATION(grows, when(self.count()), then(after == before + 1))
  int total() const { return total_; }

 private:
  int total_ = 0;
};
