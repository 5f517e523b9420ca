#include <set>

#include "driver/capture/harvest.h"
#include "driver/commands.h"
#include "driver/compile.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/link.h"
#include "driver/parallel.h"
#include "driver/program.h"

namespace metamorph::tool {
namespace {

/// An installed library's annotations are for its own tests.
Wanted wanted_in(llvm::ArrayRef<Reading> readings) {
  Wanted wanted;
  for (const Reading& reading : readings) {
    std::set<std::string> own_files;
    for (const std::string& file : reading.inputs.user_files) own_files.insert(real_path(file));
    for (const Function& function : reading.model.functions) {
      if (own_files.count(function.annotation_file) == 0) continue;
      wanted[function.symbol] |= function.defined_here && !is_header(reading.source.path);
    }
  }
  return wanted;
}

/// A header is compiled only to bring the recorders that no source can.
void drop_included_headers(std::vector<Reading>& readings) {
  std::set<std::string> seen;
  for (const Reading& reading : readings) {
    if (is_header(reading.source.path)) continue;
    for (const Function& function : reading.model.functions) seen.insert(function.symbol);
  }
  llvm::erase_if(readings, [&](const Reading& reading) {
    return is_header(reading.source.path) &&
           llvm::all_of(reading.model.functions,
                        [&](const Function& function) { return seen.count(function.symbol); });
  });
}

bool any_includes(llvm::ArrayRef<Reading> readings, llvm::StringRef header) {
  return llvm::any_of(readings, [&](const Reading& reading) {
    return llvm::any_of(reading.inputs.system_files,
                        [&](llvm::StringRef file) { return file.ends_with(header); });
  });
}

/// The libraries that may hold the program's `main`. They must come before the runtime, which has
/// one of its own.
llvm::Expected<Words> main_libraries(const Project& project, llvm::ArrayRef<Reading> readings) {
  const auto has_main = [](const Reading& reading) { return reading.model.defines_main; };
  if (llvm::any_of(readings, has_main)) return Words();
  Words libraries;
  llvm::copy_if(project.link_flags, std::back_inserter(libraries), [](llvm::StringRef word) {
    return word.size() > 2 &&
           (word.starts_with("-l") || (is_link_input(word) && !word.ends_with(".o")));
  });
  if (any_includes(readings, "/gtest/gtest.h")) libraries.emplace_back("-lgtest_main");
  const auto is_object = [](llvm::StringRef word) { return word.ends_with(".o"); };
  if (libraries.empty() && llvm::none_of(project.link_flags, is_object)) {
    return failure(
        "there is no program to run: name the source with its main, or its "
        "GoogleTest tests, too");
  }
  return libraries;
}

llvm::Expected<Obstacles> build_probed(Project project, const std::vector<Reading>& readings,
                                       const Wanted& wanted, const std::string& program) {
  auto libraries = main_libraries(project, readings);
  if (!libraries) return libraries.takeError();
  if (any_includes(readings, "/gmock/gmock.h")) project.link_flags.emplace_back("-lgmock");

  std::vector<ProbedSource> probed(readings.size());
  if (auto error = in_parallel("Probing", readings.size(), project.jobs, [&](std::size_t i) {
        const std::string folder = project.folder + "/probed/" + std::to_string(i);
        return probe_source(readings[i], wanted, project.cxx, folder).moveInto(probed[i]);
      }))
    return error;
  Obstacles obstacles;
  std::vector<Source> sources;
  for (const ProbedSource& one : probed) {
    add_obstacles(obstacles, one.obstacles);
    llvm::append_range(sources, one.sources);
  }
  auto objects = compile_all(project, sources);
  if (!objects) return objects.takeError();
  if (auto error = link_program(project, *objects + *libraries, program)) return error;
  return obstacles;
}

}  // namespace

llvm::Expected<int> capture_command(CommandLine& line) {
  namespace cl = llvm::cl;
  const cl::sub command(line.options());
  const Words passed_on = line.take_program_flags();
  cl::opt<std::string> corpus("corpus", command, cl::Required, cl::value_desc("DIR"),
                              cl::desc("Add the calls to the corpus in this folder"));
  cl::list<std::string> arguments("arg", command, cl::value_desc("WORD"),
                                  cl::desc("An argument for the program; may be repeated"));
  ProjectOptions options(line);
  auto project = options.load(
      "The files make up a program of yours, such as unit tests. It runs here, and gets any\n"
      "--gtest_* flag.\n");
  if (!project) return project.takeError();
  llvm::append_range(project->sources, project->extra_sources);

  auto readings = read_all(*project);
  if (!readings) return readings.takeError();
  const std::string program = project->folder + "/program";
  Harvest job{{{Words{program} + Words(arguments.begin(), arguments.end()) + passed_on}},
              wanted_in(*readings),
              {},
              project->folder + "/calls.log",
              absolute_path(corpus)};
  if (job.wanted.empty()) return no_relations(*project);
  drop_included_headers(*readings);
  if (auto error = build_probed(*project, *readings, job.wanted, program).moveInto(job.obstacles))
    return error;

  auto count = harvest(job);
  if (!count) return count.takeError();
  if (*count == 0) return failure("no call was recorded");
  return exit_success;
}

}  // namespace metamorph::tool
