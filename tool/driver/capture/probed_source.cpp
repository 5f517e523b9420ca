#include "driver/capture/probed_source.h"

#include "clang/AST/ASTConsumer.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/installation.h"
#include "driver/mutate/mirror.h"
#include "driver/parallel.h"
#include "driver/parse.h"
#include "instrument/capture_probes.h"
#include "instrument/capture_recorders.h"

namespace metamorph::tool {
namespace {

/// Leaves the functions whose recorders this source must bring.
void choose_recorders(SourceModel& model, const Wanted& wanted, Obstacles& obstacles) {
  llvm::erase_if(model.functions, [&](const Function& function) {
    const auto found = wanted.find(function.symbol);
    if (found == wanted.end() || (found->second && !function.defined_here)) return true;
    const std::string obstacle = recording_obstacle(function);
    if (!obstacle.empty()) obstacles[function.symbol] = obstacle;
    return !obstacle.empty();
  });
}

/// An absolute #include, as in CMake's precompiled header, would lead out of the mirror.
llvm::Error redirect_absolute_includes(const Words& files, const std::string& root,
                                       FileTexts& rewritten) {
  std::map<std::string, std::string> by_real_path;
  for (const std::string& file : files) by_real_path[real_path(file)] = file;
  const llvm::StringRef start = "#include \"/";
  for (const auto& [real, file] : by_real_path) {
    auto text = rewritten.count(real) != 0 ? rewritten[real] : read_file(real);
    if (!text) return text.takeError();
    for (std::size_t at = text->find(start); at != std::string::npos; at = text->find(start, at)) {
      at += start.size() - 1;
      const std::size_t size = text->find('"', at) - at;
      const auto header = by_real_path.find(real_path(text->substr(at, size)));
      if (header != by_real_path.end())
        rewritten[real] = text->replace(at, size, root + header->second);
    }
  }
  return llvm::Error::success();
}

llvm::Expected<Reading> in_mirror(Reading reading, FileTexts rewritten, const std::string& root) {
  if (auto error = redirect_absolute_includes(reading.inputs.user_files, root, rewritten))
    return error;
  auto mirrored = mirror({std::move(reading)}, rewritten, root);
  if (!mirrored) return mirrored.takeError();
  Words& flags = mirrored->front().source.compiler.flags;
  // Tests find their data through __FILE__.
  flags = Words{"-include", installed("include/metamorph/capture/probe.h"),
                "-fmacro-prefix-map=" + root + "/=/"} +
          flags;
  return std::move(mirrored->front());
}

llvm::Expected<std::vector<Source>> with_recorders(const Reading& reading, const Compiler& cxx,
                                                   const std::string& folder) {
  const Source& source = reading.source;
  Source recorders{folder + "/recorders.mt.cpp", Language::cxx, source.compiler};
  const RecorderFiles files = emit_recorders(reading.model, recorders.path);
  std::vector<Source> sources;
  if (source.language == Language::c) {
    sources.push_back({folder + "/source.mt.c", Language::c, source.compiler});
    if (auto error = write_file(sources.back().path, files.c)) return error;
    recorders.compiler.command = cxx.command;
    recorders.compiler.flags = preprocessor_flags(source.compiler.flags) + cxx.flags;
  }
  recorders.compiler.flags += {"-fexceptions", "-fno-access-control"};
  if (auto error = write_file(recorders.path, files.cxx)) return error;
  sources.push_back(std::move(recorders));
  return sources;
}

}  // namespace

void add_obstacles(Obstacles& all, const Obstacles& more) {
  for (const auto& [symbol, obstacle] : more) {
    if (all[symbol].empty()) all[symbol] = obstacle;
  }
}

llvm::Expected<ProbedSource> probe_source(Reading reading, const Wanted& wanted,
                                          const Compiler& cxx, const std::string& folder) {
  Probing probing;
  const auto is_wanted = [&](const std::string& symbol) { return wanted.count(symbol) != 0; };
  const Parse parsed = parse(reading.source, [&](clang::CompilerInstance& /*compiler*/) {
    return make_prober(is_wanted, probing);
  });
  if (!parsed.complete) {
    print_diagnostics(parsed.diagnostics);
    return failure("cannot read " + short_path(reading.source.path));
  }
  choose_recorders(reading.model, wanted, probing.obstacles);
  if (!probing.files.empty()) {
    if (auto error = in_mirror(reading, probing.files, folder + "/copy").moveInto(reading))
      return error;
  }
  ProbedSource probed{{reading.source}, std::move(probing.obstacles)};
  if (reading.model.functions.empty()) return probed;
  if (auto error = with_recorders(reading, cxx, folder).moveInto(probed.sources)) return error;
  return probed;
}

}  // namespace metamorph::tool
