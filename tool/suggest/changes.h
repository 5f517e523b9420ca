// The ways to get a follow-up from a source that a function's signature allows.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "suggest/subject.h"

namespace metamorph::tool::suggest {

struct Change {
  /// A relation can only be made redundant by one of an earlier kind, or of its own.
  enum class Kind : std::uint8_t {
    ignore,  ///< Finds a parameter that does not matter. It is never suggested.
    keep,    ///< No change: the output is compared with the input.
    swap,
    permute,
    reverse,
    rotate,
    recase,
    round_trip,

    feed_back,
    shift,
    scale,
    negate,
    step,      ///< Adds a constant.
    multiply,  ///< By a constant.
    combine,   ///< Adds one parameter to another.
    grow,
    insert,
    remove,
    duplicate,
    split,
    repeat,
    pad,
    compose,
  };

  Kind kind;
  std::string name;
  std::set<std::string> parts;  ///< What it changes: `count`, `point.x`.
  std::string statements;       ///< Empty if there is one call.

  /// The catalogue's own macro for an effect of this change, by `key_of` that effect.
  std::map<std::string, std::string> macros = {};

  /// If these are set, the only effect is that they are equal. Otherwise they are the two outputs.
  std::string expected = {}, actual = {};

  /// Expressions that the output may be multiplied by, or be shifted in proportion to.
  Words factors = {}, terms = {};

  bool is_special = false;  ///< It is one case of its kind of change, and implies no other.
  bool rounds = false;      ///< Its arithmetic is not exact.
  const Definition* partner = nullptr;

  bool is_any(std::initializer_list<Kind> kinds) const { return llvm::is_contained(kinds, kind); }
};

/// The input's leaves, as in Change::parts.
std::set<std::string> parts_of(const Input& input);

void add_number_changes(const Subject& subject, std::vector<Change>& changes);
void add_sequence_changes(const Subject& subject, std::vector<Change>& changes);

/// All of them, in the order of their kinds, and the narrower before the wider.
std::vector<Change> changes_for(const Subject& subject);

/// `name(...)` with the subject's inputs as arguments, and `argument` in place of `replaced`.
std::string call_with(const std::string& name, const Subject& subject, const Input& replaced,
                      const std::string& argument);

}  // namespace metamorph::tool::suggest
