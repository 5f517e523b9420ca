// Faults that uniform draws would all but never meet, each to be found on every seed.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "harness.h"

namespace metamorph::harness {
namespace {

using Ints = std::vector<int>;

void expect_found(const Property& property, const companion::Constants& constants = {}) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    EXPECT_TRUE(finds(property, seed, constants)) << "seed " << seed;
}

constexpr std::int64_t integers[] = {3, 7, 100, 90210, 1234567, 777};
constexpr double reals[] = {0.25, 36.6};
constexpr std::string_view texts[] = {"user", "BEGIN", "END", "=", "admin"};
constexpr companion::Constants constants{integers, reals, texts};

TEST(Search, NeedsConstantsForAMagicNumber) {
  const Property property = [] { return any<int>() != 1234567; };
  EXPECT_FALSE(finds(property, 1));
  expect_found(property, constants);
}

TEST(Search, UsesSeveralConstantsAndTheirNeighbours) {
  expect_found(
      [] { return any<int>() != 90210 || any<std::string>() != "admin" || any<double>() != 36.6; },
      constants);
  expect_found([] { return any<std::pair<int, int>>() != std::pair{90211, 777}; }, constants);
  expect_found([] { return any<std::string>().find("user=admin") == std::string::npos; },
               constants);
  expect_found([] { return any<Ints>().size() != 778; }, constants);
}

TEST(Search, FavoursBoundaries) {
  expect_found([] { return any<std::int64_t>() != INT64_MIN || any<std::int64_t>() != -1; });
  expect_found([] { return any<std::uint64_t>() != std::uint64_t{1} << 32; });
  expect_found([] { return any<std::string>().size() < 1000; });
}

TEST(Search, RepeatsEarlierValues) {
  expect_found([] {
    const auto first = any<std::int64_t>();
    return first < 1'000'000'000'000 || first % 10 != 3 || any<std::int64_t>() != first;
  });
  expect_found([] {
    const std::string text = any<std::string>(), part = any<std::string>();
    return part.size() < 6 || part == text || text.find(part) == std::string::npos;
  });
  expect_found([] {
    const auto rows = any<std::vector<std::array<int, 6>>>();
    return std::adjacent_find(rows.begin(), rows.end(), [](auto a, auto b) {
             return a == b && a[0] > 1 << 20;
           }) == rows.end();
  });
}

TEST(Search, DerivesInputsFromConstants) {
  expect_found(
      [] {
        const std::int64_t a = any<int>(), b = any<int>();
        return a + b != 1234567 || a < 10 || b < 10;
      },
      constants);
  expect_found(
      [] { return any<std::vector<char>>() != std::vector<char>{'B', 'E', 'G', 'I', 'N'}; },
      constants);
  static constexpr std::int64_t sizes[] = {70'000};
  expect_found([] { return any<std::string>().size() <= 70'000; }, {{}, {}, {}, sizes});
}

TEST(Search, DrawsRuns) {
  expect_found([] {
    const Ints numbers = any<Ints>();
    return numbers.size() < 20 || std::adjacent_find(numbers.begin(), numbers.end(),
                                                     std::greater_equal<>()) != numbers.end();
  });
  expect_found([] { return any<std::string>().find("))))))") == std::string::npos; });
}

}  // namespace
}  // namespace metamorph::harness
