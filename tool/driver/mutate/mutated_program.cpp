#include "driver/mutate/mutated_program.h"

#include <set>

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "driver/assemble.h"
#include "driver/compile.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/link.h"
#include "driver/parallel.h"
#include "driver/parse.h"
#include "driver/program.h"
#include "instrument/mutants_finder.h"
#include "llvm/ADT/StringExtras.h"

namespace metamorph::tool {
namespace {

llvm::Expected<std::vector<Mutant>> find_all(const Project& project,
                                             llvm::ArrayRef<Reading> readings) {
  Words annotated;
  for (const Reading& reading : readings) {
    for (const Function& function : reading.model.functions) annotated.push_back(function.symbol);
  }
  if (annotated.empty()) return no_relations(project);
  std::vector<SourceMutants> found(readings.size());
  auto error = in_parallel("Finding mutants", readings.size(), project.jobs, [&](std::size_t i) {
    // The reader declares the instantiations that `types` names, and library code may be the only
    // caller of a user's template.
    const auto make_consumer = [&](clang::CompilerInstance& compiler) {
      return make_reader(compiler, [&](const SourceModel&) {
        found[i] = find_mutants(compiler.getSema(), annotated);
      });
    };
    parse(readings[i].source, make_consumer, SystemBodies::parse);
    return llvm::Error(llvm::Error::success());
  });
  if (error) return error;
  return reachable_mutants(found, annotated);
}

/// Writes the copies and the companions, and returns what to compile.
llvm::Expected<std::vector<Source>> plant(const Project& project, llvm::ArrayRef<Reading> readings,
                                          const MutatedProgram& program) {
  FileTexts copies;
  for (const Mutant& mutant : program.mutants) {
    const std::string& file = mutant.change.file;
    if (copies.count(file) != 0) continue;
    copies[file] = plant_mutants(file, program.originals.at(file), program.mutants);
  }
  auto mirrored = mirror(readings, copies, project.folder + "/metamorph-mirror");
  if (!mirrored) return mirrored.takeError();
  auto scans = generate_all(*mirrored, project.folder);
  if (!scans) return scans.takeError();
  return program_sources(project, *scans);
}

struct Compilation {
  Words objects;
  std::string complaints;  ///< The output of the compiles that failed.
};

llvm::Expected<Compilation> try_to_compile(const Project& project, llvm::ArrayRef<Source> sources) {
  Words objects(sources.size());
  Words complaints(sources.size());
  auto error = in_parallel("Compiling", sources.size(), project.jobs, [&](std::size_t i) {
    if (auto error = object_path(project, sources[i]).moveInto(objects[i])) return error;
    Process compile = compile_command(sources[i], objects[i]);
    compile.environment.emplace_back("LC_ALL=C");
    if (project.verbose) print_diagnostics(shell_text(compile.command) + "\n");
    auto outcome = run_captured(compile);
    if (!outcome) return outcome.takeError();
    if (outcome->status != 0) complaints[i] = outcome->output + "\n";
    return llvm::Error(llvm::Error::success());
  });
  if (error) return error;
  return Compilation{objects, llvm::join(complaints, "")};
}

/// The lines of `file` that a compiler's messages name.
std::set<unsigned> lines_named(llvm::StringRef messages, const std::string& file,
                               bool errors_only) {
  std::set<unsigned> lines;
  for (const llvm::StringRef message : llvm::split(messages, '\n')) {
    llvm::StringRef rest = message.split(file + ":").second;
    unsigned line = 0;
    if (!rest.consumeInteger(10, line) && (!errors_only || rest.contains("error"))) {
      lines.insert(line);
    }
  }
  return lines;
}

/// Removes the mutants on the lines of the errors, or failing that, those of each function that
/// the messages name. Returns how many went.
std::size_t remove_suspects(MutatedProgram& program, llvm::StringRef complaints) {
  const std::size_t before = program.mutants.size();
  for (const bool exactly : {true, false}) {
    for (const auto& original : program.originals) {
      const std::set<unsigned> lines = lines_named(complaints, original.first, exactly);
      llvm::erase_if(program.mutants, [&](const Mutant& mutant) {
        const auto line = lines.lower_bound(exactly ? mutant.line : mutant.function_first_line);
        return mutant.change.file == original.first && line != lines.end() &&
               *line <= (exactly ? mutant.line : mutant.function_last_line);
      });
    }
    if (program.mutants.size() < before) break;
  }
  return before - program.mutants.size();
}

/// Clang cannot foresee every instantiation, nor all that another compiler demands of a constant.
llvm::Expected<Words> compile_what_compiles(const Project& project,
                                            llvm::ArrayRef<Reading> readings,
                                            MutatedProgram& program) {
  for (std::size_t left_out = 0;;) {
    auto sources = plant(project, readings, program);
    if (!sources) return sources.takeError();
    auto compilation = try_to_compile(project, *sources);
    if (!compilation) return compilation.takeError();
    if (compilation->complaints.empty()) {
      if (left_out > 0) {
        warn("left out the mutants on lines where one does not compile: " + llvm::Twine(left_out));
      }
      return std::move(compilation->objects);
    }
    if (project.verbose) print_diagnostics(compilation->complaints);
    const std::size_t removed = remove_suspects(program, compilation->complaints);
    // The fault is in the user's own code, and this prints it as `metamorph build` would.
    if (removed == 0) return compile_all(project, *sources);
    left_out += removed;
  }
}

}  // namespace

llvm::Expected<MutatedProgram> build_mutated_program(const Project& project) {
  auto readings = read_all(project);
  if (!readings) return readings.takeError();
  MutatedProgram program{project.folder + "/mutated_tests", {}, {}};
  if (auto error = find_all(project, *readings).moveInto(program.mutants)) return error;
  for (const Mutant& mutant : program.mutants) {
    const auto [entry, is_new] = program.originals.try_emplace(mutant.change.file);
    if (!is_new) continue;
    if (auto error = read_file(entry->first).moveInto(entry->second)) return error;
  }
  Words objects;
  if (!program.mutants.empty()) {
    if (auto error = compile_what_compiles(project, *readings, program).moveInto(objects)) {
      return error;
    }
  }
  if (program.mutants.empty()) {
    return failure(
        "found nothing to mutate in the annotated functions; name the files that define them");
  }
  if (auto error = link_program(project, objects, program.path)) return error;
  return program;
}

}  // namespace metamorph::tool
