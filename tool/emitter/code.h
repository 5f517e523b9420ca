// Builds the text of a generated file.
#pragma once

#include <set>
#include <string>

#include "fmt/core.h"
#include "llvm/ADT/StringRef.h"
#include "model/function.h"

namespace metamorph::tool {

/// A C++ string literal.
std::string literal(llvm::StringRef text);

/// The first line of every file generated from this source. It tells whose file it is.
std::string banner(const std::string& source);

class Code {
 public:
  /// In generated text `@name` stands for `mt_name`, lengthened until it is none of `user_names`.
  explicit Code(std::string path, std::set<std::string> user_names = {})
      : path_(std::move(path)), user_names_(std::move(user_names)) {}

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  /// A line that ends in `{`. Those that follow are indented until `close`.
  template <class... Arguments>
  void open(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const std::string head = fmt::format(format, std::forward<Arguments>(arguments)...);
    add(head.empty() ? "{" : head + " {");
    ++depth_;
  }
  void close(const char* ending = "");
  void blank();

  /// Lines in which `@` is an ordinary character.
  void verbatim(llvm::StringRef text);

  /// The user's code between two pieces of ours. A compiler places all three at the clause.
  void clause(const std::string& prefix, const Clause& clause, const std::string& suffix);
  /// Our code, which a compiler places at the user's line.
  void line_at(const Place& place, const std::string& text);

  std::string take() { return std::move(text_); }

 private:
  void add(const std::string& text);
  void append(llvm::StringRef text);
  void move_to(const Place& place);
  std::string indented(llvm::StringRef text) const;
  std::string resolved(llvm::StringRef text) const;

  std::string path_;
  std::set<std::string> user_names_;
  std::string text_;
  unsigned lines_ = 0;
  unsigned depth_ = 0;
  std::string pretended_file_;  ///< Empty unless the last #line named a user's file.
};

}  // namespace metamorph::tool
