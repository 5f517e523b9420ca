// The shared stock, and generators and transformations for shop.h. Only the tests include this.
#pragma once

#include <metamorph/metamorph.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "shop.h"

// Built once and shared by all checks, as a real index would be.
inline const Shop& sample_shop() {
  static const Shop shop([] {
    std::vector<Product> stock;
    for (const std::string colour : {"red", "blue", "red and blue"})
      for (const std::string cloth : {" wool", " cotton"})
        for (const char* kind : {" socks", " t-shirt", " café apron", " 12\" scarf"}) {
          const int id = static_cast<int>(stock.size()) + 1;
          stock.push_back({id, colour + cloth + kind, 100 * (id * 7 % 20 + 1), id * 370 % 5000});
        }
    return stock;
  }());
  return shop;
}

inline std::string random_word() {
  return metamorph::one_of({"red", "blue", "wool", "cotton", "socks", "shirt", "Cafe", "teapot"});
}

// Round limits often equal a product's own value, where a filter is most often wrong.
inline int random_limit() { return 100 * metamorph::pick(0, 50); }

inline Range random_range() {
  if (metamorph::pick(0, 3) < 3) return {};
  const int low = random_limit() / 2;
  return {low, low + random_limit()};
}

inline Query random_query() {
  return {metamorph::vector(0, 3, random_word), metamorph::vector(0, 1, random_word),
          random_range(), random_range(), metamorph::any<Order>()};
}

inline bool starts_with(const std::vector<int>& hits, const std::vector<int>& first) {
  return first.size() <= hits.size() && std::equal(first.begin(), first.end(), hits.begin());
}

// Each of these returns the query with a filter, and with the opposite filter.

inline std::pair<Query, Query> split_range(const Query& query, Range Query::* range) {
  const int limit = random_limit();
  Query below = query, above = query;
  (below.*range).high = std::min((query.*range).high, limit);
  (above.*range).low = std::max((query.*range).low, limit + 1);
  return {below, above};
}

inline auto split_by_price(const Query& query) { return split_range(query, &Query::cents); }
inline auto split_by_distance(const Query& query) { return split_range(query, &Query::metres); }

inline std::pair<Query, Query> split_by_keyword(const Query& query) {
  const std::string word = random_word();
  Query with = query, without = query;
  with.terms.push_back(word);
  without.excluded.push_back(word);
  return {with, without};
}
