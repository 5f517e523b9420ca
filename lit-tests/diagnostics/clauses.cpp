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
