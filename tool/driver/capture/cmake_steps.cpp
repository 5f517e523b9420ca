// The steps of metamorph_add_tests(... CAPTURE ...). Capture.cmake explains how they fit together.
#include <set>

#include "driver/assemble.h"
#include "driver/capture/harvest.h"
#include "driver/cmake/compiler_call.h"
#include "driver/cmake/records.h"
#include "driver/cmake/targets.h"
#include "driver/commands.h"
#include "driver/compile.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/parallel.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace metamorph::tool {
namespace {

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

// Beside an object or a program, for the next step.
constexpr const char* obstacles_ending = ".obstacles.json";
constexpr const char* cxx_side_ending = ".recorders.o";

struct CapturePlan {
  Wanted wanted;
  Compiler cxx;
  std::string header_stub, header_scan;  ///< For the headers that none of the sources includes.
};

template <class Map>
llvm::json::Value object_of(const Map& map) {
  llvm::json::Object object;
  for (const auto& [key, value] : map) object[key] = value;
  return object;
}

bool fromJSON(const llvm::json::Value& json, CapturePlan& plan, llvm::json::Path path) {
  llvm::json::ObjectMapper object(json, path);
  return object && object.map("wanted", plan.wanted) && object.map("cxx", plan.cxx) &&
         object.map("header_stub", plan.header_stub) && object.map("header_scan", plan.header_scan);
}

llvm::Error plan_capture(const Lines& settings) {
  const std::string folder = value_of(settings, "tests_folder");
  auto plan = read_json<Plan>(folder + "/plan.json");
  if (!plan) return plan.takeError();
  auto from_headers = read_json<Words>(folder + "/tested.json");
  if (!from_headers) return from_headers.takeError();
  const std::set<std::string> tested(from_headers->begin(), from_headers->end());

  Wanted wanted;
  for (const auto& [source, task] : plan->tasks) {
    auto scan = read_json<Scan>(task.scan);
    if (!scan) return scan.takeError();
    for (const Companion& companion : scan->manifest.companions) {
      if (is_in_source(*scan, companion) || tested.count(companion.identity) != 0)
        wanted[companion.symbol] |= companion.defined_here;
    }
  }
  const std::string stub = value_of(settings, "header_stub");
  return update_file(value_of(settings, "plan"),
                     json_text(llvm::json::Object{{"wanted", object_of(wanted)},
                                                  {"cxx", plan->cxx},
                                                  {"header_stub", stub},
                                                  {"header_scan", plan->tasks[stub].scan}}));
}

llvm::Expected<Source> source_of(const CompilerCall& call, const CapturePlan& plan,
                                 const std::string& folder) {
  if (call.source != plan.header_stub) return call.to_source(folder);
  auto scan = read_json<Scan>(plan.header_scan);
  if (!scan) return scan.takeError();
  return scan->source;
}

llvm::Error compile_probed(const CompilerCall& call, const std::string& plan_path,
                           const Words& launcher) {
  if (call.precompiles_header())
    return llvm::joinErrors(call.write_depfile({call.source}), write_file(call.object, ""));
  auto plan = read_json<CapturePlan>(plan_path);
  if (!plan) return plan.takeError();
  const std::string object = absolute_path(call.object), folder = object + ".mt";
  auto source = source_of(call, *plan, folder);
  if (!source) return source.takeError();
  // The target's own scan has shown its warnings.
  std::string diagnostics;
  auto reading = read(*source, {}, &diagnostics);
  if (!reading) {
    print_diagnostics(diagnostics);
    return reading.takeError();
  }
  auto probed = probe_source(*reading, plan->wanted, plan->cxx, folder);
  if (!probed) return probed.takeError();

  (void)fs::remove(object + cxx_side_ending);
  for (const auto& [index, part] : llvm::enumerate(probed->sources)) {
    part.compiler.command = launcher + part.compiler.command;
    if (auto error = run_tool(compile_command(part, index == 0 ? object : object + cxx_side_ending),
                              "compile " + call.source + " for capture", false))
      return error;
  }
  if (auto error = write_file(object + obstacles_ending, json_text(object_of(probed->obstacles))))
    return error;
  return call.write_depfile(dependencies_of(Scan{*source, folder, {}, reading->inputs}) +
                            Words{plan_path});
}

llvm::Error add_obstacles_beside(const std::string& file, Obstacles& all) {
  if (!fs::exists(file + obstacles_ending)) return llvm::Error::success();
  auto more = read_json<Obstacles>(file + obstacles_ending);
  if (more) add_obstacles(all, *more);
  return more.takeError();
}

llvm::Error link_probed(const Lines& settings, const Words& original) {
  std::set<std::string> replaced;
  for (const std::string& file : values_of(settings, "replaced")) replaced.insert(real_path(file));
  Words command;
  Obstacles obstacles;
  for (const std::string& word : original) {
    if (is_link_input(word) && replaced.count(real_path(word)) != 0) continue;
    command.push_back(word);
    if (!llvm::StringRef(word).ends_with(".o")) continue;
    if (fs::exists(word + cxx_side_ending)) command.push_back(word + cxx_side_ending);
    if (auto error = add_obstacles_beside(word, obstacles)) return error;
  }
  // Last, so that the `main` in this archive is never taken.
  command += {value_of(settings, "runtime"), "-pthread", "-w"};
  const std::string program = flag_value(original, "-o").value_or("");
  if (auto error = run_tool({command}, "link " + program, false)) return error;
  return write_file(program + obstacles_ending, json_text(object_of(obstacles)));
}

/// Another shared library would load the target again, and run its initialisers twice. An empty
/// library of the same name takes its place. Returns the environment that makes it do so.
llvm::Expected<Words> hide_library(const Lines& settings, const CapturePlan& plan) {
  const std::string name = value_of(settings, "hidden_library");
  if (name.empty()) return Words();
  const std::string folder = value_of(settings, "tests_folder") + "/empty_library";
  if (auto error = write_file(folder + "/empty.cpp", "")) return error;
  if (auto error = run_tool({plan.cxx.command + platform_flags(plan.cxx.flags) +
                             Words{"-shared", folder + "/empty.cpp", "-o", folder + "/" + name}},
                            "link an empty " + name, false))
    return error;
  const auto earlier = llvm::sys::Process::GetEnv("LD_LIBRARY_PATH");
  return Words{"LD_LIBRARY_PATH=" + folder + (earlier ? ":" + *earlier : "")};
}

llvm::Error run_probed(const Lines& settings) {
  auto plan = read_json<CapturePlan>(value_of(settings, "plan"));
  if (!plan) return plan.takeError();
  auto environment = hide_library(settings, *plan);
  if (!environment) return environment.takeError();
  Harvest job{{},
              plan->wanted,
              {},
              value_of(settings, "tests_folder") + "/calls.log",
              value_of(settings, "corpus"),
              /*shows_output=*/false};
  const Words programs = values_of(settings, "program");
  const Words directories = values_of(settings, "directory");
  for (const auto& [program, directory] : llvm::zip_equal(programs, directories)) {
    job.programs.push_back(
        {Words{program} + values_of(settings, "argument"), directory, *environment});
    if (auto error = add_obstacles_beside(program, job.obstacles)) return error;
  }
  return harvest(job).takeError();
}

}  // namespace

