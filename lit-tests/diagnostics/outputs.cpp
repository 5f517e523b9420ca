// An output that would miss something, or compare addresses, must be spelt out.
// RUN: %verify %s
#include <metamorph/annotations.h>

#include <utility>
#include <vector>

#define AGAIN MT_RELATION(again, when())

// expected-error@+1 {{'nothing' has no output}}
AGAIN void nothing(int n, std::vector<int>&& consumed);
// expected-error@+1 {{'parse' returns a value and may modify 'port'; say what to compare with mt::output, as in mt::output(std::make_tuple(result, port))}}
AGAIN bool parse(const char* text, long* port);
// expected-error@+1 {{'bounds' may modify 'low' and 'high'}}
AGAIN void bounds(int& low, int& high);
// expected-error@+1 {{'address' returns a pointer}}
AGAIN const int* address(const int& n);
// expected-error@+1 {{'position' returns an iterator}}
AGAIN std::vector<int>::const_iterator position(const std::vector<int>& values);
// expected-error@+1 {{cannot be compared: in 'result[0]', 'const int *' is a pointer}}
AGAIN std::pair<const int*, bool> inside_a_pair(const int& n);

struct Stack {
  std::vector<int> items;
  // expected-error@+1 {{'pop' may modify 'self' and 'top'}}
  AGAIN void pop(int& top);
  AGAIN int pop();
};

class Buffer {
  char* data_;
};
// expected-error@+1 {{'Buffer' is a type whose field 'data_' is a pointer, without operator==}}
AGAIN Buffer unreadable(int n);
MT_RELATION(own_condition, then(sizeof before > 0)) Buffer judged_by_the_user(int n);
