// Each message names the parameter, what is in the way, and the attribute that solves it.
// RUN: %verify %s
#include <metamorph/annotations.h>

#include <functional>
#include <memory>
#include <vector>

#define AGAIN MT_RELATION(again, when())

// expected-error@+1 {{'misspelt' has no parameter named 'valeus'; did you mean 'values'?}}
MT_INPUT(valeus, 1) AGAIN int misspelt(int values);
// expected-error@+1 {{no parameter named 'count'; this declaration names 'a' and 'b'}}
MT_INPUT(count, 1) AGAIN int unknown(int a, int b);
// expected-error@+1 {{'n' already has an MT_INPUT}}
MT_INPUT(n, 1) MT_INPUT(n, 2) AGAIN int two_inputs(int n);
// expected-error@+1 {{'b' is not drawn yet; move this input below its mt::input}}
MT_INPUT(a, b + 1) MT_INPUT(b, 1) AGAIN int too_early(int a, int b);
// expected-error@+1 {{'n' is used in its own input}}
MT_INPUT(n, n % 10) AGAIN int from_itself(int n);

struct Opaque;
// expected-error@+1 {{cannot draw 'handle': 'Opaque' is an incomplete type; give it a value with mt::input(handle, ...)}}
AGAIN int incomplete(Opaque* handle);  // expected-note {{'handle' is declared here}}

struct Link {
  Link* next;
};
struct Line {
  std::unique_ptr<Link> link;
};
struct Order {
  std::vector<Line> lines;
};
// expected-error@+1 {{cannot draw 'order': in 'order.lines[0].link', 'Link' is a type whose field 'next' is a pointer; give it a value with mt::input(order, ...), or specialise metamorph::Generator<Link>}}
AGAIN int deep(const Order& order);

struct Slice {
  const char* data;
  int size;
};
// expected-error@+1 {{'Slice' is a type whose field 'data' is a pointer}}
AGAIN int sized_text(Slice slice);
union Word {
  int number;
  char letter;
};
// expected-error@+1 {{'Word' is a union}}
AGAIN int either(Word word);
// expected-error@+1 {{is a callback; give it a value with mt::input(visit, ...)}}
AGAIN int callback(std::function<int(int)> visit);
// expected-error@+1 {{is an iterator; give it a value with mt::buffer(at, ...)}}
AGAIN int iterator(std::vector<int>::const_iterator at);
// expected-error@+1 {{is a std::initializer_list}}
AGAIN int listed(std::initializer_list<int> items);

struct Shape {
  // expected-error@+1 {{cannot draw 'self': 'Shape' is an abstract class; give it a value with mt::input(self, ...)}}
  AGAIN virtual int area() const = 0;
};
struct Egg;
struct Hen {
  explicit Hen(const Egg&);
};
struct Egg {
  explicit Egg(const Hen&);
};
// expected-error@+1 {{'Hen' is a class without a public constructor whose arguments can be drawn}}
AGAIN int circular(Hen hen);
template <int Depth>
struct Endless {
  std::unique_ptr<Endless<Depth + 1>> next;
};
// expected-error@+1 {{past the limit of 200 levels of nesting}}
AGAIN int endless(const Endless<0>& value);

// expected-error@+1 {{'values' is a pointer, and 'count' looks like its length; join them with mt::buffer(values, count)}}
AGAIN int length_after(const int* values, int count);
// expected-error@+1 {{mt::buffer(x, n)}}
AGAIN int length_before(int n, double scale, const double* x);
// expected-error@+1 {{mt::buffer(text, arg2)}}
AGAIN int unnamed_length(const char* text, std::size_t);
// expected-error@+1 {{mt::buffer(first, last)}}
AGAIN int range(const int* first, const int* last);
// expected-error@+1 {{'bytes' is used as an array; give its length with mt::buffer(bytes, length)}}
AGAIN int indexed(const unsigned char* bytes) { return bytes[3]; }
// expected-error@+1 {{'out' looks like room for the function to write in}}
AGAIN void print(char* out, int value);
AGAIN int position_is_no_length(const char* text, std::size_t pos);

// expected-error@+1 {{a buffer starts with a pointer}}
MT_BUFFER(n, values) AGAIN int swapped(const int* values, int n);
// expected-error@+1 {{'scale' cannot be the length of 'values'}}
MT_BUFFER(values, scale) AGAIN int real_length(const int* values, double scale);
// expected-error@+1 {{there is no parameter named 'szie'; did you mean 'size'?}}
MT_BUFFER(values, szie) AGAIN int misspelt_length(const int* values, int size);
// expected-error@+1 {{'n' is part of the buffer 'values'; write 'values.size()'}}
MT_BUFFER(values, n) MT_PRECONDITION(n > 0) AGAIN int hidden_length(const int* values, int n);
// expected-error@+1 {{the length of 'values' depends on itself}}
MT_BUFFER(values, values.size()) AGAIN int own_length(const int* values);
MT_BUFFER(values, n) MT_RELATION(own_n, when(int n = 1), then(after + n > before))
int variable_named_like_the_length(const int* values, int n);
