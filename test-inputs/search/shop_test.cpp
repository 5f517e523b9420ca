#include "shop.h"

#include <gtest/gtest.h>

namespace {

using Ids = std::vector<int>;

class HandWritten : public testing::Test {
 protected:
  Ids hits() const { return shop.search(query); }

  const Shop shop{{{1, "red wool socks", 900, 4200},
                   {2, "blue wool scarf", 2400, 300},
                   {3, "red teapot", 1500, 12000}}};
  Query query;
};

TEST_F(HandWritten, AllTermsMustMatch) {
  query.terms = {"red", "wool"};
  EXPECT_EQ(hits(), Ids{1});
}

TEST_F(HandWritten, ExcludesATerm) {
  query.excluded = {"wool"};
  EXPECT_EQ(hits(), Ids{3});
}

TEST_F(HandWritten, QuerySyntaxIsOnlyText) {
  query.terms = {"\" OR red"};
  EXPECT_EQ(hits(), Ids{});
}

TEST_F(HandWritten, FiltersByPriceAndDistance) {
  query.cents = {500, 2000};
  query.metres = {0, 5000};
  EXPECT_EQ(hits(), Ids{1});
}

TEST_F(HandWritten, Sorts) {
  query.order = Order::cheapest;
  EXPECT_EQ(hits(), (Ids{1, 3, 2}));
  query.order = Order::nearest;
  EXPECT_EQ(hits(), (Ids{2, 1, 3}));
}

}  // namespace
