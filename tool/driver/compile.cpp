#include "driver/compile.h"

#include <atomic>
#include <set>

#include "driver/errors.h"
#include "driver/files.h"
#include "driver/parallel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace metamorph::tool {
namespace {

/// How generated files include one another tells a user nothing.
std::string without_generated_includes(llvm::StringRef output) {
  std::string kept;
  while (!output.empty()) {
    const auto [line, rest] = output.split('\n');
    const bool is_include = line.starts_with("In file included from ") ||
                            (line.starts_with("    ") && line.ltrim().starts_with("from "));
    if (!is_include || !line.contains(".mt.")) kept += (line + "\n").str();
    output = rest;
  }
  return kept;
}

/// Clang quotes the generated line of an error in a clause, so this adds the line as the user wrote
/// it.
std::string annotation_notes(llvm::StringRef output) {
  static const llvm::Regex error_place("^(\033\\[1m)?(.+):([0-9]+):[0-9]+: [^ ]*error: ");
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> notes;
  for (const llvm::StringRef message : llvm::split(output, '\n')) {
    llvm::SmallVector<llvm::StringRef> parts;
    unsigned number = 0;
    if (!error_place.match(message, &parts) || parts[2].contains(".mt.") ||
        parts[3].getAsInteger(10, number))
      continue;
    const auto file = llvm::MemoryBuffer::getFile(parts[2]);
    if (!file) continue;
    llvm::line_iterator line(**file, /*SkipBlanks=*/false);
    while (!line.is_at_end() && line.line_number() < number) ++line;
    if (line.is_at_end() || output.contains(line->trim())) continue;
    notes.insert((parts[2] + ":" + parts[3] + ": note: as written: " + line->trim() + "\n").str());
  }
  return llvm::join(notes, "");
}

std::string display_name(const Source& source) {
  const auto [stem, unit] = llvm::sys::path::filename(source.path).split(".unit.mt.");
  return unit.empty() ? short_path(source.path) : "the relations of " + stem.str();
}

}  // namespace

Process compile_command(const Source& source, const std::string& object) {
  // Warnings are the business of the user's own build. With a section for each function, what no
  // relation reaches need not link.
  Words command = source.compiler.command + source.compiler.flags;
  command += {"-w", "-ffunction-sections", "-fdata-sections"};
  if (llvm::errs().has_colors()) command.emplace_back("-fdiagnostics-color=always");
  command += {"-x", source.language == Language::c ? "c" : "c++", "-c", source.path, "-o", object};
  return {command, source.compiler.directory};
}

llvm::Error run_tool(const Process& process, const llvm::Twine& what, bool verbose) {
  if (verbose) print_diagnostics(shell_text(process.command) + "\n");
  auto outcome = run_captured(process);
  if (!outcome) return outcome.takeError();
  print_diagnostics(without_generated_includes(outcome->output) +
                    annotation_notes(outcome->output));
  return outcome->status == 0 ? llvm::Error::success() : failure("cannot " + what);
}

llvm::Expected<std::string> object_path(const Project& project, const Source& source) {
  static std::atomic<unsigned> count = 0;
  const std::string folder = project.folder + "/objects";
  if (const auto error = llvm::sys::fs::create_directories(folder)) {
    return llvm::createFileError(folder, error);
  }
  const llvm::StringRef name = llvm::sys::path::filename(source.path);
  return (folder + "/" + llvm::Twine(count++) + "-" + name + ".o").str();
}

llvm::Expected<Words> compile_all(const Project& project, llvm::ArrayRef<Source> sources) {
  Words objects;
  for (const Source& source : sources) {
    if (auto error = object_path(project, source).moveInto(objects.emplace_back())) return error;
  }
  auto error = in_parallel("Compiling", sources.size(), project.jobs, [&](std::size_t i) {
    return run_tool(compile_command(sources[i], objects[i]), "compile " + display_name(sources[i]),
                    project.verbose);
  });
  if (error) return error;
  return objects;
}

}  // namespace metamorph::tool
