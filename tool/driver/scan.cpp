#include "driver/scan.h"

#include <optional>
#include <set>

#include "clang/AST/ASTConsumer.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/installation.h"
#include "driver/parallel.h"
#include "driver/parse.h"
#include "emitter/files.h"

namespace metamorph::tool {

llvm::Expected<Reading> read(const Source& source, ReaderOptions options,
                             std::string* diagnostics) {
  std::optional<SourceModel> model;
  Parse parsed = parse(source, [&](clang::CompilerInstance& compiler) {
    return make_reader(compiler, [&](SourceModel read) { model = std::move(read); }, options);
  });
  if (!parsed.complete) model.reset();
  // Errors that the reader could pass over may be Clang's alone. If not, the compiler will say so.
  const std::string& text = model ? parsed.own_diagnostics : parsed.diagnostics;
  if (diagnostics) {
    *diagnostics += text;
  } else {
    print_diagnostics(text);
  }
  if (!model) return failure("cannot read the annotations of " + short_path(source.path));
  return Reading{
      source, std::move(*model), {std::move(parsed.user_files), std::move(parsed.system_files)}};
}

llvm::Expected<std::vector<Reading>> read_all(const Project& project, ReaderOptions options) {
  const std::size_t count = project.sources.size();
  std::vector<Reading> readings(count);
  Words diagnostics(count);
  llvm::Error error = in_parallel("Reading", count, project.jobs, [&](std::size_t i) {
    return read(project.sources[i], options, &diagnostics[i]).moveInto(readings[i]);
  });
  for (const std::string& text : diagnostics) print_diagnostics(text);
  if (error) return error;
  return readings;
}

llvm::Expected<Scan> generate(const Reading& reading, const std::string& folder) {
  auto manifest = write_generated(reading.model, folder);
  if (!manifest) return manifest.takeError();
  return Scan{reading.source, folder, std::move(*manifest), reading.inputs};
}

// One after the other, so that files which would share a name are always numbered alike.
llvm::Expected<std::vector<Scan>> generate_all(llvm::ArrayRef<Reading> readings,
                                               const std::string& folder) {
  std::vector<Scan> scans;
  for (const Reading& reading : readings) {
    if (auto error = generate(reading, folder).moveInto(scans.emplace_back())) return error;
  }
  return scans;
}

llvm::Expected<std::vector<Scan>> scan_all(const Project& project, const std::string& folder) {
  auto readings = read_all(project);
  if (!readings) return readings.takeError();
  return generate_all(*readings, folder);
}

Words dependencies_of(llvm::ArrayRef<Scan> scans) {
  std::set<std::string> files = {tool_path()};
  for (const Scan& scan : scans) {
    for (const Words* list :
         {&scan.inputs.user_files, &scan.inputs.system_files, &scan.manifest.helper_files}) {
      files.insert(list->begin(), list->end());
    }
  }
  return {files.begin(), files.end()};
}

}  // namespace metamorph::tool
