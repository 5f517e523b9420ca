// The subcommands. Each returns the exit status, and has a line in the table in main.cpp.
#pragma once

#include "driver/command_line.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool {

inline constexpr int exit_success = 0;
inline constexpr int exit_relation_failed = 1;
inline constexpr int exit_trouble = 2;

llvm::Expected<int> generate_command(CommandLine& line);
llvm::Expected<int> build_command(CommandLine& line);
llvm::Expected<int> run_command(CommandLine& line);
llvm::Expected<int> capture_command(CommandLine& line);
llvm::Expected<int> fuzz_command(CommandLine& line);
llvm::Expected<int> suggest_command(CommandLine& line);
llvm::Expected<int> mutate_command(CommandLine& line);
llvm::Expected<int> report_command(CommandLine& line);

llvm::Expected<int> cmake_scan_command(CommandLine& line);
llvm::Expected<int> cmake_assemble_command(CommandLine& line);
llvm::Expected<int> cmake_compile_command(CommandLine& line);
llvm::Expected<int> cmake_probe_command(CommandLine& line);
llvm::Expected<int> cmake_capture_command(CommandLine& line);

}  // namespace metamorph::tool
