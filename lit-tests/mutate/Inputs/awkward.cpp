// Code in which a careless change would not compile, or would alter the unmutated program.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define QUOTED(x) ((x) + sizeof(#x))
#define LOOSE(x) x
#define LIMIT (64)

constexpr int square(int n) { return n * n; }
static_assert(square(3) == 9);

template <class T>
T joined(T a, T b) {
  return a + b;
}

template <class... Ts>
int total(Ts... xs) {
  return (xs + ... + 0);
}

struct Flags {
  unsigned low : 3;
  unsigned high : 5;
};

struct Key {
  int id;
};
bool operator<(const Key& a, const Key& b) { return a.id < b.id; }

enum class Kind : std::uint8_t { small, large };

int constants(int x) {
  using namespace std::chrono_literals;
  const int width = 2 + 2;
  static const int table[] = {3, 5, 7};
  const std::array<char, square(2)> cells{1, 2 + 3, width};
  const std::vector<double> weights{1, 2};
  const int* nothing = 0;
  int row[width] = {};
  const auto scaled = [](auto y) { return y * width; };
  switch (x) {
    case square(4):
      x = 1;
      break;
    default:
      x += table[1];
      break;
  }
  if constexpr (sizeof(int) > 1) x -= LIMIT;
  return scaled(x) + cells[1] + row[0] + (nothing != nullptr) + static_cast<int>(weights[1]) +
         static_cast<int>((5ms).count());
}

int macros(int x) {
  assert(x + 1 > x);
  return LARGER(x - 3, 0) + static_cast<int>(QUOTED(x * 2)) + LOOSE(x + x) * 2;
}

int pointers(const int* begin, const int* end) {
  Flags flags{};
  for (const int* p = begin; p < end; ++p) flags.low += *p & 1;
  flags.high++;
  if (begin) flags.high |= 2;
  return static_cast<int>(end - begin) + *(1 + begin) / *(begin + 1) + flags.low*+flags.high;
}

int statements(int x) {
  std::optional<int> maybe;
  std::vector<Key> keys{{2}, {1}};
  std::sort(keys.begin(), keys.end());
  if (const auto owner = std::make_unique<int>(x)) maybe = *owner;
  if (!maybe) return 0;
  for (const Key& key : keys)
    if (key.id > 1)
      continue;
    else
      x += key.id;  // NOMUTATE
  const Kind kind = x > 9 ? Kind::large : Kind::small;
  return kind == Kind::large &&  // a comment, and a line break
                 joined(std::string("a"), std::string("b")).size() == 2
             ? joined(x, 1)
             : total(x, std::min(x, 2));
}

[[mt::example(call(3), returns(-167))]]
int everything(std::int16_t x) {
  const int values[] = {x, 1};
  return constants(x) + macros(x) + pointers(values, values + 2) + statements(x) + square(x);
}
