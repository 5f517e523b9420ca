// C that C++ would not accept, and C's types, functions and macros in clauses.
// REDEFINE: %{flags} = -- -O0
// RUN: %verdicts
#include <metamorph/annotations.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "Inputs/stack.h"

#define BASE 10
#define LIMIT (BASE * (byte)BASE)
typedef unsigned char byte;
enum { period = 7 };
typedef enum { private, public } access;

struct member {
  access class;
  struct {
    int16_t x, y;
  } at[2];
  union {
    float f, g;
  };
  unsigned flag : 1;
  bool template;
  const char* name;
};

// CHECK: is_open.keywords_as_names held
MT_RELATION(keywords_as_names, when(this.class = public; new = true), then(after))
static bool is_open(struct member this, bool new) { return this.class == public && new; }

#pragma pack(push, 1)
typedef struct {
  char kind;
  uint32_t size;
} header;
#pragma pack(pop)

// CHECK: make_header.packed_result held
MT_RELATION(packed_result, then(before.size == size && before.kind == 'h'))
header make_header(uint32_t size) { return (header){.size = size, .kind = 'h'}; }

static const int offsets[] = {0, period, 2 * period};

// `y1` is also a function of the C library, which the C++ side sees.
// CHECK: y1.names_of_the_source held
MT_INPUT(day, mt::pick(0, LIMIT))
MT_RELATION(names_of_the_source, when(day += offsets[1] + period), then(after == y1(day - period)))
static int y1(int day) { return day % period; }

// CHECK: smaller.commutative_a_b held
MT_COMMUTATIVE(a, b)
inline int smaller(int a, int b) { return a < b ? a : b; }

// CHECK: split.system_types held
MT_INPUT(n, mt::pick(0, LIMIT))
MT_RELATION(system_types, when(n += BASE), then(after.rem == before.rem && after.quot == abs(before.quot) + 1))
div_t split(int n) { return div(n, BASE); }

// CHECK: strlen.redeclared held
MT_RELATION(redeclared, when(mt::reverse(text)))
size_t strlen(const char* text);

struct stack {
  long total;
  struct stack* below;
};
stack* stack_new(void) { return calloc(1, sizeof(stack)); }
void stack_free(stack* s) { free(s); }

// CHECK: stack_push_all.handle_from_a_helper held
MT_INCLUDE("Inputs/stack_helpers.h")
MT_INPUT(s, new_stack())
MT_BUFFER(items, n)
MT_RELATION(handle_from_a_helper, when(mt::permute(items); items.push_back(clipped(LIMIT))))
long stack_push_all(stack* s, size_t n, const short items[n]) {
  while (n--) s->total += items[n];
  return s->total;
}

struct node {
  int key;
  struct node* next;
};

// CHECK: key_of.struct_with_a_pointer held
MT_INPUT(list, {mt::pick(0, 9), nullptr})
MT_RELATION(struct_with_a_pointer, when(++list.key), then(after == before + 1))
int key_of(const struct node* list) { return list->key; }

int main(void) { return 0; }
