// The functions to find relations for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "driver/scan.h"
#include "suggest/definitions.h"
#include "suggest/edit.h"

namespace metamorph::tool::suggest {

struct SourceFile {
  Reading reading;
  std::string text;
  Definitions definitions;
};

/// A parameter as clauses see it.
struct Input {
  std::string name;
  Shape shape;
};

struct Subject {
  const SourceFile* file = nullptr;
  const Definition* definition = nullptr;  ///< Null only if it is skipped.
  std::string name;
  unsigned line = 0;
  std::string signature;
  std::string skipped;  ///< Why it gets no suggestion, as a clause of a sentence.

  Words setup;  ///< The annotations that any relation on it needs.
  std::vector<Input> inputs;
  Shape output;
  std::vector<std::int64_t> constants;

  /// The source's other functions that a clause may safely call, nearest first.
  std::vector<const Definition*> partners;

  /// `name`, or with mt_ in front if a parameter is called that.
  std::string variable(const std::string& name) const {
    const auto takes_it = [&](const Input& input) { return input.name == name; };
    return llvm::any_of(inputs, takes_it) ? "mt_" + name : name;
  }

  bool has_input(Shape::Kind kind) const {
    return llvm::any_of(inputs, [&](const Input& input) { return input.shape.has(kind); });
  }
};

llvm::Expected<std::vector<SourceFile>> read_files(const Project& project);

/// The functions without relations, in the order of the sources. If any are `named`, it is those
/// alone, and they are called whatever they may do.
llvm::Expected<std::vector<Subject>> find_subjects(const Project& project,
                                                   llvm::ArrayRef<SourceFile> files,
                                                   const Words& named);

/// Writes `text` into the folder, as a source that compiles like the file.
llvm::Expected<Source> write_copy(const SourceFile& file, const std::string& text,
                                  const std::string& folder);

/// The text of the file with the annotations, and with the #include that they need.
llvm::Expected<std::string> annotated(const SourceFile& file, llvm::ArrayRef<Insertion> insertions);

}  // namespace metamorph::tool::suggest
