#include "driver/cmake/ownership.h"

#include "driver/errors.h"
#include "driver/files.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

bool is_at_or_below(llvm::StringRef path, llvm::StringRef folder) {
  return path == folder || is_below(path, folder);
}

/// A project whose CMakeLists.txt stands in a subfolder has its sources beside that folder.
std::string widened_to_sources(llvm::StringRef root, const Target& target,
                               llvm::StringRef build_root) {
  for (const std::string& file : target.files) {
    if (is_below(file, build_root)) continue;
    llvm::StringRef wider = root;
    while (wider.size() > 1 && !is_below(file, wider)) wider = llvm::sys::path::parent_path(wider);
    if (wider.size() > 1) root = wider;
  }
  return root.str();
}

}  // namespace

llvm::Expected<Ownership> Ownership::load(const Lines& settings) {
  Ownership ownership;
  ownership.name_ = value_of(settings, "target");
  if (auto error = read_targets(value_of(settings, "targets")).moveInto(ownership.targets_)) {
    return error;
  }
  if (ownership.targets_.count(ownership.name_) == 0) {
    return failure("the project has no target '" + ownership.name_ + "'");
  }
  for (const std::string& name : values_of(settings, "dependency")) {
    ownership.dependencies_.insert(name);
  }
  for (const std::string& path : values_of(settings, "already_tested")) {
    auto identities = read_json<Words>(path);
    if (!identities) return identities.takeError();
    ownership.tested_identities_.insert(identities->begin(), identities->end());
  }
  ownership.build_root_ = real_path(value_of(settings, "build_root"));
  ownership.source_root_ = widened_to_sources(real_path(value_of(settings, "source_root")),
                                              ownership.target(), ownership.build_root_);
  return ownership;
}

bool Ownership::is_in_project(const std::string& path) const {
  const auto holds = [&](llvm::StringRef folder) { return is_at_or_below(path, folder); };
  return holds(source_root_) || holds(build_root_) || holds(real_path(target().source_folder)) ||
         (target().is_header_only() && llvm::any_of(target().include_folders, holds));
}

bool Ownership::owns(const Companion& companion) const {
  const std::string& header = companion.annotation_file;
  const Claim ours = claim_of(target(), header);
  if (tested_identities_.count(companion.identity) != 0) return false;
  if (!ours.is_listed && !is_in_project(header)) return false;
  // A target that is neither used nor tested cannot take a relation away: nobody would run it.
  return llvm::none_of(targets_, [&](const auto& entry) {
    const auto& [name, other] = entry;
    return (other.is_tested || dependencies_.count(name) != 0) && ours < claim_of(other, header);
  });
}

bool Ownership::owns_unincluded(const std::string& header) const {
  const Claim ours = claim_of(target(), header);
  const bool is_program = target().type == "EXECUTABLE";
  return ours.is_listed || llvm::none_of(targets_, [&](const auto& entry) {
           const auto& [name, other] = entry;
           if (name == name_) return false;
           const Claim theirs = claim_of(other, header);
           if (other.type == "EXECUTABLE") return other.is_tested && ours < theirs;
           return ours < theirs || (is_program && !(theirs < ours));
         });
}

bool Ownership::is_source_folder(const std::string& folder) const {
  // A project that was fetched has its sources in the build tree.
  const std::string own = real_path(target().source_folder);
  if (is_at_or_below(folder, build_root_)) {
    return is_at_or_below(own, build_root_) && is_at_or_below(folder, own);
  }
  return is_in_project(folder);
}

}  // namespace metamorph::tool
