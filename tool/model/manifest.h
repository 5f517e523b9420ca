// What was generated for one source: `<stem>.mt.json`. File names are relative to its folder.
#pragma once

#include <string>
#include <vector>

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include "model/constants.h"

namespace metamorph::tool {

struct Companion {
  std::string file;
  std::string identity;
  std::string annotation_file;  ///< The real path of the file with its relations.
  std::string symbol;
  bool defined_here = false;  ///< This source holds the function's non-inline definition.
};

struct Manifest {
  std::string source;  ///< Absolute.
  std::string prelude;
  std::string unit;    ///< C++. For a C++ source, its object stands in for the source's.
  std::string c_unit;  ///< Only for a C source; its object stands in for the source's.
  bool defines_main = false;
  std::vector<Companion> companions;
  std::vector<std::string> helper_files;  ///< Absolute. Generation read them; the source does not.
  std::vector<std::string> c_exports;     ///< The lines of `c_unit` that follow the source.
  ConstantGraph constants;
};

llvm::json::Value toJSON(const Companion& companion);
llvm::json::Value toJSON(const Manifest& manifest);
bool fromJSON(const llvm::json::Value& json, Companion& companion, llvm::json::Path path);
bool fromJSON(const llvm::json::Value& json, Manifest& manifest, llvm::json::Path path);

/// The manifest's file name.
std::string manifest_name(const std::string& stem);

llvm::Expected<Manifest> read_manifest(const std::string& path);

}  // namespace metamorph::tool
