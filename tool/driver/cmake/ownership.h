// Decides whose tests run the relations in a header.
#pragma once

#include <set>
#include <string>

#include "driver/cmake/targets.h"
#include "model/manifest.h"

namespace metamorph::tool {

class Ownership {
 public:
  /// `settings` names the tested target, its dependencies, and what their tests already run.
  static llvm::Expected<Ownership> load(const Lines& settings);

  const Target& target() const { return targets_.at(name_); }

  /// For a function in a header that the target's sources include, and do not define.
  bool owns(const Companion& companion) const;

  /// For a header that none of its sources includes: no library has a better claim.
  bool owns_unincluded(const std::string& header) const;

  /// Whether the folder holds the project's own code, and not a build's or another package's.
  bool is_source_folder(const std::string& folder) const;

 private:
  bool is_in_project(const std::string& path) const;

  std::string name_;
  Targets targets_;
  std::set<std::string> dependencies_;
  std::set<std::string> tested_identities_;
  std::string source_root_, build_root_;
};

}  // namespace metamorph::tool
