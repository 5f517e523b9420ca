// Stands in for the compiler of the test program. As the plan says, a source's object is compiled
// from its unit, or copied from the tested target.

#include "driver/assemble.h"
#include "driver/cmake/compiler_call.h"
#include "driver/cmake/records.h"
#include "driver/commands.h"
#include "driver/compile.h"
#include "driver/files.h"
#include "driver/installation.h"
#include "llvm/Support/FileSystem.h"

namespace metamorph::tool {
namespace {

class Step {
 public:
  Step(CompilerCall call, Words launcher, Words flags)
      : call_(std::move(call)), launcher_(std::move(launcher)), flags_(std::move(flags)) {}

  llvm::Error run(const std::string& plan_path) {
    if (call_.precompiles_header()) {
      return llvm::joinErrors(call_.write_depfile({call_.source}), write_file(call_.object, ""));
    }
    auto plan = read_json<Plan>(plan_path);
    if (!plan) return plan.takeError();
    const auto task = plan->tasks.find(call_.source);
    if (task == plan->tasks.end()) return compile_unscanned();

    auto scan = read_json<Scan>(task->second.scan);
    if (!scan) return scan.takeError();
    Words dependencies = {task->second.scan, tool_path()};
    // Only companions can change hands without a new scan.
    if (!scan->manifest.companions.empty()) dependencies.push_back(plan_path);
    if (auto error = perform(task->second, *scan, plan->cxx)) return error;
    return call_.extend_depfile(dependencies);
  }

 private:
  llvm::Error compile_unscanned() {
    auto source = call_.to_source(absolute_path(call_.object + ".mt"));
    if (!source) return source.takeError();
    return compile(*source, call_.object, true);
  }

  llvm::Error perform(const Task& task, Scan& scan, const Compiler& cxx) {
    if (!task.object.empty() && flags_.empty()) return copy(task.object);
    llvm::erase_if(scan.manifest.companions, [&](const Companion& companion) {
      return is_in_source(scan, companion) == llvm::is_contained(task.exceptions, companion.file);
    });
    if (task.keeps_main) scan.manifest.defines_main = false;

    const std::vector<Source> units = stand_ins(scan, cxx);
    if (units.size() < 2)
      return compile(units.empty() ? scan.source : units[0], call_.object, true);
    return compile_both_sides(units[0], units[1]);
  }

  llvm::Error copy(const std::string& object) {
    if (const auto error = llvm::sys::fs::copy_file(object, call_.object)) {
      return llvm::createFileError(object, error);
    }
    return call_.write_depfile({object});
  }

  // CMake expects one object. One depfile will do, as the scan depends on all that the C side
  // reads.
  llvm::Error compile_both_sides(Source c_side, Source cxx_side) {
    const Words objects = {absolute_path(call_.object + ".c.o"),
                           absolute_path(call_.object + ".cpp.o")};
    for (Source* side : {&c_side, &cxx_side}) side->compiler.flags.emplace_back("-fno-lto");
    if (auto error = compile(c_side, objects[0], false)) return error;
    if (auto error = compile(cxx_side, objects[1], true)) return error;
    const Words merge = c_side.compiler.command + platform_flags(c_side.compiler.flags) +
                        Words{"-w", "-r", "-nostdlib", "-o", call_.object} + objects;
    return run_tool({merge}, "link " + call_.object, false);
  }

  llvm::Error compile(Source source, const std::string& object, bool writes_depfile) {
    source.compiler.command = launcher_ + source.compiler.command;
    source.compiler.flags += flags_;
    if (writes_depfile) {
      source.compiler.flags +=
          {"-MD", "-MT", flag_value(call_.command, "-MT").value_or(call_.object), "-MF",
           call_.depfile};
    }
    return run_tool(compile_command(source, object), "compile the tests of " + call_.source, false);
  }

  CompilerCall call_;
  Words launcher_, flags_;
};

}  // namespace

llvm::Expected<int> cmake_compile_command(CommandLine& line) {
  namespace cl = llvm::cl;
  const cl::sub command(line.options());
  cl::opt<std::string> plan("plan", command, cl::Required,
                            cl::desc("What the assemble step wrote"));
  cl::list<std::string> launcher("launcher", command, cl::desc("A word of the user's launcher"));
  cl::list<std::string> flags("flag", command, cl::desc("A flag for every source; none is copied"));
  auto call = parse_compiler_call(line);
  if (!call) return call.takeError();
  Step step(std::move(*call), {launcher.begin(), launcher.end()}, {flags.begin(), flags.end()});
  if (auto error = step.run(plan)) return error;
  return exit_success;
}

}  // namespace metamorph::tool
