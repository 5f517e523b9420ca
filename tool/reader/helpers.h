// The headers that `include` names. They need the runtime and the whole source before them, so the
// reader does not parse them; it learns what it must from their tokens.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clang/Basic/FileEntry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "model/source.h"
#include "reader/annotation.h"
#include "reader/diagnostics.h"

namespace clang {
class Preprocessor;
}

namespace metamorph::tool {

class Helpers {
 public:
  Helpers(clang::Preprocessor& preprocessor, Diagnostics& diagnostics)
      : preprocessor_(preprocessor), diagnostics_(diagnostics) {}

  /// Finds the header as an #include from the annotated file would, and reads it.
  void include(const Span& name);

  /// The error for a header's helper that was not found. It is no mistake yet: the annotations may
  /// be a dependency's, whose helpers are on its own include path only.
  std::optional<Clause> missing_for(clang::SourceLocation annotation) const;

  const std::vector<Helper>& headers() const { return headers_; }
  const std::vector<std::string>& files() const { return files_; }
  /// Whether they include the file, at any depth.
  bool includes(clang::FileEntryRef file) const { return included_.count(&file.getFileEntry()); }

  const Names& words() const { return words_; }
  bool define_equality() const { return define_equality_; }
  /// The T of each `struct Generator<T>`.
  const std::vector<Tokens>& generated_types() const { return generated_types_; }
  /// Nothing if they declare no such function.
  std::optional<bool> function_modifies(llvm::StringRef name, std::size_t argument) const;

 private:
  clang::OptionalFileEntryRef find(llvm::StringRef spelling, clang::OptionalFileEntryRef from,
                                   clang::SourceLocation at) const;
  void read(clang::FileEntryRef file, clang::SourceLocation at);
  void read_include(Tokens after_directive, clang::FileEntryRef from, clang::SourceLocation at);
  void read_word(Tokens tokens, std::size_t index);

  clang::Preprocessor& preprocessor_;
  Diagnostics& diagnostics_;
  std::vector<Helper> headers_;
  std::map<clang::FileID, Clause> missing_;
  std::vector<std::string> files_;
  std::set<const clang::FileEntry*> named_, included_;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> texts_;
  std::deque<std::vector<Token>> tokens_;

  Names words_;
  bool define_equality_ = false;
  std::vector<Tokens> generated_types_;
  std::map<std::string, std::set<std::size_t>> modified_arguments_;
};

}  // namespace metamorph::tool
