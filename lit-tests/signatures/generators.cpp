// A type's generator, in a helper header or in the source, serves every function.
// RUN: %verdicts
#include <metamorph/metamorph.h>

#include <vector>

namespace calendar {
struct Month {
  int number;
  const void* locale;
};

// CHECK: calendar_is_valid.from_a_helper held
[[mt::include("Inputs/generators.h")]]
[[mt::relation(from_a_helper, when(next_month(month)), then(after))]]
bool is_valid(const Month& month) { return month.number >= 1 && month.number <= 12; }

// CHECK: calendar_is_year.helper_only_reads held
// CHECK: calendar_is_year.helper_changes_nothing vacuous
[[mt::relation(helper_only_reads, when(look_at(year)), then(after))]]
[[mt::relation(helper_changes_nothing, when(forget_to_change(year)), then(after))]]
bool is_year(short year) { return year < 40000; }

struct Event {
  std::vector<Month> months;
};

// CHECK: calendar_last.within_a_record held
[[mt::relation(within_a_record, then(before <= 12))]]
int last(const Event& event) { return event.months.empty() ? 0 : event.months.back().number; }
}  // namespace calendar

template <class T>
struct Chain {
  T value;
  Chain* next;
};

// CHECK: head.for_a_template held
[[mt::relation(for_a_template, then(before == chain.value))]]
int head(const Chain<int>& chain) { return chain.value; }

union Word {
  unsigned number;
  char letters[4];
};
template <>
struct metamorph::Generator<Word> {
  static Word draw() { return {pick(0U, 9U)}; }
};

struct Offset {
  short by;
};
Offset any_offset() { return metamorph::any<Offset>(); }

// CHECK: number.from_the_source held
[[mt::relation(from_the_source, when(const Offset offset = any_offset()), then(after < 10))]]
unsigned number(Word word) { return word.number; }
