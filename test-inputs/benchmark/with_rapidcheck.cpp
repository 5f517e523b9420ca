// The five relations in RapidCheck. Its size is pinned, so that the domains match the others', and
// its generators are static, so that no check pays for building one.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "subjects.h"

namespace {

template <class T>
rc::Gen<T> between(T low, T high) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<T>(low, high + 1));
}

template <class T>
rc::Gen<T> whole_range() {
  return rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<T>());
}

template <class Container, class T>
rc::Gen<Container> at_most(int longest, rc::Gen<T> item) {
  return rc::gen::resize(longest, rc::gen::container<Container>(std::move(item)));
}

template <class T>
std::vector<T> shuffled(std::vector<T> items) {
  static const auto seeds = whole_range<unsigned>();
  std::shuffle(items.begin(), items.end(), std::minstd_rand(*seeds));
  return items;
}

}  // namespace

RC_GTEST_PROP(RapidCheck, integers, ()) {
  static const auto numbers = between(0, 1000000);
  const int a = *numbers, b = *numbers;
  RC_ASSERT(common_divisor(a, b) == common_divisor(b, a));
}

RC_GTEST_PROP(RapidCheck, reals, ()) {
  static const auto steps = between(-(1LL << 52), 1LL << 52);
  const double x = static_cast<double>(*steps) * 0x1p-52 * 1000;
  RC_ASSERT(std::abs(sine(M_PI - x) - sine(x)) <= 1e-9);
}

RC_GTEST_PROP(RapidCheck, vectors, ()) {
  static const auto vectors = rc::gen::nonEmpty(at_most<std::vector<int>>(64, whole_range<int>()));
  const std::vector<int> values = *vectors;
  RC_ASSERT(find_min(shuffled(values)) == find_min(values));
}

RC_GTEST_PROP(RapidCheck, strings, ()) {
  static const auto texts = at_most<std::string>(64, between(' ', '~'));
  const std::string text = *texts;
  RC_ASSERT(count_words(text + ' ') == count_words(text));
}

RC_GTEST_PROP(RapidCheck, structs, ()) {
  static const auto lists = at_most<std::vector<Order>>(
      16,
      rc::gen::build<Order>(rc::gen::set(&Order::name, at_most<std::string>(12, between(' ', '~'))),
                            rc::gen::set(&Order::quantity, between(0, 100)),
                            rc::gen::set(&Order::cents, between(0, 10000))));
  const std::vector<Order> orders = *lists;
  RC_ASSERT(total(shuffled(orders)) == total(orders));
}
