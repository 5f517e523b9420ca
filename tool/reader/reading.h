// What the steps that read one source have in common.
#pragma once

#include "model/function.h"
#include "reader/annotation.h"
#include "reader/diagnostics.h"
#include "reader/helpers.h"
#include "reader/name_index.h"
#include "reader/type_graph.h"
#include "reader/type_names.h"

namespace metamorph::tool {

struct Reading {
  clang::Sema& sema;
  clang::ASTContext& context;
  clang::Preprocessor& preprocessor;
  Diagnostics& diagnostics;
  const Helpers& helpers;
  const NameIndex& index;
  TypeNames& names;
  TypeGraph& types;
};

}  // namespace metamorph::tool
