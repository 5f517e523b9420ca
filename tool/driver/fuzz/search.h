// Gives each test an ordinary search, and then shares the time that is left among the relations.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "driver/fuzz/libfuzzer.h"
#include "driver/test_program.h"

namespace metamorph::tool {

struct FuzzSettings {
  double seconds = 0;  ///< For all the relations together.
  double timeout = 0;
  std::uint64_t seed = 0;
  Words corpus;
  std::string inputs;   ///< Holds libFuzzer's corpus for each test.
  std::string folder;   ///< For files that need not last.
  std::string command;  ///< What a report tells the user to run for a replay.
  unsigned jobs = 0;
};

struct FuzzedTest {
  std::string name;
  RelationResult result = {};  ///< Of the failure, or else of the ordinary search.
  std::uint64_t inputs = 0;    ///< That libFuzzer tried.
  std::uint64_t edges = 0;

  bool holds() const { return result.verdict == "held"; }
};

/// Prints progress, and each failure as soon as it is shrunk. Tests that are no relations are left
/// out.
llvm::Expected<std::vector<FuzzedTest>> fuzz(const FuzzTarget& target, const Words& tests,
                                             const FuzzSettings& settings);

}  // namespace metamorph::tool
