// Reports mistakes in annotations as Clang diagnostics.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>

#include "llvm/ADT/STLFunctionalExtras.h"
#include "reader/annotation.h"

namespace clang {
class DiagnosticsEngine;
}

namespace metamorph::tool {

/// Replaces `length` characters. One without a valid location is no fix.
struct Fix {
  clang::SourceLocation begin;
  std::size_t length = 0;
  std::string text;
};

/// Replaces the span's tokens, unless macros made them.
Fix replacing(const Span& span, std::string text);

/// The candidate that `word` is most likely a misspelling of; empty if none is near.
std::string nearest(llvm::StringRef word, llvm::ArrayRef<std::string> candidates);

/// `'a', 'b' and 'c'`
std::string listed(llvm::ArrayRef<std::string> words);

class Diagnostics {
 public:
  explicit Diagnostics(clang::DiagnosticsEngine& engine) : engine_(engine) {}

  /// An error that every instantiation of a template repeats is shown once.
  void error(clang::SourceLocation at, const std::string& message, const Fix& fix = {});
  void warning(clang::SourceLocation at, const std::string& message);
  /// Belongs to the last error.
  void note(clang::SourceLocation at, const std::string& message);

  /// Ends `message` with "did you mean" and a fix-it, or else with `otherwise`.
  void unknown(const Span& word, const std::string& message, llvm::ArrayRef<std::string> candidates,
               const std::string& otherwise);

  /// Runs `work` without reporting anything, and returns its first error.
  std::string first_error_of(llvm::function_ref<void()> work);

  std::size_t errors() const { return errors_; }

 private:
  clang::DiagnosticsEngine& engine_;
  std::set<std::pair<clang::SourceLocation, std::string>> reported_;
  std::size_t errors_ = 0;
  bool last_was_shown_ = false;
  std::string* caught_ = nullptr;
};

/// While it lives Clang reports nothing, so the reader may ask about code that might not compile.
class Silence {
 public:
  explicit Silence(clang::DiagnosticsEngine& engine);
  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence();

 private:
  clang::DiagnosticsEngine& engine_;
  bool was_silent_;
};

}  // namespace metamorph::tool
