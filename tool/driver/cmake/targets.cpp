#include "driver/cmake/targets.h"

#include "driver/files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

void set_field(Target& target, llvm::StringRef key, const std::string& value) {
  if (key == "type") target.type = value;
  if (key == "tested") target.is_tested = true;
  if (key == "source_folder") target.source_folder = value;
  if (key == "binary_folder") target.binary_folder = value;
  if (key == "include") target.include_folders.insert(real_path(value));
  if (key == "file") {
    const std::string& file = *target.files.insert(real_path(value)).first;
    target.file_folders.insert(llvm::sys::path::parent_path(file).str());
  }
}

}  // namespace

llvm::Expected<Lines> read_lines(const std::string& path) {
  auto text = read_file(path);
  if (!text) return text.takeError();
  Lines lines;
  for (const llvm::StringRef line : llvm::split(*text, '\n')) {
    const auto [key, value] = line.split(' ');
    if (!value.empty()) lines.emplace_back(key, value);
  }
  return lines;
}

Words values_of(const Lines& lines, llvm::StringRef key) {
  Words values;
  for (const auto& [name, value] : lines) {
    if (name == key) values.push_back(value);
  }
  return values;
}

std::string value_of(const Lines& lines, llvm::StringRef key) {
  const auto line =
      llvm::find_if(llvm::reverse(lines), [&](const auto& entry) { return entry.first == key; });
  return line == lines.rend() ? "" : line->second;
}

llvm::Expected<Targets> read_targets(const std::string& path) {
  auto lines = read_lines(path);
  if (!lines) return lines.takeError();
  Targets targets;
  Target* current = nullptr;
  for (const auto& [key, value] : *lines) {
    if (key == "target") current = &targets[value];
    if (current) set_field(*current, key, value);
  }
  return targets;
}

Claim claim_of(const Target& target, const std::string& header) {
  Claim claim;
  claim.is_listed = target.files.count(header) != 0;
  const std::string stem = llvm::StringRef(header).rsplit('.').first.str() + ".";
  const auto next = target.files.lower_bound(stem);
  claim.has_namesake = next != target.files.end() && llvm::StringRef(*next).starts_with(stem);
  for (const std::string& folder :
       llvm::concat<const std::string>(target.file_folders, target.include_folders)) {
    if (is_below(header, folder)) claim.folder_size = std::max(claim.folder_size, folder.size());
  }
  return claim;
}

}  // namespace metamorph::tool
