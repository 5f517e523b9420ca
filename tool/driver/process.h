// Runs other programs. None of them outlives the tool.
#pragma once

#include <string>

#include "driver/words.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool {

struct Process {
  Words command;
  std::string directory = {};  ///< Empty for the current one.
  Words environment = {};      ///< `NAME=value`, over the tool's own.
};

struct Outcome {
  int status = 0;      ///< The exit status, or 128 plus the number of the signal that ended it.
  std::string output;  ///< Standard output and error together, if they were captured.
};

/// Each fails only if the program cannot be started.
llvm::Expected<Outcome> run_attached(const Process& process);
llvm::Expected<Outcome> run_captured(const Process& process);

/// The command as one would type it in a shell.
std::string shell_text(const Words& command);

/// The words of a command such as "ccache g++".
Words split_words(llvm::StringRef command);

}  // namespace metamorph::tool
