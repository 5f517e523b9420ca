// Nobody can say what score a classifier should give a point. One can say what must not affect it.
#pragma once

#include <metamorph/annotations.h>

#include <map>
#include <vector>

using Features = std::vector<double>;

struct Row {
  Features features;
  int label;
};

// For each label of the training rows, how strongly the query seems to have it.
using Scores = std::map<int, double>;

// The label with the highest score; of several, the lowest.
int best_label(const Scores& scores);

// What every classifier should satisfy. The tolerance allows for an iterative solver.
#define CLASSIFIER_RELATIONS(tolerance)                                                          \
  MT_INPUT(rows, random_rows())                                                                  \
  MT_INPUT(query, random_features(rows.front().features.size()))                                 \
  MT_RELATION(permuted_rows, when(mt::permute(rows)), then(mt::close(after, before, tolerance))) \
  MT_RELATION(permuted_features, when(permute_features(rows, query)),                            \
              then(mt::close(after, before, tolerance)))                                         \
  MT_RELATION(permuted_labels, when(auto new_label = permute_labels(rows)),                      \
              then(mt::close(after, relabelled(before, new_label), tolerance)))                  \
  /* Noise that must not matter. */                                                              \
  MT_RELATION(uninformative_feature, when(add_constant_feature(rows, query)),                    \
              then(mt::close(after, before, tolerance)))                                         \
  /* Semantically equivalent input. */                                                           \
  MT_RELATION(other_units, when(convert_to_fahrenheit(rows, query)),                             \
              then(mt::close(after, before, tolerance)))

// A support vector machine, trained by libsvm.
MT_INCLUDE("classifier_relations.h")
CLASSIFIER_RELATIONS(1e-3)
// Heuristic: close inputs give close outputs. Nearest neighbours make no such promise.
MT_RELATION(close_query, when(mt::perturb(query, 1e-4)), then(mt::close(after, before, 1e-2)))
Scores svm_scores(const std::vector<Row>& rows, const Features& query);

// The votes of the k nearest rows, and of any that tie with the last of them.
CLASSIFIER_RELATIONS(1e-9)
MT_INPUT(k, mt::pick(1, 5))
// A constant score would satisfy all of the above, so these two require the scores to change.
MT_RELATION(taught_the_query, when(int label = teach(rows, query); k = 1),
            then(best_label(after) == label && total(after) == 1))
MT_RELATION(one_more_neighbour, when(++k; mt::assume(k <= static_cast<int>(rows.size()))),
            then(total(after) >= total(before) && total(after) >= k))
Scores knn_scores(const std::vector<Row>& rows, const Features& query, int k);

// One member of a bagged ensemble: the nearest neighbour in a random resample of the rows.
// Statistical: single answers differ from call to call, but their distribution must not.
MT_INPUT(rows, random_rows())
MT_INPUT(query, random_features(rows.front().features.size()))
MT_RELATION(permuted_rows, when(mt::permute(rows)), samples(200), cases(40),
            then(mt::same_distribution(after, before)))
int bagged_vote(const std::vector<Row>& rows, const Features& query);
