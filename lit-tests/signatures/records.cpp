// Aggregates and enums of every shape are drawn, printed and compared with nothing written for them.
// RUN: %verdicts
#include <array>
#include <atomic>
#include <complex>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

typedef struct {
  struct {
    short x, y;
  } corner[2];
  struct {
    char tag;
  };
  union {
    float width, w;
  };
  enum { flat, raised } style;
  signed level : 3;
  int : 2;
  bool open : 1;
} Tile;

// CHECK: echo.unnamed_parts held
// CHECK: echo.sees_every_part violated
[[mt::relation(unnamed_parts, then(mt::same(before, tile) && tile.level >= -4 && tile.style < 2))]]
[[mt::relation(sees_every_part, when(tile.corner[1].y ^= 1))]]
Tile echo(Tile tile) { return tile; }

enum class Wide : std::int64_t { least = std::numeric_limits<std::int64_t>::min(), most = 1L << 62 };
enum Flags : std::uint64_t { top = 1UL << 63 };

// CHECK: is_named.extreme_enumerators held
[[mt::relation(extreme_enumerators, then(before))]]
bool is_named(Wide wide, Flags flags) { return (wide == Wide::least || wide == Wide::most) && flags == top; }

struct Named {
  std::string name;
  bool operator==(const Named& other) const { return name == other.name; }
};
struct Empty {};
struct Employee : Empty, Named {
  int name;
  const short grade;
};

// The base's operator== would not see the difference.
// CHECK: hire.inherited_equality_is_not_used violated
[[mt::relation(inherited_equality_is_not_used, when(number ^= 1))]]
Employee hire(const Employee& model, int number) { return {{}, model, number, model.grade}; }

struct Status {
  int code;
  operator bool() const { return code == 0; }
};

// CHECK: fail.conversion_is_not_equality violated
[[mt::input(code, mt::pick(2, 99))]]
[[mt::relation(conversion_is_not_equality, when(++code))]]
Status fail(int code) { return {code}; }

struct Point {
  short x, y;
};
struct Path : std::vector<Point> {
  bool closed;
};

// CHECK: corners.standard_base held
[[mt::relation(standard_base, when(path.push_back({1, 2})), then(after == before + 1))]]
std::size_t corners(const Path& path) { return path.size() + path.closed; }

struct __attribute__((packed)) Header {
  char kind;
  std::uint32_t length;
};

// CHECK: body_length.packed held
[[mt::relation(packed, when(header.kind ^= 1))]]
std::uint32_t body_length(const Header& header) { return header.length; }

template <class T, int Size>
struct Batch {
  T items[Size];
  bool operator==(const Batch& other) const { return items[0] == other.items[0]; }
};

// Its operator== would not compile for Point.
// CHECK: same_batch.specialisation held
[[mt::relation(specialisation, when(salt ^= 1))]]
Batch<Point, 2> same_batch(const Batch<Point, 2>& batch, [[maybe_unused]] int salt) { return batch; }

struct Sum;
using Expression = std::variant<short, std::unique_ptr<Sum>>;
struct Sum {
  Expression left, right;
};

// CHECK: evaluate.mutual_recursion held
[[mt::relation(mutual_recursion, when(std::swap(sum.left, sum.right)))]]
long evaluate(const Sum& sum) {
  long total = 0;
  for (const Expression* side : {&sum.left, &sum.right}) {
    const auto* inner = std::get_if<1>(side);
    total += !inner ? std::get<0>(*side) : *inner ? evaluate(**inner) : 0;
  }
  return total;
}

struct Options {
  const char* title;
  const Point& origin;
  std::shared_ptr<Point> cursor;
  std::complex<double> zoom;
};

// CHECK: advance.shared_parts_are_not_shared held
[[mt::relation(shared_parts_are_not_shared, when())]]
long advance(const Options& options) {
  options.cursor->x ^= 1;
  return options.cursor->x + options.origin.y + static_cast<long>(std::strlen(options.title));
}

struct Guarded {
  std::mutex lock;
  std::atomic<short> hits;
  std::map<int, short> table;
};

// CHECK: look_up.immovable held
[[mt::relation(immovable, when(guarded.table[key] = 7), then(after == 7))]]
int look_up(const Guarded& guarded, int key) {
  return guarded.table.count(key) ? guarded.table.at(key) : 0;
}

struct stat_like {
  short size;
};
int stat_like();

// CHECK: size_of.hidden_by_a_function held
[[mt::relation(hidden_by_a_function, then(before == info.size))]]
int size_of(struct stat_like info) { return info.size; }
