#pragma once

#include <map>
#include <type_traits>
#include <vector>

namespace metamorph::tool::suggest {

/// Keeps the order of equal keys. Clang warns about std::stable_sort in GCC 12's library.
template <class T, class Key>
void sort_by(std::vector<T>& items, Key key_of) {
  std::multimap<std::invoke_result_t<Key, const T&>, T> sorted;
  for (T& item : items) {
    auto key = key_of(item);
    sorted.emplace(std::move(key), std::move(item));
  }
  items.clear();
  for (auto& [key, item] : sorted) items.push_back(std::move(item));
}

}  // namespace metamorph::tool::suggest
