// What one type is like by itself, before its parts are taken into account.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "clang/AST/Type.h"
#include "model/type.h"
#include "reader/type_names.h"

namespace clang {
class Sema;
}

namespace metamorph::tool {

/// A type has a trait if it allows it and so do its parts. See the runtime's `Described`.
enum Trait : std::uint8_t {
  drawable = 1,
  loadable = 2,
  copyable = 4,
  plain = 8,
  comparable = 16,
  all_traits = 31,
};

/// What `a == b` finds.
enum class Equality : std::uint8_t { none, converted, inherited, own };

struct TypePart {
  std::string path;  ///< What leads to it from the whole: `.cents`, `[0]`.
  clang::QualType type;
  unsigned decides = all_traits;  ///< The traits that the whole can have only if it has them.
  bool is_template_argument = false;
};

struct TypeFacts {
  unsigned allowed = all_traits;
  std::vector<TypePart> parts;
  /// Each completes "... is", as in "a pointer".
  std::string why_not_drawable;
  std::string why_not_comparable;

  bool is_described = false;
  bool has_hidden_state = false;
  bool has_elements = false;  ///< The runtime can read it as a container or an optional.
  Equality equality = Equality::none;
  TypeDescription description;
  std::vector<std::vector<clang::QualType>> constructor_arguments;

  void forbid(unsigned traits) { allowed &= ~traits; }
  void refuse(unsigned traits, const std::string& why);
};

/// The type must be canonical and unqualified.
TypeFacts facts_of(clang::QualType type, clang::Sema& sema, TypeNames& names);

}  // namespace metamorph::tool
