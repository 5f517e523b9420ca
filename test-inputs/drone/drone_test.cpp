#include "drone.h"

#include <gtest/gtest.h>

namespace {

void expect_landing(const World& world) {
  const Flight flight = fly(world);
  EXPECT_EQ(flight.outcome, Outcome::landed);
  EXPECT_LT(length(flight.path.back() - world.pad), 0.25);
  EXPECT_LT(flight.path.size(), 40U);
}

TEST(HandWritten, CrossesAnEmptyField) { expect_landing({{0, 0, 0}, {30, 0, 0}, {}}); }

TEST(HandWritten, PassesAnObstacle) { expect_landing({{0, 0, 0}, {40, 0, 0}, {{{20, 1, 0}, 4}}}); }

TEST(HandWritten, WeavesThroughTwo) {
  expect_landing({{0, 0, 0}, {50, 10, 0}, {{{15, 5, 0}, 3}, {{32, 4, 0}, 4}}});
}

TEST(HandWritten, AvoidsAnObstacleDeadAhead) {
  expect_landing({{0, 0, 0}, {40, 0, 0}, {{{20, 0, 0}, 5}}});
}

}  // namespace
