#include "driver/cmake/unincluded_headers.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/CharInfo.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/parse.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

namespace fs = llvm::sys::fs;
using Paths = std::set<std::string>;
using Texts = std::map<std::string, std::string>;

struct Found {
  Paths headers, folders;
};

bool is_searched(const std::string& folder, const Ownership& ownership) {
  const llvm::StringRef name = llvm::sys::path::filename(folder);
  return !name.starts_with(".") && !name.ends_with(".mt") && name != "CMakeFiles" &&
         !fs::exists(folder + "/CMakeCache.txt") && ownership.is_source_folder(folder);
}

void search(const std::string& folder, bool is_deep, const Ownership& ownership, Found& found) {
  found.folders.insert(folder);
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    const std::string& path = entry->path();
    if (entry->type() != fs::file_type::directory_file) {
      if (is_header(path) && fs::is_regular_file(path)) found.headers.insert(real_path(path));
    } else if (is_deep && is_searched(path, ownership)) {
      search(path, is_deep, ownership, found);
    }
  }
}

Found find_headers(const Ownership& ownership) {
  const Target& target = ownership.target();
  Found found;
  for (const std::string& file : target.files) {
    if (is_header(file) && fs::exists(file)) found.headers.insert(file);
  }
  for (const Paths* folders : {&target.include_folders, &target.file_folders}) {
    for (const std::string& folder : *folders) {
      if (!fs::is_directory(folder) || !ownership.is_source_folder(folder)) continue;
      search(folder, /*is_deep=*/folders == &target.include_folders, ownership, found);
    }
  }
  return found;
}

bool is_word_part(char c) { return clang::isAsciiIdentifierContinue(c); }

/// Judges by the text alone: a header that is not meant for this platform must not be parsed.
class AnnotationSpotter {
 public:
  /// Learns the users' macros that are built on ours.
  explicit AnnotationSpotter(const Texts& texts) {
    std::vector<std::pair<llvm::StringRef, llvm::StringRef>> definitions;
    for (const auto& [path, text] : texts) add_definitions(text, definitions);
    for (bool grew = true; grew;) {
      grew = false;
      for (const auto& [name, body] : definitions) {
        if (!macros_.contains(name) && spots(body)) grew = macros_.insert(name).second;
      }
    }
  }

  bool spots(llvm::StringRef text) const {
    while (!(text = text.drop_until(is_word_part)).empty()) {
      const llvm::StringRef word = text.take_while(is_word_part);
      text = text.drop_front(word.size());
      if (macros_.contains(word)) return true;
      if (word.starts_with("MT_") && text.ltrim().starts_with("(")) return true;
      if (word == "mt" && text.ltrim().starts_with(":")) return true;
    }
    return false;
  }

 private:
  static void add_definitions(llvm::StringRef text,
                              std::vector<std::pair<llvm::StringRef, llvm::StringRef>>& all) {
    while (!text.empty()) {
      std::size_t end = text.find('\n');
      while (end != llvm::StringRef::npos && text.take_front(end).rtrim('\r').ends_with("\\")) {
        end = text.find('\n', end + 1);
      }
      llvm::StringRef line = text.take_front(end).ltrim();
      text = text.substr(end).substr(1);
      if (!line.consume_front("#") || !(line = line.ltrim()).consume_front("define")) continue;
      const llvm::StringRef name = line.ltrim().take_while(is_word_part);
      all.emplace_back(name, line.ltrim().drop_front(name.size()));
    }
  }

  llvm::StringSet<> macros_;
};

/// The header to include for a fragment: the one that names it.
std::string whole_of(const std::string& header, const Texts& texts) {
  if (!is_fragment(header)) return header;
  const llvm::StringRef name = llvm::sys::path::filename(header);
  for (const auto& [path, text] : texts) {
    if (!is_fragment(path) && llvm::StringRef(text).contains(name)) return path;
  }
  return header;
}

