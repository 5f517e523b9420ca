// One subcommand's arguments. A command declares its options as local llvm::cl objects with
// `llvm::cl::sub(line.options())`, and then calls `parse`.
#pragma once

#include "driver/words.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool {

class CommandLine {
 public:
  /// `words` is the whole command, from the tool's name on.
  CommandLine(llvm::StringRef name, llvm::StringRef summary, Words words);

  llvm::cl::SubCommand& options() { return options_; }

  /// Fills in the options. For --help it prints them and then `more_help`, and exits.
  llvm::Error parse(llvm::StringRef more_help = "");

  /// What follows `--`.
  const Words& flags() const { return flags_; }

  /// Removes and returns the `--mt_*` and `--gtest_*` words. Call it before `parse`.
  Words take_program_flags();

  /// The command as it was given, without the words that were taken, and without these options
  /// and their values.
  Words words_without(llvm::ArrayRef<llvm::StringRef> options) const;

 private:
  std::string summary_;
  llvm::cl::SubCommand options_;
  Words arguments_;
  Words flags_;
};

}  // namespace metamorph::tool
