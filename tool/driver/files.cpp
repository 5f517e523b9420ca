#include "driver/files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

namespace fs = llvm::sys::fs;
using Path = llvm::SmallString<256>;

std::string escape_for_make(llvm::StringRef path) {
  std::string escaped;
  for (const char c : path) {
    if (c == ' ' || c == '#') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string absolute_path(llvm::StringRef path, llvm::StringRef directory) {
  Path full(llvm::sys::path::is_absolute(path) ? "" : directory);
  llvm::sys::path::append(full, path);
  if (fs::make_absolute(full)) return path.str();
  // After a link, `..` does not undo the step before it.
  Path plain(full);
  llvm::sys::path::remove_dots(plain, /*remove_dot_dot=*/true);
  const bool differs = plain != full && fs::exists(full) && !fs::equivalent(plain, full);
  return std::string(differs ? full : plain);
}

std::string real_path(llvm::StringRef path, llvm::StringRef directory) {
  std::string full = absolute_path(path, directory);
  Path real;
  return fs::real_path(full, real) ? full : std::string(real);
}

std::string short_path(llvm::StringRef path) {
  const std::string here = absolute_path(".");
  return (here != "/" && is_below(path, here) ? path.drop_front(here.size() + 1) : path).str();
}

bool is_below(llvm::StringRef path, llvm::StringRef folder) {
  return path.consume_front(folder.rtrim('/')) && path.starts_with("/");
}

llvm::Expected<std::string> read_file(const llvm::Twine& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer) return llvm::createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

llvm::Error write_file(const llvm::Twine& path, llvm::StringRef text) {
  const std::string file = absolute_path(path.str());
  const llvm::StringRef folder = llvm::sys::path::parent_path(file);
  if (const auto error = fs::create_directories(folder)) {
    return llvm::createFileError(folder, error);
  }
  return llvm::writeToOutput(file, [&](llvm::raw_ostream& out) {
    out << text;
    return llvm::Error::success();
  });
}

llvm::Error update_file(const llvm::Twine& path, llvm::StringRef text) {
  if (llvm::expectedToOptional(read_file(path)) == text) return llvm::Error::success();
  return write_file(path, text);
}

std::string json_text(const llvm::json::Value& value) { return llvm::formatv("{0}\n", value); }

std::string depfile_prerequisites(llvm::ArrayRef<std::string> paths) {
  std::string text;
  for (const std::string& path : paths) text += " \\\n  " + escape_for_make(path);
  return text + "\n";
}

std::string depfile_rule(llvm::StringRef target, llvm::ArrayRef<std::string> prerequisites) {
  return escape_for_make(target) + ":" + depfile_prerequisites(prerequisites);
}

}  // namespace metamorph::tool
