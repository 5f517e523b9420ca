// Printing values, and reading a test program's flags.
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <optional>
#include <ostream>

#include "harness.h"
#include "run/options.h"

namespace metamorph::harness {
namespace {

class Money {
  friend std::ostream& operator<<(std::ostream& out, const Money& /*unused*/) {
    return out << "$1";
  }
};
class Both {
  friend std::ostream& operator<<(std::ostream& out, const Both& /*unused*/) {
    return out << "stream";
  }
  friend void PrintTo(const Both& /*unused*/, std::ostream* out) { *out << "PrintTo"; }
};
class Secret {
 public:
  operator bool() const { return is_set_; }  // NOLINT: it must not print as its conversion

 private:
  bool is_set_ = true;
};

TEST(Print, ValuesLookLikeCpp) {
  EXPECT_EQ(printed(std::tuple{1.0, 0.1F, -0.0, 'a', true, std::optional<int>()}),
            "{1.0, 0.1, -0.0, 'a', true, std::nullopt}");
  EXPECT_EQ(printed(std::string("日本\"\n\033[0m\xFF"
                                "1")),
            R"("日本\"\n\033[0m\3771")");
  EXPECT_EQ(printed(std::u16string(u"😀")), "\"😀\"");
}

TEST(Print, ATypesOwnPrinterComesFirstAndItsNameLast) {
  EXPECT_EQ(printed(std::tuple<Money, Both>()), "{$1, PrintTo}");
  EXPECT_NE(printed(Secret()).find("Secret>"), std::string::npos);
  EXPECT_EQ((testing::Message() << Both()).GetString(), "stream");
}

TEST(Print, ALargeValueIsAbridgedAroundTheDifference) {
  std::vector<int> left(10'000);
  std::iota(left.begin(), left.end(), 0);
  std::vector<int> right = left;
  right[5000] = -1;
  const detail::Value other = detail::value_of(detail::shown(left));
  EXPECT_EQ(
      detail::print_abridged(detail::value_of(detail::shown(right)), &other),
      "{...4996 more..., 4996, 4997, 4998, 4999, -1, 5001, 5002, 5003, 5004, ...4995 more...}");

  const detail::Value text =
      detail::text_value(std::string(3000, 'a') + "!" + std::string(3000, 'a'));
  const detail::Value rival = detail::text_value(std::string(6001, 'a'));
  const std::string abridged = detail::print_abridged(text, &rival);
  EXPECT_LT(abridged.size(), 200U);
  EXPECT_NE(abridged.find("a!a"), std::string::npos);
}

detail::Options parse(const std::vector<std::string>& arguments,
                      const std::map<std::string, std::string>& environment = {}) {
  return detail::parse_options(arguments, [&](const char* name) {
    return environment.count(name) > 0 ? environment.at(name).c_str() : nullptr;
  });
}

TEST(Options, AFlagWinsOverTheEnvironment) {
  const detail::Options options = parse({"program", "--mt_cases=5", "--other"},
                                        {{"METAMORPH_CASES", "7"}, {"METAMORPH_TIME", "0.5"}});
  EXPECT_EQ(options.cases, 5U);
  EXPECT_EQ(options.time, 0.5);
}

TEST(Options, WhatCannotBeMeantIsRefused) {
  for (const char* flag : {"--mt_cases=0", "--mt_cases=-1", "--mt_cases=1e3", "--mt_cases",
                           "--mt_time=nan", "--mt_timeout=0", "--mt_sed=1"}) {
    EXPECT_THROW(parse({flag}), detail::UsageError) << flag;
  }
}

}  // namespace
}  // namespace metamorph::harness
