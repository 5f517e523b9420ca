// Runs probed programs, and adds the calls that they log to a corpus.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "driver/capture/probed_source.h"
#include "driver/process.h"

namespace metamorph::tool {

struct Harvest {
  std::vector<Process> programs;
  Wanted wanted;
  Obstacles obstacles;
  std::string log;  ///< A scratch file.
  std::string corpus;
  bool shows_output = true;  ///< Else only that of a program that fails.
};

/// Says what it recorded and what it could not. Returns the number of distinct calls, with those
/// that the corpus already had. A program that fails or crashes is only a warning.
llvm::Expected<std::size_t> harvest(const Harvest& job);

}  // namespace metamorph::tool
