#include "classifier.h"

#include <gtest/gtest.h>

namespace {

constexpr int cherry = 0, apple = 1, melon = 2;

// Width in centimetres, and weight in grams.
const std::vector<Row> fruit = {
    {{2, 8}, cherry},  {{3, 11}, cherry},   {{7, 150}, apple},   {{8, 190}, apple},
    {{9, 230}, apple}, {{17, 1400}, melon}, {{19, 1900}, melon}, {{22, 2500}, melon},
};

TEST(HandWritten, SvmTellsFruitApart) {
  EXPECT_EQ(best_label(svm_scores(fruit, {2, 9})), cherry);
  EXPECT_EQ(best_label(svm_scores(fruit, {8, 200})), apple);
  EXPECT_EQ(best_label(svm_scores(fruit, {20, 2000})), melon);
}

TEST(HandWritten, SvmFitsItsTrainingRows) {
  for (const Row& row : fruit) EXPECT_EQ(best_label(svm_scores(fruit, row.features)), row.label);
}

TEST(HandWritten, NearestNeighboursVote) {
  EXPECT_EQ(knn_scores(fruit, {2, 9}, 3), (Scores{{cherry, 2}, {apple, 1}, {melon, 0}}));
  EXPECT_EQ(best_label(knn_scores(fruit, {20, 2000}, 1)), melon);
}

TEST(HandWritten, BaggedMajorityIsRight) {
  Scores votes;
  for (int member = 0; member < 101; ++member) ++votes[bagged_vote(fruit, {8, 200})];
  EXPECT_EQ(best_label(votes), apple);
}

}  // namespace
