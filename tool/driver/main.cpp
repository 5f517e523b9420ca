#include "config.h"
#include "driver/commands.h"
#include "driver/errors.h"
#include "llvm/Support/Format.h"

namespace metamorph::tool {
namespace {

struct Command {
  llvm::StringRef name;
  llvm::Expected<int> (*run)(CommandLine&);
  llvm::StringRef summary;
};

// clang-format off
constexpr Command commands[] = {
    {"generate", generate_command, "Write the companions of annotated functions"},
    {"build", build_command, "Generate, compile and link a test program"},
    {"run", run_command, "Build the test program and run it"},
    {"capture", capture_command, "Run a program of yours and record its calls as cases"},
    {"fuzz", fuzz_command, "Search for failures under libFuzzer"},
    {"suggest", suggest_command, "Discover relations for functions that have none"},
    {"mutate", mutate_command, "Measure how many planted faults the relations catch"},
    {"report", report_command, "Merge JSON results into one HTML page"},
    {"cmake-scan", cmake_scan_command, "Scan one source of a CMake target"},
    {"cmake-assemble", cmake_assemble_command, "Plan a CMake target's test program"},
    {"cmake-compile", cmake_compile_command, "Make one object of a CMake target's test program"},
    {"cmake-probe", cmake_probe_command, "Compile one source of a CMake target with probes"},
    {"cmake-capture", cmake_capture_command, "Plan, link or run a CMake target's capture"},
};
// clang-format on

/// metamorph_add_tests calls these; users don't.
bool is_internal(const Command& command) { return command.name.starts_with("cmake-"); }

void print_help(llvm::raw_ostream& out) {
  out << "Metamorph tests C and C++ functions against the relations that they are annotated with.\n"
         "\nUSAGE: metamorph COMMAND [options] FILE... [-- FLAGS...]\n\nCOMMANDS:\n";
  for (const Command& command : commands) {
    if (is_internal(command)) continue;
    out << "  " << llvm::left_justify(command.name, 10) << command.summary << '\n';
  }
  out << "\n'metamorph COMMAND --help' lists a command's options, and 'metamorph --version' the "
         "version.\nExit status: 0 success, 1 a relation failed, 2 anything else.\n";
}

llvm::Error unknown_command(llvm::StringRef name) {
  for (const Command& command : commands) {
    if (name.edit_distance(command.name) <= 2) {
      return failure("unknown command '" + name + "'; did you mean '" + command.name + "'?");
    }
  }
  return failure("unknown command '" + name + "'; see 'metamorph --help'");
}

llvm::Expected<int> dispatch(Words words) {
  if (words.size() < 2) {
    print_help(llvm::errs());
    return exit_trouble;
  }
  if (words[1] == "help" && words.size() > 2) words = {words[0], words[2], "--help"};
  const std::string name = words[1];
  if (name == "help" || name == "--help" || name == "-h") {
    print_help(llvm::outs());
    return exit_success;
  }
  if (name == "--version") {
    llvm::outs() << "metamorph " << config::version << " (Clang " << config::clang_version << ")\n";
    return exit_success;
  }
  for (const Command& command : commands) {
    if (command.name != name) continue;
    CommandLine line(command.name, command.summary, std::move(words));
    return command.run(line);
  }
  return unknown_command(name);
}

llvm::Expected<int> run(int argc, char** argv) {
  llvm::BumpPtrAllocator memory;
  llvm::SmallVector<const char*> words(argv, argv + argc);
  llvm::cl::ExpansionContext response_files(memory, llvm::cl::TokenizeGNUCommandLine);
  if (auto error = response_files.expandResponseFiles(words)) return error;
  return dispatch({words.begin(), words.end()});
}

}  // namespace
}  // namespace metamorph::tool

int main(int argc, char** argv) {
  auto status = metamorph::tool::run(argc, argv);
  if (status) return *status;
  llvm::handleAllErrors(status.takeError(), [](const llvm::ErrorInfoBase& error) {
    llvm::WithColor::error(llvm::errs(), "metamorph") << error.message() << '\n';
  });
  return metamorph::tool::exit_trouble;
}
