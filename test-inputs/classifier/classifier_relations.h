// Generators and transformations for classifier.h. Only the tests include this.
#pragma once

#include <metamorph/metamorph.h>

#include <algorithm>
#include <numeric>

#include "classifier.h"

// Whole numbers from a small range make ties, where classifiers go wrong, common.
inline Features random_features(std::size_t count) {
  return metamorph::vector(count, count, [] { return 1.0 * metamorph::pick(0, 6); });
}

// Rows have distinct features: with contradictory rows an SVM has no single best solution.
inline std::vector<Row> random_rows() {
  const std::size_t count = metamorph::pick(1, 4);
  const auto random_row = [&] { return Row{random_features(count), metamorph::pick(0, 2)}; };
  std::vector<Row> rows;
  for (const Row& row : metamorph::vector(1, 12, random_row)) {
    const auto is_twin = [&](const Row& other) { return other.features == row.features; };
    if (std::none_of(rows.begin(), rows.end(), is_twin)) rows.push_back(row);
  }
  return rows;
}

template <class Change>
void change_features(std::vector<Row>& rows, Features& query, Change change) {
  for (Row& row : rows) change(row.features);
  change(query);
}

inline void permute_features(std::vector<Row>& rows, Features& query) {
  std::vector<std::size_t> order(query.size());
  std::iota(order.begin(), order.end(), 0);
  metamorph::permute(order);
  change_features(rows, query, [&](Features& features) {
    const Features old = features;
    for (std::size_t i = 0; i < order.size(); ++i) features[i] = old[order[i]];
  });
}

inline void add_constant_feature(std::vector<Row>& rows, Features& query) {
  const double value = metamorph::pick(0, 100);
  change_features(rows, query, [&](Features& features) { features.push_back(value); });
}

inline void convert_to_fahrenheit(std::vector<Row>& rows, Features& query) {
  const std::size_t i = metamorph::pick<std::size_t>(0, query.size() - 1);
  change_features(rows, query, [&](Features& features) { features[i] = features[i] * 1.8 + 32; });
}

// Returns each old label's new one.
inline std::vector<int> permute_labels(std::vector<Row>& rows) {
  std::vector<int> new_label{0, 1, 2};
  metamorph::permute(new_label);
  for (Row& row : rows) row.label = new_label.at(row.label);
  return new_label;
}

inline Scores relabelled(const Scores& scores, const std::vector<int>& new_label) {
  Scores result;
  for (const auto& [label, score] : scores) result[new_label.at(label)] = score;
  return result;
}

// Makes the query a training row, the only one with its features, and returns its label.
inline int teach(std::vector<Row>& rows, const Features& query) {
  const auto is_twin = [&](const Row& row) { return row.features == query; };
  rows.erase(std::remove_if(rows.begin(), rows.end(), is_twin), rows.end());
  const int label = metamorph::pick(0, 2);
  metamorph::insert(rows, Row{query, label});
  return label;
}

inline double total(const Scores& scores) {
  double votes = 0;
  for (const auto& entry : scores) votes += entry.second;
  return votes;
}
