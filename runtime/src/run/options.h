// A test program's own flags, each of which can also be set in the environment.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace metamorph::detail {

struct Options {
  std::uint64_t cases = 100'000;
  double time = 1, timeout = 10, shrink_time = 30;
  std::uint64_t seed = 1;
  bool is_seed_random = false;
  std::string replay;
  std::vector<std::filesystem::path> corpus;
  std::filesystem::path export_file, json, fuzz_input;
  std::uint64_t export_cases = 1000;
};

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Passes over arguments that do not start with --mt_. Throws UsageError.
Options parse_options(const std::vector<std::string>& arguments,
                      const std::function<const char*(const char*)>& environment);

std::string options_help();

}  // namespace metamorph::detail
