#include "driver/commands.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/program.h"

namespace metamorph::tool {

llvm::Expected<int> build_command(CommandLine& line) {
  namespace cl = llvm::cl;
  const cl::sub command(line.options());
  cl::opt<std::string> program("o", command, cl::Required, cl::value_desc("EXE"),
                               cl::desc("The test program to write"));
  cl::opt<std::string> depfile("depfile", command, cl::value_desc("FILE"),
                               cl::desc("Write what was read, as a rule for Make or Ninja"));
  ProjectOptions options(line);
  auto project = options.load();
  if (!project) return project.takeError();
  // The compiler sees only generated files, so it cannot refuse this itself.
  for (const auto& source : llvm::concat<Source>(project->sources, project->extra_sources)) {
    if (real_path(source.path) == real_path(program)) {
      return failure("the program would overwrite the source " + short_path(source.path));
    }
  }

  auto scans = build_program(*project, program);
  if (!scans) return scans.takeError();
  if (!depfile.empty()) {
    Words read = dependencies_of(*scans);
    for (const Source& source : project->extra_sources) read.push_back(source.path);
    if (auto error = write_file(depfile, depfile_rule(program, read))) return error;
  }
  return exit_success;
}

}  // namespace metamorph::tool
