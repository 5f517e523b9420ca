#include "driver/mutate/mirror.h"

#include <set>

#include "driver/files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

namespace fs = llvm::sys::fs;

/// Each folder's mirror is searched just before the folder, which keeps the order of the search.
Words mirrored_flags(const Compiler& compiler, const std::string& root) {
  Words flags;
  for (std::size_t i = 0; i < compiler.flags.size(); ++i) {
    llvm::StringRef value = compiler.flags[i];
    const llvm::StringRef word = value;
    if (!value.consume_front("-I") && !value.consume_front("-iquote") &&
        !(value == "-include" && value.consume_front("-include"))) {
      flags.push_back(word.str());
      continue;
    }
    const std::string name = word.drop_back(value.size()).str();
    if (value.empty() && i + 1 < compiler.flags.size()) value = compiler.flags[++i];
    const std::string mirrored = root + absolute_path(value, compiler.directory);
    if (name == "-include") {
      flags += {name, fs::exists(mirrored) ? mirrored : value.str()};
    } else {
      // An include of "../x.h" passes through the folder even if nothing in it was read.
      (void)fs::create_directories(mirrored);
      flags += {name, mirrored, name, value.str()};
    }
  }
  return flags;
}

llvm::Error link_file(const std::string& file, const FileTexts& rewritten,
                      const std::string& root) {
  const std::string link = root + file;
  const std::string real = real_path(file);
  if (fs::exists(link)) return llvm::Error::success();
  std::error_code error = fs::create_directories(llvm::sys::path::parent_path(link));
  if (!error) error = fs::create_link(rewritten.count(real) != 0 ? root + real : real, link);
  return error ? llvm::createFileError(link, error) : llvm::Error::success();
}

}  // namespace

llvm::Expected<std::vector<Reading>> mirror(std::vector<Reading> readings,
                                            const FileTexts& rewritten, const std::string& root) {
  // A link left from before would lead a write to the user's own file.
  if (fs::exists(root)) {
    if (const auto error = fs::remove_directories(root, /*IgnoreErrors=*/false)) {
      return llvm::createFileError(root, error);
    }
  }
  for (const auto& [file, text] : rewritten) {
    if (auto error = write_file(root + file, text)) return error;
  }
  for (Reading& reading : readings) {
    Words files = reading.inputs.user_files + reading.model.helper_files;
    const auto redirect = [&](std::string& path) {
      files.push_back(path);
      path.insert(0, root);
    };
    redirect(reading.source.path);
    redirect(reading.model.path);
    for (Helper& helper : reading.model.helpers) redirect(helper.path);

    std::set<std::string> folders;
    for (const std::string& file : files) {
      if (auto error = link_file(file, rewritten, root)) return error;
      folders.insert(llvm::sys::path::parent_path(file).str());
    }
    Compiler& compiler = reading.source.compiler;
    compiler.flags = mirrored_flags(compiler, root);
    // For a neighbouring header that only the user's compiler includes.
    for (const std::string& folder : folders) compiler.flags += {"-idirafter", folder};
  }
  return readings;
}

}  // namespace metamorph::tool
