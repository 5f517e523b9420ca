// Asks a test program for its tests, and reads its results.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "driver/process.h"
#include "llvm/Support/JSON.h"

namespace metamorph::tool {

/// Settings in the user's environment must not skip or repeat a test, or write a file.
Words neutral_environment();

/// The names of the program's tests that match a GoogleTest filter.
llvm::Expected<Words> list_tests(const std::string& program, const std::string& filter,
                                 const std::string& directory = "");

/// What `--mt_json` says of a run of one relation.
struct RelationResult {
  std::string verdict;
  std::string relation;
  std::string message;
  std::uint64_t seed = 0;
  std::uint64_t checks = 0;
  double seconds = 0;
  llvm::json::Object json;
};

/// Nothing if the program ended before it wrote the file, or if its test was no relation.
std::optional<RelationResult> read_relation_result(const std::string& path);

}  // namespace metamorph::tool
