// Small faults, and the copy of a file in which any one of them can be switched on at run time.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace metamorph::tool {

/// One change to the text of a file.
struct Change {
  /// How the copy chooses between the change and the original. Earlier forms enclose later ones.
  enum class Form : std::uint8_t {
    dropped_jump,        ///< A `break` or a `continue` is left out.
    dropped_expression,  ///< An expression whose value is unused is left out.
    truth,               ///< Only the truth of the replacement and of the original matters.
    value,               ///< The replacement has the original's type.
  };

  std::string file;  ///< A real path.
  unsigned begin = 0;
  unsigned end = 0;
  Form form = Form::value;
  std::string replacement;  ///< As a programmer would write it. Empty if the code is dropped.

  /// In the order of the file, each change before those inside it.
  friend bool operator<(const Change& a, const Change& b) {
    return std::tie(a.file, a.begin, b.end, a.form, a.replacement) <
           std::tie(b.file, b.begin, a.end, b.form, b.replacement);
  }
};

struct Mutant {
  Change change;
  unsigned line = 0;
  std::string function;  ///< The qualified name of the function that holds the change.
  std::string symbol;
  unsigned function_first_line = 0;
  unsigned function_last_line = 0;
};

/// `text` with all the mutants of `file` in it, each on its own line as before. A mutant's number
/// is its index in `mutants`, which must be sorted by change.
std::string plant_mutants(llvm::StringRef file, llvm::StringRef text,
                          llvm::ArrayRef<Mutant> mutants);

/// Code without its comments and line breaks.
std::string on_one_line(llvm::StringRef code);

/// Such as `a < b -> a <= b`, or `drop total += x`. `text` is the whole file.
std::string describe(const Change& change, llvm::StringRef text);

/// The whole lines that a change touches.
struct ChangedLines {
  std::string original;
  std::string mutated;  ///< Empty if the change drops them.
};

ChangedLines changed_lines(const Change& change, llvm::StringRef text);

}  // namespace metamorph::tool
