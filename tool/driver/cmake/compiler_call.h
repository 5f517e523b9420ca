// metamorph_add_tests makes the tool the compiler launcher of two targets. So CMake itself supplies
// each source's real command line, declares an output for it, and reads a depfile afterwards.
#pragma once

#include <string>

#include "driver/command_line.h"
#include "driver/source.h"

namespace metamorph::tool {

struct CompilerCall {
  Words command;
  Language language = Language::cxx;
  std::string source;  ///< Absolute.
  std::string object, depfile;

  /// We include that header as text, and so only leave an empty file for it.
  bool precompiles_header() const;

  /// `folder` takes what `compiler_of` writes.
  llvm::Expected<Source> to_source(llvm::StringRef folder) const;

  llvm::Error write_depfile(const Words& prerequisites) const;
  llvm::Error extend_depfile(const Words& prerequisites) const;
};

/// Parses the command line: the step's own options, `--language`, and after `--` the compiler's.
llvm::Expected<CompilerCall> parse_compiler_call(CommandLine& line);

}  // namespace metamorph::tool
