#include "driver/commands.h"
#include "driver/errors.h"
#include "driver/process.h"
#include "driver/program.h"

namespace metamorph::tool {

llvm::Expected<int> run_command(CommandLine& line) {
  RunOptions run(line);
  ProjectOptions options(line);
  auto project = options.load("Any --mt_* or --gtest_* flag is handed on to the test program.\n");
  if (!project) return project.takeError();

  const std::string program = project->folder + "/metamorphic_tests";
  if (auto error = build_program(*project, program).takeError()) return error;

  // The program is gone when the user replays a failure, so its report names this command. A replay
  // must not overwrite what this run writes.
  const std::string again = shell_text(line.words_without({"json", "export", "replay"}));
  auto outcome = run_attached({Words{program} + run.flags(), "", {"METAMORPH_COMMAND=" + again}});
  if (!outcome) return outcome.takeError();
  if (outcome->status <= exit_trouble) return outcome->status;
  // A replay runs in the program's own process, so there a crash is the failure itself.
  const auto is_replay = [](llvm::StringRef flag) { return flag.starts_with("--mt_replay"); };
  if (llvm::any_of(run.flags(), is_replay)) return exit_relation_failed;
  return failure("the test program ended with status " + llvm::Twine(outcome->status));
}

}  // namespace metamorph::tool
