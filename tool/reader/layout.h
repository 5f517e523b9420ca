// A record's fields, with those of its bases and anonymous members, as one flat list.
#pragma once

#include <string>
#include <vector>

#include "clang/AST/Type.h"
#include "model/type.h"
#include "reader/type_names.h"

namespace metamorph::tool {

struct Member {
  Field field;
  clang::QualType type;
  bool is_public = true;
  bool is_mutable = false;
  bool is_copied_by_hand = false;  ///< Some class around it has a copy constructor of its own.
};

struct Layout {
  std::vector<Member> members;
  Initializer initializer;  ///< Meaningful for an aggregate.
  /// Why the members do not tell the value, completing "... is"; empty if they do.
  std::string obscurity;
};

bool is_aggregate(const clang::RecordDecl& record);

Layout layout_of(const clang::RecordDecl& record, TypeNames& names);

}  // namespace metamorph::tool
