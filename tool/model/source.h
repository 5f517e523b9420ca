// All that Metamorph knows of one parsed source. It owns its data, and outlives the AST.
#pragma once

#include <string>
#include <vector>

#include "model/constants.h"
#include "model/function.h"
#include "model/type.h"

namespace metamorph::tool {

/// A header named by `include`.
struct Helper {
  std::string path;  ///< Absolute.
  Place place;
};

/// A function or variable of a C source that the C++ side reaches through a pointer.
struct CExport {
  std::string name;
  std::string pointer;          ///< The exported pointer's name, unique to this source.
  bool is_inline_only = false;  ///< A C99 inline definition, which has no address of its own.
};

/// What C++ must be told of a C source, which it cannot include.
struct CInterface {
  std::string scope;                      ///< The namespace that holds the declarations.
  std::vector<std::string> includes;      ///< Lines that bring in headers.
  std::vector<std::string> declarations;  ///< C++, each after those that it needs.
  std::vector<Macro> macros;
  std::vector<CExport> exports;
};

/// A function without relations that the source defines. Any other annotations on it are read.
struct UntestedFunction {
  Function function;
  std::string obstacle;  ///< The error that a relation on it would meet; empty if none.
};

struct SourceModel {
  std::string path;  ///< Absolute.
  bool is_c = false;
  bool defines_main = false;

  std::vector<Function> functions;
  std::vector<UntestedFunction> untested;  ///< Only with ReaderOptions::read_untested.
  std::vector<TypeDescription> types;
  std::vector<Helper> helpers;
  std::vector<std::string> helper_files;   ///< The helpers and what they include, for depfiles.
  std::vector<std::string> hidden_macros;  ///< The user's macros that could break the runtime.
  CInterface c;
  ConstantGraph constants;
};

}  // namespace metamorph::tool
