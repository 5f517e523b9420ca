#include "classifier.h"

#include <libsvm/svm.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <random>

#include "../common/planted.h"

namespace {

// Maps each feature's range in the training rows to [0, 1], and drops features that never vary.
Features scaled(const Features& features, const std::vector<Row>& rows) {
  Features result(features.size(), 0.0);
  std::size_t count = features.size();
  if (planted("skips_last_feature")) --count;
  for (std::size_t i = 0; i < count; ++i) {
    double low = rows.front().features[i], high = low;
    for (const Row& row : rows) {
      low = std::min(low, row.features[i]);
      high = std::max(high, row.features[i]);
    }
    if (low == high) continue;
    if (planted("scales_from_zero")) low = 0;
    result[i] = (features[i] - low) / (high - low);
  }
  return result;
}

double squared_distance(const Features& a, const Features& b) {
  double total = 0;
  for (std::size_t i = 0; i < a.size(); ++i) total += (a[i] - b[i]) * (a[i] - b[i]);
  return total;
}

std::vector<svm_node> svm_nodes(const Features& features) {
  std::vector<svm_node> nodes;
  for (const double value : features) nodes.push_back({static_cast<int>(nodes.size()) + 1, value});
  nodes.push_back({-1, 0});
  return nodes;
}

svm_parameter svm_settings(std::size_t features) {
  svm_parameter settings{};
  settings.svm_type = C_SVC;
  settings.kernel_type = RBF;
  settings.gamma = 8;
  if (planted("default_gamma")) settings.gamma = 1.0 / static_cast<double>(features);
  settings.C = 1000;
  settings.eps = 1e-8;
  settings.cache_size = 1;
  return settings;
}

// libsvm gives one margin for each pair of labels, in the model's order of labels.
// Each counts as up to one vote for the winner, and one against the loser.
Scores soft_votes(const svm_model& model, const std::vector<svm_node>& query) {
  std::vector<int> labels(model.label, model.label + model.nr_class);
  if (planted("assumes_sorted_labels")) std::sort(labels.begin(), labels.end());
  std::vector<double> margins(labels.size() * labels.size());
  svm_predict_values(&model, query.data(), margins.data());
  Scores scores;
  auto margin = margins.begin();
  for (std::size_t i = 0; i < labels.size(); ++i) {
    scores.try_emplace(labels[i], 0);
    for (std::size_t j = i + 1; j < labels.size(); ++j, ++margin) {
      scores[labels[i]] += std::tanh(*margin);
      scores[labels[j]] -= std::tanh(*margin);
    }
  }
  return scores;
}

}  // namespace

int best_label(const Scores& scores) {
  const auto by_score = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(scores.begin(), scores.end(), by_score)->first;
}

Scores svm_scores(const std::vector<Row>& rows, const Features& query) {
  std::vector<std::vector<svm_node>> nodes;
  std::vector<svm_node*> points;
  std::vector<double> labels;
  for (const Row& row : rows) {
    points.push_back(nodes.emplace_back(svm_nodes(scaled(row.features, rows))).data());
    labels.push_back(row.label);
  }
  const svm_problem problem{static_cast<int>(rows.size()), labels.data(), points.data()};
  const svm_parameter settings = svm_settings(query.size());
  svm_set_print_string_function([](const char*) {});
  const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &settings),
                                                            destroy);

  Features point = query;
  if (planted("truncates_query")) point.front() = std::trunc(point.front());
  return soft_votes(*model, svm_nodes(scaled(point, rows)));
}

Scores knn_scores(const std::vector<Row>& rows, const Features& query, int k) {
  constexpr double rounding = 1e-12;
  const Features point = scaled(query, rows);
  std::multimap<double, int> by_distance;
  for (const Row& row : rows)
    by_distance.emplace(squared_distance(scaled(row.features, rows), point), row.label);

  Scores scores;
  double reach = 0;
  for (const auto& [distance, label] : by_distance) {
    if (k-- > 0) reach = distance;
    if (planted("earlier_row_wins_ties") && k < 0) reach = -1;
    scores[label] += distance <= reach * (1 + rounding) ? 1 : 0;
  }
  return scores;
}

int bagged_vote(const std::vector<Row>& rows, const Features& query) {
  static std::mt19937 engine;
  std::size_t last = rows.size() - 1;
  if (planted("never_draws_last_row") && last > 0) --last;
  std::uniform_int_distribution<std::size_t> index(0, last);
  std::vector<Row> resample;
  while (resample.size() < rows.size()) resample.push_back(rows[index(engine)]);
  return best_label(knn_scores(resample, query, 1));
}