Paths annotated_and_unincluded(const Paths& headers, const Ownership& ownership,
                               llvm::ArrayRef<Scan> scans) {
  Paths included;
  for (const std::string& file : dependencies_of(scans)) included.insert(real_path(file));
  Paths candidates;
  for (const std::string& header : headers) {
    if (included.count(header) == 0 && ownership.owns_unincluded(header)) candidates.insert(header);
  }
  if (candidates.empty()) return {};

  Texts texts;
  for (const std::string& header : headers) {
    texts[header] = llvm::expectedToOptional(read_file(header)).value_or("");
  }
  const AnnotationSpotter spotter(texts);
  Paths annotated;
  for (const std::string& header : candidates) {
    if (spotter.spots(texts[header])) annotated.insert(whole_of(header, texts));
  }
  return annotated;
}

llvm::Error write_includes(const Paths& headers, const std::string& path) {
  std::string text = "// Generated by Metamorph: annotated headers that no source includes.\n";
  for (const std::string& header : headers) text += "#include \"" + header + "\"\n";
  return update_file(path, text);
}

/// Why the header that `trial` includes would break the build; empty if it would not, or only by a
/// mistake in its annotations.
std::string obstacle_of(const std::string& header, const Source& trial,
                        llvm::ArrayRef<Scan> scans) {
  std::string diagnostics;
  const auto reading = llvm::expectedToOptional(read(trial, {}, &diagnostics));
  if (!reading) {
    const Parse plain = parse(trial, [](auto&) { return std::make_unique<clang::ASTConsumer>(); });
    return plain.diagnostics.empty() ? "" : "it does not compile alone";
  }
  for (const Function& function : reading->model.functions) {
    const auto defines = [&](const Scan& scan) {
      return scan.manifest.constants.count(function.symbol) != 0;
    };
    const bool is_inline = reading->model.constants.count(function.symbol) != 0;
    if (function.annotation_file == header && !is_inline && llvm::none_of(scans, defines)) {
      return "none defines " + function.name;
    }
  }
  return "";
}

/// A header that merely lies in a library's folder may be part of something that is not being
/// built. Then it does not compile, or its functions do not link, and it must not break the build.
llvm::Error remove_foreign(Paths& headers, const Target& target, const Source& trial,
                           llvm::ArrayRef<Scan> scans) {
  for (const std::string& header : Paths(headers)) {
    if (target.is_header_only() || target.files.count(header) != 0) continue;
    if (auto error = write_includes({header}, trial.path)) return error;
    const std::string obstacle = obstacle_of(header, trial, scans);
    if (obstacle.empty()) continue;
    warn(header + " is not tested: no source of the target includes it, and " + obstacle +
         ". To test it anyway, list it among the target's sources");
    headers.erase(header);
  }
  return llvm::Error::success();
}

}  // namespace

llvm::Expected<HeaderScan> scan_unincluded_headers(const Ownership& ownership,
                                                   llvm::ArrayRef<Scan> scans, const Compiler& cxx,
                                                   const std::string& folder) {
  const Found found = find_headers(ownership);
  Paths headers = annotated_and_unincluded(found.headers, ownership, scans);
  const Source trial{folder + "/trial.cpp", Language::cxx, cxx};
  if (auto error = remove_foreign(headers, ownership.target(), trial, scans)) return error;

  const Source source{folder + "/headers.cpp", Language::cxx, cxx};
  if (auto error = write_includes(headers, source.path)) return error;
  auto reading = read(source);
  if (!reading) return reading.takeError();
  auto scan = generate(*reading, folder);
  if (!scan) return scan.takeError();

  Words watched = dependencies_of(*scan);
  llvm::erase(watched, scan->source.path);
  llvm::append_range(watched, found.headers);
  llvm::append_range(watched, found.folders);
  return HeaderScan{std::move(*scan), std::move(watched)};
}

}  // namespace metamorph::tool
