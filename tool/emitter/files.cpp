#include "emitter/files.h"

#include <map>
#include <set>

#include "emitter/code.h"
#include "emitter/companion.h"
#include "emitter/prelude.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

namespace fs = llvm::sys::fs;

std::string path_in(const std::string& folder, const std::string& name) {
  llvm::SmallString<256> path(folder);
  llvm::sys::path::append(path, name);
  fs::make_absolute(path);
  return path.str().str();
}

std::string contents(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

// Hands out file names in a folder that other sources, and other processes, also write to.
class Claims {
 public:
  Claims(std::string folder, const std::string& source)
      : folder_(std::move(folder)), banner_(banner(source)) {}

  /// `base`, or `base.1` and so on: the first whose file with that ending is new or already ours.
  llvm::Expected<std::string> claim(const std::string& base, const char* ending) {
    for (unsigned& number = next_[base + ending];;) {
      const std::string stem = number == 0 ? base : fmt::format("{}.{}", base, number);
      ++number;
      const std::string path = path_in(folder_, stem + ending);
      std::error_code error;
      llvm::raw_fd_ostream file(path, error, fs::CD_CreateNew);
      if (!error) file << banner_;
      if (!error || owns(stem + ending)) return stem;
      if (error != std::errc::file_exists) return llvm::createFileError(path, error);
    }
  }

  bool owns(const std::string& name) const {
    return llvm::StringRef(contents(path_in(folder_, name))).starts_with(banner_);
  }

 private:
  std::string folder_;
  std::string banner_;
  std::map<std::string, unsigned> next_;
};

// File systems limit a name to 255 bytes.
std::string short_enough(llvm::StringRef suite) {
  std::size_t length = std::min<std::size_t>(suite.size(), 200);
  while (!llvm::json::isUTF8(suite.take_front(length))) --length;
  return suite.take_front(length).str();
}

llvm::Error add_companions(const SourceModel& model, const std::string& folder, Claims& claims,
                           Manifest& manifest, std::vector<GeneratedFile>& files) {
  std::map<std::string, unsigned> namesakes;
  for (const Function& function : model.functions) {
    llvm::Expected<std::string> stem = claims.claim(short_enough(function.suite), ".mt.cpp");
    if (!stem) return stem.takeError();
    const std::string file = *stem + ".mt.cpp";
    const unsigned number = namesakes[function.suite]++;
    const std::string scope =
        fmt::format("mt_test{}_{}", number == 0 ? "" : std::to_string(number), function.suite);
    files.push_back(
        {file, emit_companion(model, function, {path_in(folder, file), manifest.prelude, scope})});
    manifest.companions.push_back({file, function.identity, function.annotation_file,
                                   function.symbol, function.defined_here});
  }
  return llvm::Error::success();
}

void remove_stale_companions(const std::string& folder, const std::string& stem,
                             const Claims& claims, const Manifest& manifest) {
  llvm::Expected<Manifest> previous = read_manifest(path_in(folder, manifest_name(stem)));
  if (!previous) return llvm::consumeError(previous.takeError());
  std::set<std::string> current;
  for (const Companion& companion : manifest.companions) current.insert(companion.file);
  for (const Companion& companion : previous->companions)
    if (current.count(companion.file) == 0 && claims.owns(companion.file))
      fs::remove(path_in(folder, companion.file));
}

}  // namespace

llvm::Expected<Manifest> write_generated(const SourceModel& model, const std::string& folder,
                                         const std::string& stem) {
  if (llvm::StringRef(model.path).find_first_of("\"\n") != llvm::StringRef::npos)
    return llvm::createStringError(
        "cannot #include a path with a quotation mark or a line break: " + model.path);
  if (const std::error_code error = fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  Claims claims(folder, model.path);
  llvm::Expected<std::string> own_stem =
      stem.empty() ? claims.claim(llvm::sys::path::filename(model.path).str(), ".mt.h") : stem;
  if (!own_stem) return own_stem.takeError();

  Manifest manifest;
  manifest.source = model.path;
  manifest.prelude = *own_stem + ".mt.h";
  manifest.unit = *own_stem + ".unit.mt.cpp";
  if (model.is_c) manifest.c_unit = *own_stem + ".unit.mt.c";
  manifest.defines_main = model.defines_main;
  manifest.helper_files = model.helper_files;
  manifest.c_exports = emit_c_exports(model.c);
  manifest.constants = model.constants;

  std::vector<GeneratedFile> files{
      {manifest.prelude, emit_prelude(model, path_in(folder, manifest.prelude))}};
  if (llvm::Error error = add_companions(model, folder, claims, manifest, files)) return error;
  llvm::append_range(files, emit_unit(manifest, manifest.companions));
  files.push_back({manifest_name(*own_stem), ""});
  llvm::raw_string_ostream(files.back().text) << toJSON(manifest) << '\n';
  remove_stale_companions(folder, *own_stem, claims, manifest);
  if (llvm::Error error = write_if_changed(folder, files)) return error;
  return manifest;
}

std::vector<GeneratedFile> emit_unit(const Manifest& manifest, llvm::ArrayRef<Companion> kept,
                                     EmptyUnit empty) {
  const bool has_source = !kept.empty() || empty == EmptyUnit::includes_source;
  const std::string inclusion = emit_source_inclusion(manifest.source, manifest.defines_main);
  std::vector<GeneratedFile> files{{manifest.unit, banner(manifest.source)}};
  for (const Companion& companion : kept)
    files.back().text += fmt::format("#include \"{}\"\n", companion.file);
  if (manifest.c_unit.empty()) {
    if (has_source && kept.empty()) files.back().text += inclusion;
    return files;
  }
  files.push_back({manifest.c_unit, banner(manifest.source)});
  if (has_source) files.back().text += inclusion;
  if (!kept.empty())
    for (const std::string& line : manifest.c_exports) files.back().text += line + "\n";
  return files;
}

llvm::Error write_if_changed(const std::string& folder, llvm::ArrayRef<GeneratedFile> files) {
  if (const std::error_code error = fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  for (const GeneratedFile& file : files) {
    const std::string path = path_in(folder, file.name);
    if (fs::exists(path) && contents(path) == file.text) continue;
    if (llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& out) {
          out << file.text;
          return llvm::Error::success();
        }))
      return error;
  }
  return llvm::Error::success();
}

}  // namespace metamorph::tool
