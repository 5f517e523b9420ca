// The targets of a CMake project, and which of them a header belongs to.
#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "driver/words.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool {

/// Lines of "key value", as CMake can write them without escaping, in order.
using Lines = std::vector<std::pair<std::string, std::string>>;

llvm::Expected<Lines> read_lines(const std::string& path);
Words values_of(const Lines& lines, llvm::StringRef key);
std::string value_of(const Lines& lines, llvm::StringRef key);  ///< The last, or else empty.

struct Target {
  std::string type;  ///< CMake's TYPE.
  bool is_tested = false;
  std::string source_folder, binary_folder;
  std::set<std::string> files;            ///< Real paths of what it lists.
  std::set<std::string> file_folders;     ///< Real paths of the folders of those.
  std::set<std::string> include_folders;  ///< Real paths, without those of its dependencies.

  bool is_header_only() const { return type == "INTERFACE_LIBRARY"; }
};

using Targets = std::map<std::string, Target>;

llvm::Expected<Targets> read_targets(const std::string& path);

/// How strongly a header belongs to a target. Claims compare field by field.
struct Claim {
  bool is_listed = false;
  bool has_namesake = false;    ///< The target has stats.cpp beside stats.h.
  std::size_t folder_size = 0;  ///< Of the target's deepest folder that holds the header.

  auto key() const { return std::tuple(is_listed, has_namesake, folder_size); }
  bool operator<(const Claim& other) const { return key() < other.key(); }
};

Claim claim_of(const Target& target, const std::string& header);

}  // namespace metamorph::tool
