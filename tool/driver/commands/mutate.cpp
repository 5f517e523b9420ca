#include <fmt/format.h>

#include <set>

#include "driver/commands.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/mutate/output.h"
#include "driver/parallel.h"
#include "llvm/Support/FileSystem.h"

namespace metamorph::tool {
namespace {

namespace cl = llvm::cl;

/// Keeps an ordinary file under a minute, however many of its mutants survive.
constexpr double default_pass_seconds = 25;

struct MutateOptions {
  explicit MutateOptions(CommandLine& line) : command(line.options()) {}

  cl::sub command;
  cl::opt<std::string> json{"json", command, cl::value_desc("FILE"),
                            cl::desc("Write the results as JSON")};
  cl::opt<std::string> min_score{"min-score", command, cl::value_desc("PERCENT"), cl::init("0"),
                                 cl::desc("Exit with 1 if the score is lower; 80 or 0.8")};
  cl::opt<unsigned> cases{
      "cases", command, cl::value_desc("N"), cl::init(20'000),
      cl::desc("Checks of each relation that a survivor gets (default: 20000)")};
  cl::opt<double> time{"time", command, cl::value_desc("SECONDS"), cl::init(0.25),
                       cl::desc("Fewer checks, if they take longer than this (default: 0.25)")};
  cl::opt<double> timeout{"timeout", command, cl::value_desc("SECONDS"),
                          cl::desc("The longest that one check may take (default: measured)")};
  cl::opt<std::string> seed{"seed", command, cl::value_desc("N|random"),
                            cl::desc("Try another sequence of cases")};
  cl::opt<std::string> filter{"filter", command, cl::value_desc("PATTERN"), cl::init("*"),
                              cl::desc("Use only these tests, as --gtest_filter does")};
  cl::list<std::string> corpus{"corpus", command, cl::value_desc("DIR"),
                               cl::desc("Run this folder's cases first; nothing is saved in it")};
  cl::opt<unsigned> memory{"memory", command, cl::value_desc("MB"), cl::init(1024),
                           cl::desc("The most that a mutant may allocate (default: 1024; 0: any)")};
  cl::opt<std::string> directory{"directory", command, cl::value_desc("DIR"),
                                 cl::desc("Run the mutants here, not in a scratch folder")};
};

llvm::Expected<double> percentage(llvm::StringRef given) {
  llvm::StringRef number = given;
  const bool has_sign = number.consume_back("%");
  double value = 0;
  if (number.getAsDouble(value) || !(value >= 0 && value <= 100)) {
    return failure("--min-score takes a percentage from 0 to 100, not '" + given + "'");
  }
  return !has_sign && value <= 1 ? value * 100 : value;
}

llvm::Error check(const MutateOptions& options) {
  if (options.cases == 0 || !(options.time > 0) || !(options.timeout >= 0)) {
    return failure("--cases, --time and --timeout take positive numbers");
  }
  std::uint64_t seed = 0;
  if (!options.seed.empty() && options.seed != "random" &&
      llvm::StringRef(options.seed).getAsInteger(10, seed)) {
    return failure("--seed takes a number or 'random', not '" + options.seed + "'");
  }
  Words folders(options.corpus.begin(), options.corpus.end());
  if (!options.directory.empty()) folders.push_back(options.directory);
  for (const std::string& folder : folders) {
    if (!llvm::sys::fs::is_directory(folder)) return failure("there is no folder " + folder);
  }
  return llvm::Error::success();
}

/// A relation that fails anyway would seem to catch every mutant.
bool report_failures(llvm::ArrayRef<Baseline> baselines) {
  bool any = false;
  for (const Baseline& baseline : baselines) {
    if (baseline.full.verdict == "held") continue;
    any = true;
    llvm::outs() << (baseline.full.message.empty() ? baseline.full.output : baseline.full.message)
                 << "\n"
                 << baseline.test << " fails without any mutant (" << baseline.full.verdict
                 << ")\n\n";
  }
  if (any) {
    llvm::outs() << "No mutant was tried. Fix these failures, or leave the tests out with "
                    "--filter=-TEST:TEST.\nIf they pass under 'metamorph run', they need "
                    "--directory or more --memory.\n";
  }
  return any;
}

/// Under a filter, a function that none of the chosen tests enters is not being measured.
std::vector<MutantResult> results_of(llvm::ArrayRef<Mutant> mutants, llvm::ArrayRef<Fates> fates,
                                     bool filtered) {
  std::set<std::string> entered;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (!fates[i].empty()) entered.insert(mutants[i].symbol);
  }
  std::vector<MutantResult> results;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (!filtered || entered.count(mutants[i].symbol) != 0)
      results.push_back({&mutants[i], fates[i]});
  }
  return results;
}

llvm::Expected<int> measure(const Bench& bench, const MutateOptions& options, double min_score) {
  const MutatedProgram& program = bench.program;
  const bool has_own_limits =
      options.cases.getNumOccurrences() + options.time.getNumOccurrences() > 0;
  const Limits limits{options.cases, options.time, options.timeout, options.seed,
                      has_own_limits ? 0 : default_pass_seconds};
  auto tests = list_tests(program.path, options.filter,
                          bench.directory.empty() ? bench.folder : bench.directory);
  if (!tests) return tests.takeError();
  auto baselines = run_baselines(bench, *tests, limits);
  if (!baselines) return baselines.takeError();
  if (baselines->empty()) return failure("no relation matches '" + options.filter + "'");
  if (report_failures(*baselines)) return exit_relation_failed;

  print_diagnostics(fmt::format("Planted {} mutants; every relation holds without them\n",
                                program.mutants.size()));
  auto fates = run_mutants(bench, *baselines, limits);
  if (!fates) return fates.takeError();
  const Scores scores =
      score(results_of(program.mutants, *fates, options.filter != "*"), *baselines);
  llvm::outs() << mutation_text(scores, program.originals);
  if (!options.json.empty()) {
    const std::string json = json_text(mutation_json(scores, program.originals));
    if (auto error = write_file(options.json, json)) return error;
  }
  // 0.29 * 100 is not quite 29.
  if (scores.total.score() + 1e-9 >= min_score) return exit_success;
  llvm::outs() << fmt::format("The score is below the minimum of {:g}%.\n", min_score);
  return exit_relation_failed;
}

}  // namespace

llvm::Expected<int> mutate_command(CommandLine& line) {
  MutateOptions options(line);
  ProjectOptions project_options(line);
  auto project = project_options.load();
  if (!project) return project.takeError();
  if (auto error = check(options)) return error;
  auto min_score = percentage(options.min_score);
  if (!min_score) return min_score.takeError();

  auto program = build_mutated_program(*project);
  if (!program) return program.takeError();
  Bench bench{*program, project->folder, options.directory, {}, options.memory, project->jobs};
  for (const std::string& folder : options.corpus) bench.corpus.push_back(absolute_path(folder));
  return measure(bench, options, *min_score);
}

}  // namespace metamorph::tool
