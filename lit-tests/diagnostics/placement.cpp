// An annotation never slides on to the next function.
// RUN: %verify %s
#include <metamorph/annotations.h>

// expected-error@+1 {{mt::relation must stand on a function, and 'counter' is not one}}
[[mt::relation(r, when())]] int counter;
// expected-error@+1 {{MT_RELATION must stand on a function, and 'Shape' is not one}}
MT_RELATION(r, when()) struct Shape { int area(); };
// expected-error@+1 {{'geometry' is not one}}
MT_RELATION(r, when()) namespace geometry { int area(int n); }
// expected-error@+1 {{'twice' is not one}}
MT_RELATION(r, when()) auto twice = [](int n) { return 2 * n; };
// expected-error@+1 {{'n' is not one}}
int on_a_parameter([[mt::input(n, 1)]] int n);

// expected-error@+1 {{must stand in front of a function's declaration}}
int trailing(int n) MT_RELATION(r, when());
int next(int n);
// expected-error@+1 {{must stand in front of a function's declaration}}
void before_the_body() MT_RELATION(r, when()) {}
int next(int n);
// expected-error@+1 {{must stand in front of a function's declaration}}
int in_the_body(int n) { MT_RELATION(r, when()) return n; }
// expected-error@+1 {{must stand in front of a function's declaration}}
MT_RELATION(r, when()) extern "C" { int in_the_block(int n); }
// expected-error@+1 {{must stand in front of a function's declaration}}
struct Last { MT_RELATION(r, when()) };
int next(int n);

struct Uncallable {
  // expected-error@+1 {{it is a destructor}}
  MT_RELATION(r, when()) ~Uncallable();
  // expected-error@+1 {{it is deleted}}
  MT_RELATION(r, when()) int gone() = delete;
};
// expected-error@+1 {{it is declared with 'auto', and this source does not define it}}
MT_RELATION(r, when()) auto undefined(int n);
// expected-error@+2 {{unknown type name 'Unknown'}}
// expected-error@+1 {{cannot test 'broken': Clang could not compile its declaration}}
MT_RELATION(r, when()) int broken(Unknown n);

// expected-error@+1 {{it is the program's entry point}}
MT_RELATION(r, when()) int main() {
  struct Local {
    // expected-error@+1 {{it is local or part of a lambda}}
    [[mt::relation(r, when())]] int get() { return 0; }
  };
}

// expected-error@+1 {{must stand in front of a function's declaration}}
MT_RELATION(at_the_end, when())
