#include "minimum.h"

#include <gtest/gtest.h>

TEST(HandWritten, MinimumInTheMiddle) { EXPECT_EQ(find_min({2, 1, 4, 3}), 1); }
TEST(HandWritten, MinimumOfOne) { EXPECT_EQ(find_min({7}), 7); }
TEST(HandWritten, NegativeMinimum) { EXPECT_EQ(find_min({5, -2, 9}), -2); }

TEST(HandWritten, SumOfNothing) { EXPECT_EQ(sum({}), 0); }
TEST(HandWritten, SumOfSome) { EXPECT_EQ(sum({1, 2, 3, 4}), 10); }
TEST(HandWritten, SumBeyondInt) { EXPECT_EQ(sum({2000000000, 1000000000}), 3000000000); }
