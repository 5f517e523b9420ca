// RUN: %verify -Wno-unknown-attributes %s
#include <metamorph/annotations.h>

// expected-error@+1 {{unknown attribute 'mt::relaton'; did you mean 'mt::relation'?}}
[[mt::relaton(r, when())]] int misspelt(int n);
// expected-error@+1 {{unknown attribute 'mt::oracle'; the attributes are 'relation', 'input'}}
[[using mt: oracle(n)]] int invented(int n);
// expected-error@+1 {{this attribute is spelt 'mt::input'}}
[[metamorph::input(n, 1)]] int long_scope(int n);
// expected-error@+1 {{this attribute is spelt 'mt::relation'}}
[[relation(r, when())]] int no_scope(int n);

// expected-error@+1 {{mt::relation is empty; write mt::relation(name, when(statements), then(condition))}}
[[mt::relation]] int bare(int n);
// expected-error@+1 {{MT_OUTPUT is empty; write MT_OUTPUT(expression)}}
MT_OUTPUT() int empty(int n);
// expected-error@+1 {{unmatched '{'}}
MT_RELATION(r, when(if (n) { ++n)) int unbalanced(int n);

// expected-error@+1 {{a relation starts with its name}}
MT_RELATION(when(++n)) int nameless(int n);
// expected-error@+1 {{relation 'r' checks nothing}}
MT_RELATION(r) int only_a_name(int n);
// expected-error@+1 {{unknown clause 'wen'; did you mean 'when'?}}
MT_RELATION(r, wen(++n)) int misspelt_clause(int n);
// expected-error@+1 {{unknown clause 'given'; the clauses are 'when', 'then', 'samples', 'cases' and 'timeout'}}
MT_RELATION(r, given(++n)) int invented_clause(int n);
// expected-error@+1 {{expected a clause}}
MT_RELATION(r, after == before) int bare_condition(int n);
// expected-error@+1 {{expected a clause}}
MT_RELATION(r, when(++n), ) int trailing_comma(int n);
// expected-error@+1 {{expected ',' after 'when(...)'}}
MT_RELATION(r, when(++n) then(after)) int no_comma(int n);
// expected-error@+1 {{'when' is given twice}}
MT_RELATION(r, when(++n), when(--n)) int twice(int n);
// expected-error@+1 {{'then' is empty}}
MT_RELATION(r, then()) int empty_then(int n);
// expected-error@+1 {{this clause is one expression, so it has no ';'}}
MT_RELATION(r, then(before > 0;)) int semicolon(int n);
// expected-error@+1 {{join conditions with '&&'}}
MT_PRECONDITION(n > 0, n != 9) int comma_operator(int n);
// expected-error@+1 {{'samples' must be above 0}}
MT_RELATION(r, when(), samples(0)) int no_samples(int n);

MT_RELATION(r, when(++n)) int named_twice(int n);  // expected-note {{the other one is here}}
// expected-error@+1 {{this function already has a relation named 'r'}}
MT_RELATION(r, when(--n)) int named_twice(int n);
// expected-error@+1 {{'examples' is the name of the test of this function's examples}}
MT_RELATION(examples, when()) MT_EXAMPLE(call(1), returns(1)) int reserved(int n);

// expected-error@+1 {{an example needs 'call'}}
MT_EXAMPLE(returns(1)) int no_call(int n);
// expected-error@+1 {{unknown clause 'return'; did you mean 'returns'?}}
MT_EXAMPLE(call(1), return(1)) int keyword(int n);
// expected-error@+1 {{expected a parameter's name, a comma and an expression}}
MT_INPUT(mt::pick(0, 9)) int no_parameter(int n);
// expected-error@+1 {{a function has one output}}
MT_OUTPUT(result) MT_OUTPUT(n) int two_outputs(int& n);
// expected-error@+1 {{expected a type on each side of a comma}}
MT_REJECTS(int, ) int no_type(int n);
// expected-error@+1 {{expected one header's name in quotes}}
MT_INCLUDE(helpers.h) int unquoted(int n);
// expected-error@+1 {{cannot find the header "absent.h"}}
MT_INCLUDE("absent.h") int missing_header(int n);

// expected-warning@+1 {{'untested' has no relation and no example with a result}}
MT_INPUT(n, 1) int untested(int n);
