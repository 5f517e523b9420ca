// The transformations and the comparisons.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <list>
#include <map>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <unordered_set>

#include "harness.h"
#include "values/unicode.h"

namespace metamorph::harness {
namespace {

using Ints = std::vector<int>;
using Reals = std::vector<double>;
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

TEST(Transformations, PermuteGivesEveryOrderAboutEquallyOften) {
  std::map<std::list<int>, int> counts;
  for_cases(24'000, [&] {
    std::list<int> items{1, 2, 3, 4};
    permute(items);
    ++counts[items];
  });
  ASSERT_EQ(counts.size(), 24U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 150);
}

TEST(Transformations, CharactersStayWhole) {
  std::string text = "aé日😀";
  reverse(text);
  EXPECT_EQ(text, "😀日éa");
  for_cases(500, [] {
    std::string edited = "aé日😀b";
    permute(edited);
    insert(edited, '-');
    duplicate(edited);
    remove(edited);
    ASSERT_TRUE(detail::is_valid_utf8(edited)) << edited;
    ASSERT_EQ(edited.size(), 12U);
  });
}

TEST(Transformations, ArithmeticReachesAnyDepth) {
  std::map<int, std::vector<std::set<int>>> numbers{{1, {{1, 2}, {3}}}};
  add(numbers, 10);
  scale(numbers, 2);
  negate(numbers);
  EXPECT_EQ(printed(numbers), "{{1, {{-24, -22}, {-26}}}}");
}

TEST(Transformations, AnOperandThatIsOneOfTheNumbersIsReadOnce) {
  Ints numbers{1, 2};
  add(numbers, numbers[0]);
  EXPECT_EQ(numbers, (Ints{2, 3}));
}

TEST(Transformations, WhatDoesNotFitDiscards) {
  const auto overflows = [](auto number, auto transform) {
    return discards([&] { transform(number); });
  };
  EXPECT_TRUE(overflows(std::uint8_t{255}, [](auto& x) { add(x, 1); }));
  EXPECT_TRUE(overflows(std::numeric_limits<int>::min(), [](auto& x) { negate(x); }));
  EXPECT_TRUE(overflows(1U, [](auto& x) { negate(x); }));
  EXPECT_TRUE(overflows(1e308, [](auto& x) { scale(x, 10); }));
  EXPECT_TRUE(overflows(3, [](auto& x) { scale(x, 0.5); }));
  EXPECT_TRUE(overflows(Ints{}, [](auto& x) { remove(x); }));
  EXPECT_FALSE(overflows(1U, [](auto& x) { add(x, -1); }));
}

TEST(Transformations, PerturbAndChangeCaseStayNear) {
  std::set<std::string> texts;
  std::set<int> numbers;
  for_cases(500, [&] {
    std::string text = "a1Z[";
    int number = 10;
    change_case(text);
    perturb(number, 1);
    texts.insert(text);
    numbers.insert(number);
  });
  EXPECT_EQ(texts, (std::set<std::string>{"a1Z[", "A1Z[", "a1z[", "A1z["}));
  EXPECT_EQ(numbers, (std::set<int>{9, 10, 11}));
}

struct Parity {
  int number;
  bool operator==(const Parity& other) const { return number % 2 == other.number % 2; }
};

TEST(Comparisons, SameReachesNanAndOwnEqualityInsideContainers) {
  EXPECT_TRUE(same(std::vector<std::optional<double>>{nan}, {nan}));
  EXPECT_TRUE(same(std::vector<Parity>{{1}}, {{3}}));
  EXPECT_FALSE(same(std::vector<Parity>{{1}}, {{2}}));
  EXPECT_FALSE(same(Ints{1}, {1, 1}));
  EXPECT_FALSE(same(-1, std::numeric_limits<unsigned>::max()));
  EXPECT_TRUE(same(std::unordered_set<int>{1, 2, 3}, {3, 1, 2}));
  EXPECT_FALSE(same(CString(nullptr), ""));
}

TEST(Comparisons, CloseIsRelativeAboveOneAndSharesAScale) {
  EXPECT_TRUE(close(1e-10, 0.0));
  EXPECT_FALSE(close(1e-8, 0.0));
  EXPECT_TRUE(close(1.000001F, 1.0F));
  EXPECT_TRUE(close(Reals{1e9, 0}, {1e9, 0.5}));
  EXPECT_FALSE(close(std::pair{1'000'000'000, 0.0}, {1'000'000'000, 0.5}));
  EXPECT_FALSE(close(Reals{INFINITY, 0}, {INFINITY, 0.5}));
  EXPECT_FALSE(close(1e308, double{INFINITY}));
  EXPECT_FALSE(close(10'000'000'000, 10'000'000'001));
  EXPECT_TRUE(close(100, 104, 0.05));
}

TEST(Comparisons, CollectionsCountDuplicates) {
  EXPECT_TRUE(same_elements(Ints{1, 2, 2}, std::list<int>{2, 1, 2}));
  EXPECT_FALSE(same_elements(Ints{1, 2, 2}, {1, 1, 2}));
  EXPECT_TRUE(subset(Ints{2, 2}, {2, 1, 2}));
  EXPECT_FALSE(subset(Ints{1, 1}, {2, 1, 2}));
  EXPECT_TRUE(disjoint(Ints{1}, {2}));
  EXPECT_FALSE(disjoint(Ints{1, 2}, {2}));
  EXPECT_EQ(similarity(Ints{1, 2, 2, 3}, {2, 3, 4}), 0.5);
  EXPECT_EQ(similarity(Ints{}, {}), 1);
}

TEST(Comparisons, LargeCollectionsAgreeWithSmallOnes) {
  Reals left(5000);
  std::iota(left.begin(), left.end(), 0.0);
  Reals right(left.rbegin(), left.rend());
  right.back() = -0.0;
  left.push_back(nan);
  right.push_back(nan);
  EXPECT_TRUE(same_elements(left, right));
  right[17] = 0.5;
  EXPECT_FALSE(same_elements(left, right));
}

template <class Distribution>
auto sample(Distribution distribution, std::mt19937& engine, std::size_t count = 2000) {
  std::vector<typename Distribution::result_type> values(count);
  for (auto& value : values) value = distribution(engine);
  return values;
}

TEST(SameDistribution, RaisesNoAlarmOnOneDistribution) {
  std::mt19937 engine(1);
  for (std::size_t count = 1; count < 600; count += 7) {
    const std::normal_distribution<double> normal;
    const std::geometric_distribution<int> skewed(0.9);
    ASSERT_TRUE(same_distribution(sample(normal, engine, count), sample(normal, engine, 300)));
    ASSERT_TRUE(same_distribution(sample(skewed, engine, count), sample(skewed, engine, count)));
  }
}

TEST(SameDistribution, SeesAShiftASpreadAndARareCategory) {
  std::mt19937 engine(1);
  using Normal = std::normal_distribution<double>;
  EXPECT_FALSE(same_distribution(sample(Normal(0, 1), engine), sample(Normal(0.5, 1), engine)));
  EXPECT_FALSE(same_distribution(sample(Normal(0, 1), engine), sample(Normal(0, 1.6), engine)));
  std::vector<std::string> common(2000, "heads"), with_rare = common;
  std::fill_n(with_rare.begin(), 60, "edge");
  EXPECT_FALSE(same_distribution(common, with_rare));
}

}  // namespace
}  // namespace metamorph::harness
