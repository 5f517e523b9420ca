#include "values/bags.h"

#include <algorithm>
#include <unordered_map>

#include "values/compare.h"

namespace metamorph::detail {
namespace {

// Up to this many classes, comparing with each is cheaper than hashing.
constexpr std::size_t few_classes = 48;

class Classifier {
 public:
  Classifier(const Bag& operations, bool exact) : operations_(operations), exact_(exact) {}

  EqualClass& class_of(const void* element) {
    if (classes_.size() <= few_classes) {
      for (EqualClass& known : classes_) {
        if (operations_.equal(known.example, element)) return known;
      }
      return classes_.emplace_back(EqualClass{element, {}});
    }
    while (index_.size() < classes_.size())
      index_.emplace(hash(classes_[index_.size()].example), index_.size());
    const std::uint64_t key = hash(element);
    for (auto at = index_.find(key); at != index_.end() && at->first == key; ++at) {
      if (operations_.equal(classes_[at->second].example, element)) return classes_[at->second];
    }
    index_.emplace(key, classes_.size());
    return classes_.emplace_back(EqualClass{element, {}});
  }

  std::vector<EqualClass> take() { return std::move(classes_); }

 private:
  std::uint64_t hash(const void* element) const {
    return hash_of(value_of({element, operations_.describe}), {!exact_, false});
  }

  const Bag& operations_;
  bool exact_;
  std::vector<EqualClass> classes_;
  std::unordered_multimap<std::uint64_t, std::size_t> index_;
};

}  // namespace

std::vector<EqualClass> classify(const Bag& left, const Bag& right, bool exact) {
  Classifier classifier(left, exact);
  for (std::size_t i = 0; i < left.size; ++i) ++classifier.class_of(left.elements[i]).counts[0];
  for (std::size_t i = 0; i < right.size; ++i) ++classifier.class_of(right.elements[i]).counts[1];
  return classifier.take();
}

Overlap overlap(const Bag& left, const Bag& right, bool exact) {
  Overlap found{left.size, right.size, 0};
  for (const EqualClass& equals : classify(left, right, exact))
    found.shared += std::min(equals.counts[0], equals.counts[1]);
  return found;
}

Overlap distinct_overlap(const Bag& left, const Bag& right) {
  Overlap found{};
  for (const EqualClass& equals : classify(left, right)) {
    found.left += equals.counts[0] > 0;
    found.right += equals.counts[1] > 0;
    found.shared += equals.counts[0] > 0 && equals.counts[1] > 0;
  }
  return found;
}

}  // namespace metamorph::detail
