// What the reader makes of a relation's tokens decides whether a run is `vacuous`.
// RUN: rm -rf %t && %clangxx -fplugin=%plugin -fplugin-arg-metamorph-out=%t -I%include -fsyntax-only %s
// RUN: FileCheck %s < %t/f.mt.cpp
// RUN: grep -v '^#line' %t/g.mt.cpp | tr -s '\n ' ' ' | FileCheck %s --check-prefix=SIDES --implicit-check-not=show_sides
#include <metamorph/annotations.h>

#include <vector>

struct Box {
  int size() const;
  int pop();
  std::vector<int> items;
};
void shake(int times, Box& box);
void weigh(const Box& box);

#define MODIFIES(...) MT_RELATION(__VA_ARGS__, then(after))

// CHECK-COUNT-10: {"modifies_{{.*}}, mt_rt::modifies_input, 0, 0, 0}
MODIFIES(modifies_assigned, when(box.items.at(0) = 1))
MODIFIES(modifies_incremented, when(if (n > 0) ++n))
MODIFIES(modifies_transformed, when(int gone = mt::remove(box.items)))
MODIFIES(modifies_swapped, when(int k = 0; std::swap(k, n)))
MODIFIES(modifies_by_method, when(box.items.clear()))
MODIFIES(modifies_by_own_method, when(int top = box.pop()))
MODIFIES(modifies_by_function, when(shake(2, box)))
MODIFIES(modifies_by_algorithm, when(std::sort(box.items.begin(), box.items.end())))
MODIFIES(modifies_in_a_loop, when(for (int& item : box.items) item = 0))
MODIFIES(modifies_by_alias, when(auto& items = box.items; items = {}))
// CHECK-COUNT-7: {"reads_{{.*}}, 0, 0, 0, 0}
MODIFIES(reads_nothing, when())
MODIFIES(reads_in_assume, when(mt::assume(n > 0); mt::note(n)))
MODIFIES(reads_by_method, when(box.size(); auto size = box.items.size()))
MODIFIES(reads_by_function, when(weigh(box); Box other; shake(n, other)))
MODIFIES(reads_as_amount, when(int k = 0; mt::add(k, n)))
MODIFIES(reads_in_a_loop, when(for (const int& item : box.items) mt::assume(item)))
MODIFIES(reads_a_copy, when(auto copy = box; copy.pop()))
// CHECK: {"in_a_macro",{{.*}}, mt_rt::compares_outputs, 0
#define UNCHANGED (after == before)
MT_RELATION(in_a_macro, when(), then(UNCHANGED))
int f(const Box& box, int n);

// SIDES: show_sides( static_cast<long>(after), "<", std::max<long>(before, n));
MT_RELATION(one_comparison, when(), then(static_cast<long>(after) < std::max<long>(before, n)))
MT_RELATION(two_comparisons, when(), then(after < n && before > n))
MT_RELATION(conditional, when(), then(n ? after == 1 : before))
// SIDES: mt_rt::tolerate( 0.5);
// SIDES: show_sides(
MT_RELATION(tolerant, when(), then(std::abs(before - after) <= 0.5))
int g(int n);
