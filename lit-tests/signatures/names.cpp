// The user's names and macros, and every place where an annotation can stand.
// RUN: %verdicts
#include <metamorph/annotations.h>

#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

// CHECK: mix.names_like_ours held
MT_INPUT(mt_in, mt::pick(0, 9))
MT_PRECONDITION(mt_check != 0)
MT_OUTPUT(mt_result + result + mt_function)
MT_RELATION(names_like_ours, when(std::swap(mt, std); int mt_call = 0), then(after == before + mt_call))
long mix(short mt_in, short mt_check, short mt, short std, short result, short mt_function) {
  return mt_in + mt_check + mt + std + result + mt_function;
}

// CHECK: minus.each_declaration_has_its_names held
MT_INPUT(a, mt::pick(10, 20))
int minus(int a, int b);
MT_INPUT(a, mt::pick(0, b))
MT_PRECONDITION(b >= a)
MT_RELATION(each_declaration_has_its_names, when(++b), then(after == before + 1 && before >= 0))
int minus(int b, int a) { return b - a; }

#define STEP 2
// CHECK: parity.macro_as_it_was held
MT_RELATION(macro_as_it_was, when(value += STEP))
unsigned parity(unsigned value) { return value % 2; }
#undef STEP
#define STEP 1

#define SWAPPED(a, b) when(std::swap(a, b))
#define NAMED(suffix) made_##suffix
#define SYMMETRIC(a, b) [[mt::relation(attribute_in_a_macro, when(std::swap(a, b)))]]
// CHECK: both.made_by_macros held
// CHECK: both.attribute_in_a_macro held
// CHECK: both.in_a_list violated
MT_RELATION(NAMED(by_macros), SWAPPED(x, y))
SYMMETRIC(x, y)
[[nodiscard]] [[using mt: precondition(x != y), relation(in_a_list, when(x = ~x))]]
int both(int x, int y) { return x & y; }

#define DEFINE(name, op)                              \
  MT_COMMUTATIVE(a, b)                                \
  unsigned name(unsigned a, unsigned b) { return a op b; } \
  MT_EVEN(a)                                          \
  long name##_square(short a) { return long{a} * a; }
// CHECK: take_away.commutative_a_b violated
// CHECK: take_away_square.even_a held
DEFINE(take_away, -)

#define IN_LIBRARY(...) namespace library { inline namespace v2 { int first(); __VA_ARGS__ } }
// CHECK: library_negate.odd_n held
IN_LIBRARY(MT_ODD(n) long negate(short n) { return -n; })

int overloaded(const char*);
namespace {
// CHECK: overloaded.anonymous held
MT_RELATION(anonymous, then(before == overloaded))
int overloaded(int overloaded) { return overloaded; }
}  // namespace

// CHECK: plain_c.before_extern held
MT_RELATION(before_extern, then(before == n))
extern "C" int plain_c(int n, ...) { return n; }

// CHECK: abs.redeclared_from_the_c_library held
MT_RELATION(redeclared_from_the_c_library, when(mt::negate(n)))
extern "C" int abs(int n) noexcept;

// CHECK: eighth.abs_of_a_real violated
MT_RELATION(abs_of_a_real, when(x += 1), then(abs(after - before) < 1e-9))
double eighth(double x) { return x / 8; }

// CHECK: grow.statements held
MT_RELATION(statements,
            when(const auto [first, second] = std::pair(1, 2);  // A comment, with a ).
                 if (items.empty()) { items.push_back(0); } else { items.push_back(1); }
                 std::vector<std::pair<int, int>> pairs{{1, 2}}, none;
                 int table[2], at = 1; table[at] = 0;
                 static_cast<void>(R"x(")x");
                 unsigned long extra = 1'0, *pointer = &extra;
                 auto twice = [](int n) { return 2 * n; }),
            then(after == before + static_cast<std::size_t>(twice(first) - second + 1)),
            cases(50), timeout(2.5))
std::size_t grow(const std::vector<int>& items) { return items.size(); }

// CHECK: 長さ.逆順 held
MT_RELATION(逆順, when(mt::reverse(文字列); 文字列 += "@"), then(after == before + 1))
std::size_t 長さ(const std::string& 文字列) { return 文字列.size(); }

// These would break the runtime's headers and the generated code.
#define value 1
#define min(a, b) ((a) < (b) ? (a) : (b))
#define T int
#define name 3

int main() {}
