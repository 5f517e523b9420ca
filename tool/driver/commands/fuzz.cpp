#include <fmt/format.h>

#include <random>

#include "driver/commands.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/fuzz/search.h"

namespace metamorph::tool {
namespace {

namespace cl = llvm::cl;

struct FuzzOptions {
  explicit FuzzOptions(CommandLine& line) : command(line.options()) {}

  cl::sub command;
  cl::opt<double> time{"time", command, cl::value_desc("SECONDS"), cl::init(60),
                       cl::desc("How long to search, for all relations together (default: 60)")};
  cl::opt<double> timeout{"timeout", command, cl::value_desc("SECONDS"), cl::init(10),
                          cl::desc("The longest that one check may take (default: 10)")};
  cl::opt<std::string> seed{"seed", command, cl::value_desc("N|random"), cl::init("1"),
                            cl::desc("Try another sequence of inputs")};
  cl::opt<std::string> filter{"filter", command, cl::value_desc("PATTERN"), cl::init("*"),
                              cl::desc("Fuzz only these tests, as --gtest_filter does")};
  cl::opt<std::string> json{"json", command, cl::value_desc("FILE"),
                            cl::desc("Write the results as JSON")};
  cl::list<std::string> corpus{
      "corpus", command, cl::value_desc("DIR"),
      cl::desc("Run this folder's cases first; failures are saved in the first one given")};
  cl::opt<std::string> inputs{"inputs", command, cl::value_desc("DIR"),
                              cl::desc("Keep libFuzzer's inputs here, and carry on from them")};
};

llvm::Expected<FuzzSettings> settings_of(const FuzzOptions& options, const Project& project) {
  if (!(options.time > 0) || !(options.timeout > 0)) {
    return failure("--time and --timeout take positive numbers");
  }
  if (!project.extra_sources.empty())
    return failure("--main cannot be used: libFuzzer has its own");
  FuzzSettings settings;
  if (options.seed == "random") {
    settings.seed = std::random_device()();
  } else if (llvm::StringRef(options.seed).getAsInteger(10, settings.seed)) {
    return failure("--seed takes a number or 'random', not '" + options.seed + "'");
  }
  settings.seconds = options.time;
  settings.timeout = options.timeout;
  settings.corpus.assign(options.corpus.begin(), options.corpus.end());
  settings.inputs =
      options.inputs.empty() ? project.folder + "/fuzzer-inputs" : absolute_path(options.inputs);
  settings.folder = project.folder;
  settings.jobs = project.jobs;
  return settings;
}

/// The fuzzer is gone when the user replays a failure, and `run` takes the same token.
std::string replay_command(const CommandLine& line, const Words& more_options) {
  Words words =
      line.words_without({"time", "timeout", "seed", "filter", "json", "corpus", "inputs"});
  words[1] = "run";
  words.insert(words.begin() + 2, more_options.begin(), more_options.end());
  return shell_text(words);
}

llvm::Error write_json(const std::string& path, llvm::ArrayRef<FuzzedTest> tests,
                       std::uint64_t seed) {
  llvm::json::Array relations;
  for (const FuzzedTest& test : tests) {
    llvm::json::Object relation = test.result.json;
    relation["fuzzer_inputs"] = test.inputs;
    relations.push_back(std::move(relation));
  }
  return write_file(path, json_text(llvm::json::Object{
                              {"format", 1}, {"seed", seed}, {"relations", std::move(relations)}}));
}

void print_summary(llvm::ArrayRef<FuzzedTest> tests) {
  for (const FuzzedTest& test : tests) {
    llvm::outs() << fmt::format("{:9} {}", test.result.verdict, test.name);
    if (test.inputs > 0) {
      llvm::outs() << fmt::format(" ({} inputs, {} edges covered)", test.inputs, test.edges);
    }
    llvm::outs() << '\n';
  }
}

}  // namespace

llvm::Expected<int> fuzz_command(CommandLine& line) {
  FuzzOptions options(line);
  ProjectOptions project_options(line);
  auto project = project_options.load();
  if (!project) return project.takeError();
  auto settings = settings_of(options, *project);
  if (!settings) return settings.takeError();

  auto switched = switch_to_clang(*project, line.words_without({"cxx"}) != line.words_without({}));
  if (!switched) return switched.takeError();
  settings->command =
      replay_command(line, *switched ? Words{"--cxx", shell_text(project->cxx.command)} : Words{});
  auto target = build_fuzz_target(*project);
  if (!target) return target.takeError();
  auto names = list_tests(target->program, options.filter);
  if (!names) return names.takeError();
  auto tests = fuzz(*target, *names, *settings);
  if (!tests) return tests.takeError();
  if (tests->empty()) return failure("no relation matches '" + options.filter + "'");

  print_summary(*tests);
  if (!options.json.empty()) {
    if (auto error = write_json(options.json, *tests, settings->seed)) return error;
  }
  const bool all_hold = llvm::all_of(*tests, [](const FuzzedTest& test) { return test.holds(); });
  return all_hold ? exit_success : exit_relation_failed;
}

}  // namespace metamorph::tool
