#include "driver/assemble.h"
#include "driver/commands.h"
#include "driver/files.h"
#include "driver/program.h"

namespace metamorph::tool {

llvm::Expected<int> generate_command(CommandLine& line) {
  namespace cl = llvm::cl;
  const cl::sub command(line.options());
  cl::opt<std::string> folder("o", command, cl::Required, cl::value_desc("DIR"),
                              cl::desc("The folder for the generated files"));
  cl::opt<std::string> depfile("depfile", command, cl::value_desc("FILE"),
                               cl::desc("Write what was read, as a rule for the first unit file"));
  cl::opt<bool> allow_empty("allow-empty", command, cl::desc("Accept sources without relations"));
  ProjectOptions options(line);
  auto project = options.load(
      "\nEach source NAME gets NAME.unit.mt.cpp, and a C source NAME.unit.mt.c too. Compile these\n"
      "in place of the sources, with the flags from 'pkg-config metamorph'.\n");
  if (!project) return project.takeError();

  auto scans = scan_all(*project, absolute_path(folder));
  if (!scans) return scans.takeError();
  if (auto error = assemble(*scans)) return error;
  if (!allow_empty && !has_relations(*scans)) return no_relations(*project);
  if (!depfile.empty() && !scans->empty()) {
    const std::string unit = folder + "/" + scans->front().manifest.unit;
    if (auto error = write_file(depfile, depfile_rule(unit, dependencies_of(*scans)))) return error;
  }
  return exit_success;
}

}  // namespace metamorph::tool
