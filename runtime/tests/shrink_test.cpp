// Each fault must shrink to the same case on every seed, within a mean number of evaluations.
// Those named after the Shrinking Challenge (github.com/jlink/shrinking-challenge) restate its
// problems.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "harness.h"

namespace metamorph::harness {
namespace {

using Ints = std::vector<int>;

template <class Draw, class Fails>
void expect_minimal(Draw draw, Fails fails, const std::string& minimal,
                    std::size_t most_evaluations) {
  constexpr std::size_t seeds = 20;
  std::size_t evaluations = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    std::optional<decltype(draw())> last;
    const std::optional<std::size_t> spent =
        find_and_shrink([&] { return !fails(last.emplace(draw())); }, seed);
    ASSERT_TRUE(spent) << "seed " << seed;
    ASSERT_EQ(printed(*last), minimal) << "seed " << seed;
    evaluations += *spent;
  }
  EXPECT_LE(evaluations / seeds, most_evaluations);
}

TEST(ShrinkingChallenge, LengthList) {
  expect_minimal([] { return vector(1, 100, [] { return pick(0, 1000); }); },
                 [](const Ints& xs) { return *std::max_element(xs.begin(), xs.end()) >= 900; },
                 "{900}", 45);
}

TEST(ShrinkingChallenge, Bound5) {
  using Shorts = std::vector<std::int16_t>;
  const auto sum = [](const Shorts& xs) {
    return static_cast<std::int16_t>(std::accumulate(xs.begin(), xs.end(), 0));
  };
  const auto fails = [&](const std::array<Shorts, 5>& lists) {
    Shorts sums;
    for (const Shorts& xs : lists) sums.push_back(sum(xs));
    return *std::max_element(sums.begin(), sums.end()) < 256 && sum(sums) >= 5 * 256;
  };
  expect_minimal(any<std::array<Shorts, 5>>, fails, "{{}, {}, {}, {-1}, {-32768}}", 137);
}

TEST(ShrinkingChallenge, LargeUnion) {
  const auto fails = [](const std::vector<Ints>& lists) {
    std::set<int> all;
    for (const Ints& xs : lists) all.insert(xs.begin(), xs.end());
    return all.size() >= 5;
  };
  expect_minimal(any<std::vector<Ints>>, fails, "{{0, 1, -1, 2, -2}}", 170);
}

TEST(ShrinkingChallenge, Coupling) {
  const auto fails = [](const std::vector<std::size_t>& xs) {
    if (std::any_of(xs.begin(), xs.end(), [&](std::size_t x) { return x >= xs.size(); }))
      return false;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      if (xs[i] != i && xs[xs[i]] == i) return true;
    }
    return false;
  };
  expect_minimal([] { return vector(0, 20, [] { return pick<std::size_t>(0, 10); }); }, fails,
                 "{1, 0}", 67);
}

TEST(ShrinkingChallenge, SmallDifference) {
  const auto fails = [](std::pair<int, int> p) {
    return p.first >= 10 && p.first != p.second && std::abs(p.first - p.second) <= 4;
  };
  expect_minimal([] { return std::pair{pick(1, 1 << 30), pick(1, 1 << 30)}; }, fails, "{10, 6}",
                 120);
}

TEST(Shrinking, RealsBecomeRound) {
  expect_minimal(any<double>, [](double x) { return x > 123.456; }, "124.0", 40);
  expect_minimal([] { return pick(0.0, 1.0); }, [](double x) { return x > 0.312 && x < 0.39; },
                 "0.32", 40);
  expect_minimal(any_float<double>, [](double x) { return std::isinf(x); }, "inf", 10);
}

TEST(Shrinking, ARemainderIsKept) {
  expect_minimal(
      any<unsigned>, [](unsigned x) { return x % 1000 == 777 && x > 5000; }, "5777", 120);
}

TEST(Shrinking, EqualSequencesShrinkTogether) {
  const auto fails = [](const std::pair<Ints, Ints>& p) {
    return p.first == p.second && p.first.size() >= 5 && p.first[0] != p.first[1];
  };
  expect_minimal(any<std::pair<Ints, Ints>>, fails, "{{0, 1, 0, 0, 0}, {0, 1, 0, 0, 0}}", 400);
}

TEST(Shrinking, CharactersBecomePlain) {
  expect_minimal(
      any<std::string>, [](const std::string& text) { return text.size() >= 5; }, "\"aaaaa\"", 30);
  const auto has_capital = [](const std::string& text) {
    return std::any_of(text.begin(), text.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
  };
  expect_minimal(any<std::string>, has_capital, "\"A\"", 30);
}

TEST(Shrinking, ThePermutationShrinksWithItsSequence) {
  const auto draw = [] {
    Ints source = vector<int>(0, 30), follow_up = source;
    permute(follow_up);
    return std::pair{source, follow_up};
  };
  const auto fails = [](const auto& pair) {
    return pair.first.size() > 2 && pair.first.front() < pair.second.front();
  };
  expect_minimal(draw, fails, "{{0, 0, 1}, {1, 0, 0}}", 60);
}

TEST(Shrinking, ALoopWithItsOwnCountLosesDrawsFromTheMiddle) {
  const auto draw = [] {
    Ints xs(pick<std::size_t>(0, 20));
    for (int& x : xs) x = pick(0, 1000);
    return xs;
  };
  const auto in_a_vector = [&] { return vector(1, 1, draw)[0]; };
  expect_minimal(
      in_a_vector,
      [](const Ints& xs) {
        return std::count_if(xs.begin(), xs.end(), [](int x) { return x >= 500; }) >= 2;
      },
      "{500, 500}", 200);
}

std::string expression(int depth) {
  if (depth == 0 || pick(0, 1) == 0) return std::to_string(pick(0, 9));
  const char operation = one_of({'+', '*', '/'});
  const std::vector<std::string> operands = vector(2, 2, [&] { return expression(depth - 1); });
  return "(" + operands[0] + operation + operands[1] + ")";
}

TEST(Shrinking, ASubtreeTakesThePlaceOfItsTree) {
  const auto draw = [] { return vector(1, 1, [] { return expression(5); })[0]; };
  expect_minimal(
      draw, [](const std::string& text) { return text.find("/7") != std::string::npos; },
      "\"(0/7)\"", 80);
}

TEST(Shrinking, ALongSequenceTakesFewEvaluations) {
  expect_minimal([] { return vector<int>(0, 20'000).size(); },
                 [](std::size_t size) { return size >= 3001; }, "3001", 100);
}

}  // namespace
}  // namespace metamorph::harness
