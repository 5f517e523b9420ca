// Cutting and joining, and the conditions on inputs.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "harness.h"

namespace metamorph::harness {
namespace {

using Ints = std::vector<int>;

TEST(Sequences, SplitCutsBetweenCharactersAndLeavesNoPartEmpty) {
  std::set<std::string> cuts;
  for_cases(200, [&] {
    std::string head = "aé日";
    const std::string tail = split(head);
    cuts.insert(head + "|" + tail);
  });
  EXPECT_EQ(cuts, (std::set<std::string>{"a|é日", "aé|日"}));
  EXPECT_TRUE(discards([] {
    Ints one{1};
    split(one);
  }));
}

TEST(Sequences, RotateGivesEveryOtherRotation) {
  std::set<Ints> seen;
  for_cases(200, [&] {
    Ints items{1, 2, 3};
    rotate(items);
    seen.insert(items);
  });
  EXPECT_EQ(seen, (std::set<Ints>{{2, 3, 1}, {3, 1, 2}}));
}

TEST(Sequences, JoinedAndReversedLeaveTheirArgumentsAlone) {
  const Ints items{1, 2};
  EXPECT_EQ(joined(items, reversed(items)), (Ints{1, 2, 2, 1}));
  EXPECT_EQ(joined(std::set{1, 3}, std::set{2, 3}), (std::set{1, 2, 3}));
}

TEST(Conditions, BoundsReachEveryNumberAndNothingElse) {
  const std::map<std::string, std::pair<Ints, double>> nested{{"zzz", {{-10, 3}, 0.5}}};
  EXPECT_TRUE(bounded(nested, 10));
  EXPECT_FALSE(bounded(nested, 9));
  EXPECT_TRUE(at_least(nested, -10));
  EXPECT_FALSE(at_least(nested, 0));
  EXPECT_FALSE(bounded(~std::uint64_t{0}, 1));
  EXPECT_FALSE(bounded(std::nan(""), 1));
}

TEST(Conditions, OrderAndEncoding) {
  EXPECT_TRUE(ascending(Ints{1, 1, 2}));
  EXPECT_FALSE(ascending(Ints{1, 2, 1}));
  EXPECT_TRUE(all_ascii("a~"));
  EXPECT_FALSE(all_ascii("aé"));
}

}  // namespace
}  // namespace metamorph::harness
