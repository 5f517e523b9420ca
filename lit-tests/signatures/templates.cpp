// Each `types` is one instantiation, numbered in the order written.
// RUN: %verdicts
#include <metamorph/annotations.h>

#include <algorithm>
#include <array>
#include <list>
#include <map>
#include <numeric>
#include <string>
#include <type_traits>
#include <vector>

namespace shapes {
struct Point {
  short x, y;
};
using Row = std::vector<short>;
#define WIDE long long

// CHECK: shapes_count.any_type/0 held
// CHECK: shapes_count.any_type/1 held
// CHECK: shapes_count.any_type/2 held
// CHECK: shapes_count.any_type/3 held
MT_TYPES(Point) MT_TYPES(Row) MT_TYPES(std::map<int, std::vector<bool>>) MT_TYPES(unsigned WIDE)
MT_RELATION(any_type, when(items.push_back(mt::any<T>())), then(after == before + 1))
template <class T>
std::size_t count(const std::vector<T>& items) { return items.size(); }
}  // namespace shapes

// CHECK: distance.in_order/0 violated
// CHECK: distance.in_order/1 held
// CHECK: distance.in_order/2 violated
template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
MT_TYPES(unsigned) MT_TYPES(double) MT_TYPES(unsigned long)
MT_RELATION(in_order, when(std::swap(a, b)))
auto distance(T a, T b) { return std::max(a - b, T{} - (a - b) * std::is_signed_v<T>); }

enum class Mode { up, down };
constexpr int three = 3;

// CHECK: total.constants held
template <Mode M, std::size_t N>
MT_TYPES(Mode::down, three + 1)
MT_RELATION(constants, when(mt::permute(values)), then(after == before && N == 4 && M == Mode::down))
long total(const std::array<short, N>& values) { return std::accumulate(values.begin(), values.end(), 0L); }

// CHECK: sum.packs held
template <class... Terms>
MT_TYPES(short, short, signed char)
MT_RELATION(packs, when(std::swap(terms_0, terms_1)))
long sum(Terms... terms) { return (0L + ... + terms); }

// CHECK: length.template_argument held
template <template <class...> class Container>
MT_TYPES(std::list)
MT_RELATION(template_argument, when(items = Container<int>(items.rbegin(), items.rend())))
std::size_t length(const Container<int>& items) { return items.size(); }

// CHECK: count_negative.iterators/0 held
// CHECK: count_negative.iterators/1 held
// CHECK: count_negative.iterators/2 held
template <class It>
MT_TYPES(std::vector<int>::const_iterator) MT_TYPES(std::list<int>::const_iterator) MT_TYPES(const double*)
MT_BUFFER(first, last)
MT_RELATION(iterators, when(mt::reverse(first)))
long count_negative(It first, It last) { return std::count_if(first, last, [](auto x) { return x < 0; }); }

template <class T, class Total = long>
class Bag {
 public:
  explicit Bag(std::vector<T> items) : items_(std::move(items)) {}

  // CHECK: Bag_scaled.member_template held
  template <class Factor>
  MT_TYPES(short, signed char)
  MT_RELATION(member_template, when(mt::permute(self.items_)))
  Total scaled(Factor factor) const { return std::accumulate(items_.begin(), items_.end(), Total{}) * factor; }

  // CHECK: overlap.friend_of_a_template held
  MT_TYPES(char)
  MT_RELATION(friend_of_a_template, when(std::swap(a, b)))
  friend std::size_t overlap(const Bag& a, const Bag& b) { return std::min(a.items_.size(), b.items_.size()); }

  struct Cursor {
    T value;
    // CHECK: Bag_Cursor_get.nested_class held
    MT_TYPES(std::string)
    MT_RELATION(nested_class, then(before == self.value))
    T get() const { return value; }
  };

  void add(T item);

 private:
  std::vector<T> items_;
};

// CHECK: Bag_add.out_of_line violated
template <class Item, class Sum>
MT_TYPES(int)
MT_RELATION(out_of_line, when(item = mt::any<Item>()))
void Bag<Item, Sum>::add(Item item) { items_.push_back(item); }

template <class T>
struct Measure;
template <class T>
struct Measure<std::vector<T>> {
  // CHECK: Measure_of.partial_specialisation held
  MT_TYPES(std::vector<char>)
  MT_RELATION(partial_specialisation, when(items.push_back(T{})), then(after > before))
  static std::size_t of(const std::vector<T>& items) { return items.size(); }
};

template <class T>
T twice(T value) { return value + value; }

// CHECK: twice.explicit_specialisation held
template <>
MT_RELATION(explicit_specialisation, then(before == flag))
bool twice<bool>(bool flag) { return flag; }