llvm::Expected<int> cmake_capture_command(CommandLine& line) {
  const cl::sub command(line.options());
  cl::opt<std::string> step(cl::Positional, command, cl::Required, cl::desc("plan|link|run"));
  cl::opt<std::string> path(cl::Positional, command, cl::desc("SETTINGS"));
  if (auto error = line.parse()) return error;
  Words link_command;
  for (llvm::StringRef word : line.flags()) {
    if (word.consume_front("--capture-settings=")) {
      path = word.str();
    } else {
      link_command.push_back(word.str());
    }
  }
  auto settings = read_lines(path);
  if (!settings) return settings.takeError();
  if (auto error = step == "plan"   ? plan_capture(*settings)
                   : step == "link" ? link_probed(*settings, link_command)
                                    : run_probed(*settings))
    return error;
  return exit_success;
}

llvm::Expected<int> cmake_probe_command(CommandLine& line) {
  const cl::sub command(line.options());
  cl::opt<std::string> plan("plan", command, cl::Required, cl::desc("What the plan step wrote"));
  cl::list<std::string> launcher("launcher", command, cl::desc("A word of the user's launcher"));
  auto call = parse_compiler_call(line);
  if (!call) return call.takeError();
  if (auto error = compile_probed(*call, plan, {launcher.begin(), launcher.end()})) return error;
  return exit_success;
}

}  // namespace metamorph::tool
