#include "driver/fuzz/libfuzzer.h"

#include "config.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/program.h"
#include "driver/test_program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace metamorph::tool {
namespace {

llvm::Expected<bool> is_clang(const Compiler& compiler) {
  auto outcome = run_captured({compiler.command + Words{"--version"}, compiler.directory});
  if (!outcome) return outcome.takeError();
  return llvm::StringRef(outcome->output).contains("clang");
}

std::vector<Compiler*> compilers_of(Project& project) {
  std::vector<Compiler*> compilers{&project.cxx};
  for (Source& source : llvm::concat<Source>(project.sources, project.other_sources)) {
    compilers.push_back(&source.compiler);
  }
  return compilers;
}

std::uint64_t last_number_after(llvm::StringRef label, llvm::StringRef log) {
  llvm::StringRef rest = log.rsplit(label).second.ltrim();
  std::uint64_t number = 0;
  return rest.consumeInteger(10, number) ? 0 : number;
}

}  // namespace

llvm::Expected<bool> switch_to_clang(Project& project, bool compiler_was_chosen) {
  auto suits = is_clang(project.cxx);
  if (!suits) return suits.takeError();
  const std::string own_clang = std::string(config::clang_program) + "++";
  if (!*suits && (compiler_was_chosen || !llvm::sys::fs::can_execute(own_clang))) {
    return failure("libFuzzer needs Clang, and '" + shell_text(project.cxx.command) +
                   "' is not Clang; name one with --cxx");
  }
  if (!*suits) project.cxx.command = {own_clang};
  // A compile database may have another compiler for C.
  for (Compiler* compiler : compilers_of(project)) compiler->command = project.cxx.command;
  return !*suits;
}

llvm::Expected<FuzzTarget> build_fuzz_target(Project project) {
  for (Compiler* compiler : compilers_of(project)) {
    compiler->flags.emplace_back("-fsanitize=fuzzer-no-link");
  }
  project.link_flags.emplace_back("-fsanitize=fuzzer");
  FuzzTarget target{project.folder + "/metamorphic_fuzzer", {}};
  if (auto error = build_program(project, target.program).takeError()) return error;
  auto outcome = run_captured({{target.program, "--list_relations"}, "", neutral_environment()});
  if (!outcome) return outcome.takeError();
  if (outcome->status != 0) return failure("the fuzzer does not start:\n" + outcome->output);
  // A static initialiser may print too.
  for (const llvm::StringRef line : llvm::split(outcome->output, '\n')) {
    if (line.contains("relation: ")) target.relations.push_back(line.rsplit(": ").second.str());
  }
  return target;
}

llvm::Expected<StintResult> run_stint(const FuzzTarget& target, const Stint& stint) {
  if (const auto error = llvm::sys::fs::create_directories(stint.inputs)) {
    return llvm::createFileError(stint.inputs, error);
  }
  (void)llvm::sys::fs::remove(stint.finding);
  // libFuzzer stops once its whole seconds exceed the limit. The value profile rewards each bit by
  // which the operands of a comparison draw nearer, which is what solves a computed check.
  const Words command = {target.program,
                         "--relation=" + std::to_string(stint.relation),
                         "-max_total_time=" + std::to_string(stint.seconds - 1),
                         "-exact_artifact_path=" + stint.finding,
                         "-use_value_profile=1",
                         "-close_fd_mask=3",
                         "-print_final_stats=1",
                         "-print_funcs=0",
                         "-report_slow_units=86400",
                         "-reload=0"};
  // Without this, a sanitizer's report may let the run go on.
  const std::string undefined = llvm::sys::Process::GetEnv("UBSAN_OPTIONS").value_or("");
  auto outcome =
      run_captured({command + stint.flags + Words{stint.inputs}, "",
                    neutral_environment() + Words{"UBSAN_OPTIONS=halt_on_error=1:" + undefined}});
  if (!outcome) return outcome.takeError();
  StintResult result{last_number_after("stat::number_of_executed_units:", outcome->output),
                     last_number_after(" cov:", outcome->output), outcome->status != 0,
                     outcome->output};
  if (!result.found) return result;

  const auto choices = llvm::expectedToOptional(read_file(stint.finding));
  if (!choices) return failure("libFuzzer stopped without a finding:\n" + result.log);
  const std::string selector{static_cast<char>(stint.relation & 0xFF),
                             static_cast<char>(stint.relation >> 8)};
  if (auto error = write_file(stint.finding, selector + *choices)) return error;
  return result;
}

}  // namespace metamorph::tool
