#include "driver/database.h"

#include <set>

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/source.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace metamorph::tool {
namespace {

namespace tooling = clang::tooling;

// The file is left out, so that the command starts with the compiler and then has only flags.
Entry entry_of(const tooling::CompileCommand& command, const std::string& file) {
  Entry entry{file, absolute_path(command.Directory), command.CommandLine};
  llvm::erase_if(entry.command, [&](const std::string& word) {
    return word == command.Filename || absolute_path(word, entry.directory) == file;
  });
  return entry;
}

bool has_include_folder_of(const Entry& entry, const std::string& header) {
  return llvm::any_of(preprocessor_flags(entry.command), [&](llvm::StringRef word) {
    word.consume_front("-I");
    return !word.empty() && is_below(header, absolute_path(word, entry.directory));
  });
}

/// Clang would go by the likeness of paths, which says little about who can compile a header.
const Entry* user_of(const std::string& header, llvm::ArrayRef<Entry> entries) {
  const Entry* reaches = nullptr;
  for (const Entry& entry : entries) {
    if (language_of(entry.file) != Language::cxx) continue;
    const bool is_beside = is_below(header, llvm::sys::path::parent_path(entry.file));
    if (!is_beside && !has_include_folder_of(entry, header)) continue;
    const std::string text = llvm::expectedToOptional(read_file(entry.file)).value_or("");
    if (llvm::StringRef(text).contains(llvm::sys::path::filename(header))) return &entry;
    if (!reaches) reaches = &entry;
  }
  return reaches;
}

}  // namespace

llvm::Expected<Entries> read_database(llvm::StringRef path, const Words& files) {
  const std::string json =
      (llvm::sys::fs::is_directory(path) ? path + "/compile_commands.json" : path + "").str();
  if (!llvm::sys::fs::exists(json)) {
    return failure(json +
                   " does not exist; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  }
  std::string problem;
  auto listed = tooling::JSONCompilationDatabase::loadFromFile(json, problem,
                                                               tooling::JSONCommandLineSyntax::Gnu);
  if (!listed) return failure(json + ": " + problem);
  auto expanded = tooling::expandResponseFiles(std::move(listed), llvm::vfs::getRealFileSystem());

  Entries entries;
  std::vector<Entry> all;
  std::set<std::string> seen;
  for (const std::string& file : files) seen.insert(real_path(file));
  for (const tooling::CompileCommand& command : expanded->getAllCompileCommands()) {
    const std::string file = absolute_path(command.Filename, command.Directory);
    if (command.CommandLine.empty())
      return failure(json + ": the command of " + file + " is empty");
    all.push_back(entry_of(command, file));
    if (seen.insert(real_path(file)).second) entries.others.push_back(all.back());
  }

  const auto database = tooling::inferMissingCompileCommands(std::move(expanded));
  for (const std::string& file : files) {
    if (const Entry* user = is_header(file) ? user_of(file, all) : nullptr) {
      entries.wanted.push_back({file, user->directory, user->command});
      continue;
    }
    const auto commands = database->getCompileCommands(file);
    if (commands.empty()) return failure(json + " has no command for " + short_path(file));
    if (!commands.front().Heuristic.empty() && !is_header(file)) {
      warn(short_path(file) + " is not in " + json + "; its flags are " +
           commands.front().Heuristic);
    }
    entries.wanted.push_back(entry_of(commands.front(), file));
  }
  return entries;
}

}  // namespace metamorph::tool
