// Builds a libFuzzer target, and runs it on one relation for a while.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "driver/project.h"

namespace metamorph::tool {

/// Makes the project compile with Clang. Another compiler gives way to the tool's own Clang, unless
/// the user chose it. Returns whether it did.
llvm::Expected<bool> switch_to_clang(Project& project, bool compiler_was_chosen);

struct FuzzTarget {
  std::string program;  ///< Given --mt_* or --gtest_* flags, it is an ordinary test program.
  Words relations;      ///< The names of the tests that can be fuzzed.
};

llvm::Expected<FuzzTarget> build_fuzz_target(Project project);

struct Stint {
  std::size_t relation = 0;  ///< An index into FuzzTarget::relations.
  std::string inputs;        ///< libFuzzer's corpus, which carries on from the last stint.
  std::string finding;       ///< Where to write a failing input, for --mt_fuzz_input.
  unsigned seconds = 0;      ///< At least `shortest_stint`.
  Words flags;
};

inline constexpr unsigned shortest_stint = 2;

struct StintResult {
  std::uint64_t inputs = 0;
  std::uint64_t edges = 0;  ///< Covered so far.
  bool found = false;
  std::string log;
};

llvm::Expected<StintResult> run_stint(const FuzzTarget& target, const Stint& stint);

}  // namespace metamorph::tool
