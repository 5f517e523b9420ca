// The five relations as plain loops: fast random numbers and reused buffers, but no edge cases,
// no shrinking and no isolation. CHECKS in the environment says how many to make.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "subjects.h"

namespace {

class ByHand : public testing::Test {
 protected:
  std::uint64_t next() {
    position_ += 0x9E3779B97F4A7C15;
    const auto product = static_cast<__uint128_t>(position_) * (position_ ^ 0xD6E8FEB86659FD93);
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  }
  int pick(int low, int high) {
    return low + static_cast<int>(static_cast<__uint128_t>(next()) * (high - low + 1) >> 64);
  }
  void fill(std::string& text, int longest) {
    text.resize(pick(0, longest));
    for (char& letter : text) letter = static_cast<char>(pick(' ', '~'));
  }
  template <class T>
  const std::vector<T>& shuffled(const std::vector<T>& items, std::vector<T>& copy) {
    copy = items;
    for (int i = 1; i < static_cast<int>(copy.size()); ++i) std::swap(copy[i], copy[pick(0, i)]);
    return copy;
  }
  bool more() { return checks_left_-- > 0; }

 private:
  std::uint64_t position_ = 1;
  long checks_left_ = std::atol(std::getenv("CHECKS"));
};

TEST_F(ByHand, integers) {
  while (more()) {
    const int a = pick(0, 1000000), b = pick(0, 1000000);
    if (common_divisor(a, b) != common_divisor(b, a)) FAIL();
  }
}

TEST_F(ByHand, reals) {
  while (more()) {
    const double x = static_cast<double>(next() >> 11) * 0x1p-53 * 2000 - 1000;
    if (!(std::abs(sine(M_PI - x) - sine(x)) <= 1e-9)) FAIL();
  }
}

TEST_F(ByHand, vectors) {
  for (std::vector<int> values, copy; more();) {
    values.resize(pick(1, 64));
    for (int& value : values) value = static_cast<int>(next());
    if (find_min(shuffled(values, copy)) != find_min(values)) FAIL();
  }
}

TEST_F(ByHand, strings) {
  for (std::string text, copy; more();) {
    fill(text, 64);
    copy = text;
    if (count_words(copy += ' ') != count_words(text)) FAIL();
  }
}

TEST_F(ByHand, structs) {
  for (std::vector<Order> orders, copy; more();) {
    orders.resize(pick(0, 16));
    for (Order& order : orders) {
      fill(order.name, 12);
      order.quantity = pick(0, 100);
      order.cents = pick(0, 10000);
    }
    if (total(shuffled(orders, copy)) != total(orders)) FAIL();
  }
}

}  // namespace
