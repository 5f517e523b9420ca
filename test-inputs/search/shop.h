// Nobody can list the right hits for every query, but related queries must have related hits.
#pragma once

#include <metamorph/annotations.h>

#include <cstddef>
#include <limits>
#include <memory>
#include <string>
#include <vector>

struct Product {
  int id;
  std::string title;
  int cents;
  int metres;  // From the customer to the seller.
};

// Includes both ends.
struct Range {
  int low = 0;
  int high = std::numeric_limits<int>::max();
};

enum class Order { relevance, cheapest, nearest };

struct Query {
  std::vector<std::string> terms;     // A title must have all of these,
  std::vector<std::string> excluded;  // and none of these.
  Range cents, metres;
  Order order = Order::relevance;
};

// Keeps its stock in SQLite, with an FTS5 index of the titles.
class Shop {
 public:
  explicit Shop(const std::vector<Product>& stock);
  ~Shop();

  // Returns the ids of the hits.
  MT_INCLUDE("shop_relations.h")
  MT_INPUT(self, std::cref(sample_shop()))
  MT_INPUT(query, random_query())
  MT_NARROWS(price, query = split_by_price(query).first)
  MT_NARROWS(distance, query = split_by_distance(query).first)
  MT_NARROWS(keyword, query.terms.push_back(random_word()))
  MT_REORDERS(price, query.order = Order::cheapest)
  MT_REORDERS(distance, query.order = Order::nearest)
  MT_SPLITS(price, query, split_by_price, self.get().search(query))
  MT_SPLITS(distance, query, split_by_distance, self.get().search(query))
  MT_SPLITS(keyword, query, split_by_keyword, self.get().search(query))
  MT_RELATION(cheapest_come_first,
              when(mt::assume(query.order == Order::cheapest); query = split_by_price(query).first),
              then(starts_with(before, after)))
  MT_RELATION(nearest_come_first,
              when(mt::assume(query.order == Order::nearest);
                   query = split_by_distance(query).first),
              then(starts_with(before, after)))
  MT_RELATION(own_title,
              when(int hit = mt::one_of(before); query.terms.push_back(self.get().title(hit))),
              then(std::count(after.begin(), after.end(), hit) == 1))
  std::vector<int> search(const Query& query) const;

  // The first five hits. Near ties in relevance may fall either way, so one of them may differ.
  MT_INPUT(self, std::cref(sample_shop()))
  MT_INPUT(query, random_query())
  MT_RELATION(swapped_terms, when(mt::permute(query.terms)),
              then(mt::similarity(after, before) >= 0.6))
  std::vector<int> first_page(const Query& query) const;

  std::string title(int id) const;

 private:
  class Database;
  std::unique_ptr<Database> database_;
};
