// Reads compile_commands.json.
#pragma once

#include <string>
#include <vector>

#include "driver/words.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool {

struct Entry {
  std::string file;  ///< Absolute.
  std::string directory;
  Words command;
};

struct Entries {
  std::vector<Entry> wanted;  ///< One for each file that was asked for, in order.
  std::vector<Entry> others;
};

/// `path` is the database or its folder. A file that it lacks, such as a header, gets the command
/// of the most similar one.
llvm::Expected<Entries> read_database(llvm::StringRef path, const Words& files);

}  // namespace metamorph::tool
