// Mistakes that would compile, and then check something else than was meant.
// RUN: %verify %s
#include <metamorph/annotations.h>

// expected-error@+1 {{without 'when' there is one call, and its output is 'before'}}
MT_RELATION(r, then(after > 0)) int one_call(int n);
// expected-error@+1 {{'after' is the follow-up's output, so only 'then' can see it}}
MT_RELATION(r, when(n = after)) int too_early(int n);
// expected-error@+1 {{this declares a new 'n', and leaves the parameter as it was}}
MT_RELATION(r, when(int n = 0)) int shadowed(int n);
// expected-error@+1 {{'before' is already a name in this relation}}
MT_RELATION(r, when(int before = n++)) int taken(int n);
// expected-error@+1 {{'when' cannot return}}
MT_RELATION(r, when(return n + 1)) int returned(int n);
// expected-error@+1 {{'then' assigns instead of comparing; did you mean '=='?}}
MT_RELATION(r, when(++n), then(after = before)) int assigned(int n);
// expected-error@+1 {{this example has 1 argument, but the call takes 'a' and 'b'}}
MT_EXAMPLE(call(1), returns(1)) int too_few(int a, int b);
// expected-error@+1 {{this example has 2 arguments, but the call takes 'values'}}
MT_BUFFER(values, n) MT_EXAMPLE(call({1, 2}, 2), returns(3)) int too_many(const int* values, int n);

MT_RELATION(r, then(after > before)) int parameters_of_those_names(int before, int after);

// expected-error@+1 {{this comparison does nothing}}
MT_RELATION(r, when(n == -n)) int compared(int n);
// expected-error@+1 {{mt::precondition or mt::assume}}
MT_RELATION(r, when(n > 0 && n < 9; ++n)) int restricted(int n);
// expected-error@+1 {{this is a value, not a condition}}
MT_RELATION(r, when(n *= 2), then(2 * before)) int value(int n);
// expected-error@+1 {{comparisons do not chain}}
MT_RELATION(r, then(0 <= before <= 100)) int chained(int n);
// expected-error@+1 {{comparisons do not chain}}
MT_PRECONDITION(n != 5 && 9 > n > 0) int chained_precondition(int n);
// expected-error@+1 {{for a range, write mt::pick(0, 100)}}
MT_INPUT(n, 0, 100) int range(int n);
// expected-error@+1 {{only mt::output sees 'result'; did you mean 'after'?}}
MT_RELATION(r, when(++n), then(result == before)) int result_for_after(int n);
// expected-error@+1 {{there is no 'mt::shuffle'; did you mean 'mt::permute'?}}
MT_RELATION(r, when(mt::shuffle(n))) int synonym(int n);

MT_RELATION(bits, when(Box<Box<int>> box; mt::any<int>()), then(after + 1 & 1))
MT_RELATION(templates, then(holds<Box<int>>(before) < n))
MT_RELATION(unary, then(*before))
int legal(int n);
