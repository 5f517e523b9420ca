// Builds and runs a test program.
#pragma once

#include <string>
#include <vector>

#include "driver/command_line.h"
#include "driver/scan.h"

namespace metamorph::tool {

/// The error for sources without a relation.
llvm::Error no_relations(const Project& project);

/// Assembles the scans, and returns all that the program is compiled from.
llvm::Expected<std::vector<Source>> program_sources(const Project& project,
                                                    llvm::MutableArrayRef<Scan> scans);

/// Compiles those sources, and returns the objects.
llvm::Expected<Words> compile_program(const Project& project, llvm::MutableArrayRef<Scan> scans);

/// Scans, compiles and links. Returns the scans.
llvm::Expected<std::vector<Scan>> build_program(const Project& project, const std::string& program);

/// The options that a command hands on to a test program: --cases for --mt_cases, and so on.
class RunOptions {
 public:
  explicit RunOptions(CommandLine& line);

  /// Call it after the command line is parsed.
  Words flags() const;

 private:
  Words passed_on_;
  llvm::cl::opt<std::string> cases_, time_, timeout_, seed_, replay_, export_, json_, filter_;
  llvm::cl::list<std::string> corpus_;
  llvm::cl::opt<bool> list_;
};

}  // namespace metamorph::tool
