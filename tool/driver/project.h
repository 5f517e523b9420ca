// The sources that a command was given, with all that it takes to compile and link them.
#pragma once

#include <string>
#include <vector>

#include "driver/command_line.h"
#include "driver/source.h"

namespace metamorph::tool {

struct Project {
  std::vector<Source> sources;
  std::vector<Source> extra_sources;  ///< Compiled as they are, `main` and all, and never read.
  std::vector<Source>
      other_sources;  ///< The rest of the compile database, in case a link needs it.
  Compiler cxx;       ///< For C++ that belongs to no source, and for linking.
  Words link_flags;
  std::string folder;  ///< For generated files and objects.
  unsigned jobs = 0;
  bool verbose = false;
};

/// The options of every command that reads sources.
class ProjectOptions {
 public:
  explicit ProjectOptions(CommandLine& line);

  /// Parses the command line, so declare the command's own options first.
  llvm::Expected<Project> load(llvm::StringRef more_help = "");

 private:
  CommandLine& line_;
  llvm::cl::list<std::string> files_;
  llvm::cl::opt<std::string> database_, cxx_, main_, keep_;
  llvm::cl::opt<unsigned> jobs_;
  llvm::cl::opt<bool> verbose_;
};

}  // namespace metamorph::tool
