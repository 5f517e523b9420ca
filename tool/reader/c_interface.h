// C++ cannot include a C source, so what the tests need of one is declared again.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "model/source.h"
#include "reader/reading.h"

namespace metamorph::tool {

/// Tells the declarations that C++ gets from a header from those that it must be told.
class CHeaders {
 public:
  CHeaders(const clang::SourceManager& sources, const Helpers& helpers)
      : sources_(sources), helpers_(helpers) {}

  /// Whether it comes from a system header, or one that a helper includes. Remembers the header.
  bool provide(clang::SourceLocation location);
  bool provide(const clang::Decl& declaration);

  /// The lines that include the headers asked for so far, in the source's order.
  std::vector<std::string> include_lines() const;

 private:
  const clang::SourceManager& sources_;
  const Helpers& helpers_;
  std::set<clang::FileID> used_;
};

/// `words` are those of the clauses and helpers, and the names of the annotated functions.
CInterface read_c_interface(const Names& words, const std::string& scope, CHeaders& headers,
                            Reading& reading);

}  // namespace metamorph::tool
