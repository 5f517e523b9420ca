#include "driver/commands.h"
#include "suggest/output.h"

namespace metamorph::tool {

llvm::Expected<int> suggest_command(CommandLine& line) {
  namespace cl = llvm::cl;
  cl::opt<bool> applies("apply", cl::sub(line.options()),
                        cl::desc("Insert the suggestions into the sources"));
  cl::list<std::string> named(
      "function", cl::sub(line.options()), cl::value_desc("NAME"), cl::CommaSeparated,
      cl::desc("Try only these, even if they may touch files, processes or the network"));
  ProjectOptions options(line);
  auto project = options.load();
  if (!project) return project.takeError();

  auto files = suggest::read_files(*project);
  if (!files) return files.takeError();
  auto subjects = suggest::find_subjects(*project, *files, {named.begin(), named.end()});
  if (!subjects) return subjects.takeError();
  suggest::Studies studies(subjects->begin(), subjects->end());
  suggest::Workshop workshop(*project, *files);
  if (auto error = suggest::survey(workshop, studies)) return error;
  if (auto error = suggest::confirm(workshop, studies)) return error;

  llvm::Error unapplied = applies ? suggest::apply(studies, *files) : llvm::Error::success();
  suggest::print_report(studies, applies && !unapplied, llvm::outs());
  if (unapplied) return unapplied;
  return exit_success;
}

}  // namespace metamorph::tool
