#include "driver/link.h"

#include <set>

#include "driver/compile.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/installation.h"
#include "driver/parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

namespace metamorph::tool {
namespace {

/// "area" for "geometry::area[abi:cxx11](int) const", "Shape" for "vtable for Shape".
std::string last_identifier(llvm::StringRef symbol) {
  llvm::StringRef name = symbol.take_until([](char c) { return c == '(' || c == '<' || c == '['; });
  if (name.contains("operator")) return "operator";
  return name.substr(name.find_last_of(": ~") + 1).str();
}

std::set<std::string> undefined_names(llvm::StringRef linker_output) {
  // As GNU ld and gold, and then lld and mold, say it.
  const llvm::Regex message("undefined (reference to [`']|(hidden )?symbol: )([^']+)");
  std::set<std::string> names;
  for (const llvm::StringRef line : llvm::split(linker_output, '\n')) {
    llvm::SmallVector<llvm::StringRef> groups;
    if (message.match(line, &groups)) names.insert(last_identifier(groups.back()));
  }
  return names;
}

/// Takes the sources that mention one of the names out of `sources`.
std::vector<Source> take_mentioning(std::vector<Source>& sources,
                                    const std::set<std::string>& names) {
  const auto mentions_none = [&](const Source& source) {
    const std::string text = llvm::expectedToOptional(read_file(source.path)).value_or("");
    return llvm::none_of(names, [&](auto& name) { return text.find(name) != std::string::npos; });
  };
  const auto first = std::partition(sources.begin(), sources.end(), mentions_none);
  std::vector<Source> taken(first, sources.end());
  sources.erase(first, sources.end());
  return taken;
}

/// Some of the sources only call what is missing, so they go into an archive, where the linker
/// takes what it needs. For the same reason, one that does not compile is passed over.
llvm::Error add_to_archive(const Project& project, llvm::ArrayRef<Source> sources,
                           const std::string& archive) {
  Words objects(sources.size());
  auto error = in_parallel("Compiling", sources.size(), project.jobs, [&](std::size_t i) {
    auto object = object_path(project, sources[i]);
    if (!object) return object.takeError();
    const Process compile = compile_command(sources[i], *object);
    if (project.verbose) print_diagnostics(shell_text(compile.command) + "\n");
    const auto outcome = llvm::expectedToOptional(run_captured(compile));
    if (outcome && outcome->status == 0) objects[i] = *object;
    return llvm::Error(llvm::Error::success());
  });
  if (error) return error;
  llvm::erase(objects, "");
  return run_tool({Words{"ar", "rcs", archive} + objects}, "write " + archive, project.verbose);
}

}  // namespace

llvm::Error link_program(const Project& project, const Words& objects, const std::string& program) {
  const std::string archive = project.folder + "/objects/others.a";
  std::vector<Source> others = project.other_sources;
  for (Words found;; found = {archive}) {
    // The runtime comes first, so that no library's `main` takes the place of its own.
    const Words command =
        project.cxx.command + objects + Words{installed("lib/libmetamorph_runtime.a")} + found +
        project.link_flags + Words{"-lgtest", "-pthread", "-Wl,--gc-sections", "-w", "-o", program};
    if (project.verbose) print_diagnostics(shell_text(command) + "\n");
    auto outcome = run_captured({command, "", {"LC_ALL=C"}});
    if (!outcome) return outcome.takeError();
    const std::set<std::string> missing = undefined_names(outcome->output);
    const std::vector<Source> candidates = take_mentioning(others, missing);
    if (outcome->status == 0 || candidates.empty()) {
      print_diagnostics(outcome->output);
      if (outcome->status == 0) return llvm::Error::success();
      return failure(missing.empty() ? "cannot link the tests"
                                     : "cannot link the tests; name the sources that define what "
                                       "is missing, or their libraries after '--'");
    }
    if (found.empty()) (void)llvm::sys::fs::remove(archive);
    if (auto error = add_to_archive(project, candidates, archive)) return error;
  }
}

}  // namespace metamorph::tool
