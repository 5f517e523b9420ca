// Values as C++ expressions that give exactly those values.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "values/value.h"

namespace metamorph::detail {

// A value as one of its types: an optional<int> that holds 5 is level 1, and the 5 is level 0.
struct Typed {
  Typed(const Value& whole);  // NOLINT: implicit, for the outermost type
  Typed(const Value& whole, std::size_t at) : value(whole), level(at) {}

  // As a programmer would write it. Empty if it has no name.
  std::string type() const;
  bool is_standard(std::initializer_list<std::string_view> names) const;
  bool is_nullable() const { return is_standard({"optional", "unique_ptr", "shared_ptr"}); }
  bool is_array() const;
  Typed inner() const { return {value, level - 1}; }

  const Value& value;
  std::size_t level;
};

bool has_move_only_part(const Value& value);
// Whether it is made of fundamental types and the standard library's names alone.
bool is_standard_throughout(std::string_view type);

class Speller {
 public:
  // For where the type is already stated, as after `T name =`.
  std::string initializer(Typed typed);
  // Also reaches a private field.
  std::string field(Typed record, std::string_view object, const std::string& name);

  // What could not be written since the last call, such as "a Shape". A comment stands for it.
  std::string take_obstacle() { return std::exchange(obstacle_, {}); }
  // What the expressions so far need in front of them.
  std::string declarations() const;

 private:
  std::string expression(Typed typed);
  std::string exactly_typed(Typed typed);
  std::string wrapped(Typed wrapper, Typed content);
  std::string null(Typed typed);
  std::string text(Typed typed);
  std::string sequence(Typed typed);
  std::string braces(const Value& value);
  std::string object(Typed typed);
  std::string assignments(const std::string& target, const Value& part);
  std::string give_up(Typed typed);

  std::string obstacle_;
  std::map<std::pair<std::string, std::string>, std::string> tags_;  // by class and field
};

}  // namespace metamorph::detail
