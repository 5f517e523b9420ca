// Reads a struct or class: its fields, and how an object of it can be made.
#pragma once

#include "reader/type_facts.h"

namespace metamorph::tool {

/// The type is complete, has a name, and is not the standard library's.
void read_record(clang::QualType type, clang::Sema& sema, TypeNames& names, TypeFacts& facts);

}  // namespace metamorph::tool
