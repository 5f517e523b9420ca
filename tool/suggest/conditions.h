// The conditions that a function may need of its inputs, or a relation of its cases.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "suggest/subject.h"

namespace metamorph::tool::suggest {

/// Some of a function's conditions, a bit for each.
using Mask = std::uint64_t;

struct Condition {
  /// From the least restrictive to the most.
  enum class Kind : std::uint8_t {
    not_empty,
    ordered,
    sorted,
    ascii,
    same_size,
    in_range,
    several,
    not_zero,
    not_negative,
    positive,
    brief,
    bounded,
  };

  Kind kind;
  std::string text;
  long bound = 0;
};

class Conditions {
 public:
  Conditions() = default;
  explicit Conditions(const Subject& subject);

  llvm::ArrayRef<Condition> all() const { return all_; }
  Mask of(std::initializer_list<Condition::Kind> kinds) const;
  /// No number's magnitude is above this. Empty if there is no number.
  Mask bounded(long bound) const;
  /// Those that rule out inputs of some sign.
  Mask signs() const;

  /// Each condition of the mask alone.
  std::vector<Mask> each(Mask mask) const;
  /// The C++ for all of them.
  std::string text(Mask mask) const;

 private:
  std::vector<Condition> all_;
};

}  // namespace metamorph::tool::suggest
