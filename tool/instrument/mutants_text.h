// Maps code to the text of a file, where macros allow it.
#pragma once

#include <optional>
#include <string>

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class ASTContext;
}  // namespace clang

namespace metamorph::tool {

struct FileSpan {
  clang::FileID file;
  unsigned begin = 0;
  unsigned end = 0;
  llvm::StringRef text;

  bool contains(const FileSpan& other) const {
    return file == other.file && begin <= other.begin && other.end <= end;
  }
};

/// Where the tokens are written. Nothing if they are only part of a macro's body.
std::optional<FileSpan> span_of(clang::SourceRange tokens, const clang::ASTContext& context);

/// Whether the code can be put in parentheses: its brackets pair up and it holds no directive.
bool is_self_contained(llvm::StringRef code);

/// Whether the code can also be repeated on one line. It must be short, as nested mutants repeat
/// it.
bool is_repeatable(llvm::StringRef code);

}  // namespace metamorph::tool
