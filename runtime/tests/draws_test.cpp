#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <variant>

#include "choices/token.h"
#include "harness.h"
#include "values/unicode.h"

namespace metamorph::harness {
namespace {

constexpr std::uint64_t many = 20'000;

TEST(Draws, PickStaysInItsRangeAndReachesBothEnds) {
  std::set<std::int64_t> seen;
  for_cases(many, [&] { seen.insert(pick<std::int64_t>(-1'000'000'007, 5'000'000'011)); });
  EXPECT_EQ(*seen.begin(), -1'000'000'007);
  EXPECT_EQ(*seen.rbegin(), 5'000'000'011);
}

TEST(Draws, PickOfRealsStaysInItsRange) {
  for_cases(many, [] {
    const float narrow = pick(0.1F, 0.3F);
    ASSERT_TRUE(narrow >= 0.1F && narrow <= 0.3F) << narrow;
    ASSERT_TRUE(std::isfinite(
        pick(-std::numeric_limits<double>::max(), std::numeric_limits<double>::max())));
  });
}

TEST(Draws, AnEmptyRangeDiscards) {
  EXPECT_TRUE(discards([] { pick(1, 0); }));
  EXPECT_TRUE(discards([] { one_of(std::vector<int>{}); }));
  EXPECT_TRUE(discards([] { assume(false); }));
  EXPECT_FALSE(discards([] { pick(1, 1); }));
}

TEST(Draws, ADefaultRealIsZeroOrModerate) {
  for_cases(many, [] {
    const double magnitude = std::abs(any<double>());
    ASSERT_TRUE(magnitude == 0 || (magnitude >= 1e-6 && magnitude <= 1e6)) << magnitude;
  });
}

TEST(Draws, AnyFloatHasEveryClassOfReal) {
  std::set<int> classes;
  for_cases(many, [&] { classes.insert(std::fpclassify(any_float<float>())); });
  EXPECT_EQ(classes, (std::set<int>{FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL}));
}

TEST(Draws, TextIsValidMostlyAsciiAndWithinItsBounds) {
  std::uint64_t with_wide_characters = 0;
  for_cases(many, [&] {
    const std::string text = string(2, 9);
    const std::size_t characters = detail::characters_of(text).size();
    ASSERT_TRUE(detail::is_valid_utf8(text) && text.find('\0') == std::string::npos);
    ASSERT_TRUE(characters >= 2 && text.size() <= 9) << text;
    with_wide_characters += characters < text.size();
  });
  EXPECT_GT(with_wide_characters, many / 200);
  EXPECT_LT(with_wide_characters, many / 4);
}

TEST(Draws, TextKeepsToItsAlphabetWhateverCameBefore) {
  for_cases(many, [] {
    any<std::string>();
    const std::u32string text = detail::characters_of(string(1, 5, "x日本"));
    ASSERT_TRUE(!text.empty() && text.size() <= 5);
    ASSERT_EQ(text.find_first_not_of(U"x日本"), std::u32string::npos);
  });
}

TEST(Draws, SmallCasesComeFirst) {
  std::vector<std::size_t> sizes;
  for_cases(2000, [&] { sizes.push_back(vector<int>(0, 1000).size()); });
  EXPECT_LE(*std::max_element(sizes.begin(), sizes.begin() + 10), 5U);
  EXPECT_EQ(*std::max_element(sizes.begin(), sizes.end()), 1000U);
}

struct Undescribed {
  std::string name;
  std::optional<short> age;
};

std::string draw_a_little_of_everything() {
  std::vector<int> numbers = any<std::vector<int>>();
  permute(numbers);
  using Alternatives = std::variant<bool, std::u16string, std::unique_ptr<double>>;
  const auto nested = any<std::map<std::string, std::vector<Alternatives>>>();
  return printed(numbers) + printed(nested) +
         printed(std::tuple{any<Undescribed>(), string(0, 5, "ab"), any<detail::Wide>()});
}

TEST(Choices, TheHotLoopARecordingAndItsTokenAllGiveTheSameCase) {
  std::vector<std::string> searched;
  for_cases(400, [&] { searched.push_back(draw_a_little_of_everything()); });
  for (std::uint64_t index = 0; index < searched.size(); ++index) {
    std::string recorded, replayed;
    const detail::Tape tape = record(index, [&] { recorded = draw_a_little_of_everything(); });
    const std::optional<detail::Token> token =
        detail::decode_token(detail::encode({7, {false, -1, tape}, {}}));
    ASSERT_TRUE(token);
    replay(token->replayed.tape, [&] { replayed = draw_a_little_of_everything(); });
    ASSERT_EQ(recorded, searched[index]);
    ASSERT_EQ(replayed, searched[index]);
  }
}

TEST(Choices, ARestartDrawsTheSameAgain) {
  for_cases(3000, [] {
    const auto draw = [] {
      return printed(any<std::optional<std::optional<int>>>()) + draw_a_little_of_everything();
    };
    const std::string first = draw();
    detail::restart_draws();
    ASSERT_EQ(draw(), first);
  });
}

TEST(Choices, AnotherGeneratorsTapeNeverLeavesADomain) {
  for (std::uint64_t index = 0; index < 300; ++index) {
    bool has_run = false;
    replay(record(index, draw_a_little_of_everything), [&] {
      for (const int number : vector(2, 4, [] { return pick(5, 9); }))
        EXPECT_TRUE(number >= 5 && number <= 9);
      EXPECT_EQ(string(3, 3, "q"), "qqq");
      has_run = true;
    });
    ASSERT_TRUE(has_run);
  }
}

TEST(Choices, ATokenThatIsCutShortIsRefused) {
  const std::string token =
      detail::encode({7, {false, -1, record(50, draw_a_little_of_everything)}, {}});
  for (std::size_t size = 0; size < 12; ++size)
    EXPECT_FALSE(detail::decode_token(token.substr(0, token.size() - 1 - size)));
  EXPECT_FALSE(detail::decode_token("not a token"));
}

}  // namespace
}  // namespace metamorph::harness
