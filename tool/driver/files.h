// Paths and whole files.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace metamorph::tool {

/// `path` as seen from `directory` (by default the current one), without `.` or needless `..`.
std::string absolute_path(llvm::StringRef path, llvm::StringRef directory = "");

/// The same with links resolved, so that two names of one file are equal.
std::string real_path(llvm::StringRef path, llvm::StringRef directory = "");

/// Relative to the current directory if it lies below it, else unchanged.
std::string short_path(llvm::StringRef path);

bool is_below(llvm::StringRef path, llvm::StringRef folder);

llvm::Expected<std::string> read_file(const llvm::Twine& path);

/// Both create the file's folder. `update_file` leaves a file with that text untouched, so that
/// builds see no change.
llvm::Error write_file(const llvm::Twine& path, llvm::StringRef text);
llvm::Error update_file(const llvm::Twine& path, llvm::StringRef text);

std::string json_text(const llvm::json::Value& value);

template <class T>
llvm::Expected<T> read_json(const llvm::Twine& path) {
  auto text = read_file(path);
  if (!text) return text.takeError();
  auto value = llvm::json::parse<T>(*text);
  if (!value) return llvm::createFileError(path, value.takeError());
  return value;
}

/// The text that continues a Makefile rule with more prerequisites.
std::string depfile_prerequisites(llvm::ArrayRef<std::string> paths);

/// A Makefile rule without a recipe, as compilers write for Make and Ninja.
std::string depfile_rule(llvm::StringRef target, llvm::ArrayRef<std::string> prerequisites);

}  // namespace metamorph::tool
