#include "driver/assemble.h"

#include <map>
#include <set>

#include "driver/errors.h"
#include "driver/files.h"
#include "emitter/constants.h"
#include "emitter/files.h"

namespace metamorph::tool {
namespace {

bool owns_any(const Scan& scan) { return !scan.manifest.companions.empty(); }

Source unit_source(const Scan& scan, const std::string& name, Language language,
                   Compiler compiler) {
  // A discard is an exception, and it may pass through C.
  compiler.flags.emplace_back("-fexceptions");
  if (language == Language::cxx) compiler.flags.emplace_back("-fno-access-control");
  return {scan.folder + "/" + name, language, std::move(compiler)};
}

/// An installed library's annotations are for its own tests.
bool is_from_user_header(const Scan& scan, const Companion& companion) {
  return llvm::none_of(scan.inputs.system_files, [&](llvm::StringRef file) {
    return file.rsplit('/').second ==
               llvm::StringRef(companion.annotation_file).rsplit('/').second &&
           real_path(file) == companion.annotation_file;
  });
}

}  // namespace

bool is_in_source(const Scan& scan, const Companion& companion) {
  return companion.annotation_file == real_path(scan.source.path);
}

void assign_owners(llvm::MutableArrayRef<Scan> scans,
                   llvm::function_ref<bool(const Scan&, const Companion&)> belongs) {
  std::map<std::string, const Scan*> owners;
  std::set<const Scan*> units;
  const auto offer = [&](auto&& takes) {
    for (const Scan& scan : scans) {
      for (const Companion& companion : scan.manifest.companions) {
        if (owners.count(companion.identity) != 0 || !takes(scan, companion)) continue;
        owners[companion.identity] = &scan;
        units.insert(&scan);
      }
    }
  };
  offer([](const Scan&, const Companion& companion) { return companion.defined_here; });
  offer(is_in_source);
  // A source that is compiled again anyway is the cheapest place for the rest.
  offer(
      [&](auto& scan, auto& companion) { return units.count(&scan) && belongs(scan, companion); });
  offer(belongs);

  for (Scan& scan : scans) {
    llvm::erase_if(scan.manifest.companions,
                   [&](const Companion& companion) { return owners[companion.identity] != &scan; });
  }
}

bool has_relations(llvm::ArrayRef<Scan> scans) { return llvm::any_of(scans, owns_any); }

std::string cross_file_constants(llvm::ArrayRef<Scan> scans) {
  std::vector<TestedSymbol> functions;
  std::vector<const ConstantGraph*> graphs;
  for (const Scan& scan : scans) {
    graphs.push_back(&scan.manifest.constants);
    for (const Companion& companion : scan.manifest.companions) {
      functions.push_back({companion.identity, companion.symbol, graphs.back()});
    }
  }
  return emit_cross_file_constants(functions, graphs);
}

llvm::Error write_unit(const Scan& scan, llvm::StringRef epilogue) {
  auto files = emit_unit(scan.manifest, scan.manifest.companions, EmptyUnit::includes_source);
  for (GeneratedFile& file : files) {
    if (file.name == scan.manifest.unit) file.text += epilogue;
  }
  return write_if_changed(scan.folder, files);
}

std::vector<Source> stand_ins(const Scan& scan, const Compiler& cxx) {
  const Source& source = scan.source;
  if (!owns_any(scan) && is_header(source.path)) return {};
  if (!owns_any(scan) && !scan.manifest.defines_main) return {source};
  if (source.language == Language::cxx) {
    return {unit_source(scan, scan.manifest.unit, Language::cxx, source.compiler)};
  }
  std::vector<Source> units = {
      unit_source(scan, scan.manifest.c_unit, Language::c, source.compiler)};
  if (owns_any(scan)) {
    const Compiler side{cxx.command, preprocessor_flags(source.compiler.flags) + cxx.flags,
                        source.compiler.directory};
    units.push_back(unit_source(scan, scan.manifest.unit, Language::cxx, side));
  }
  return units;
}

llvm::Error assemble(llvm::MutableArrayRef<Scan> scans) {
  assign_owners(scans, is_from_user_header);
  // The constants ride in a unit that is compiled anyway.
  const Scan* first_owner = llvm::find_if(scans, owns_any);
  for (const Scan& scan : scans) {
    const std::string epilogue = &scan == first_owner ? "\n" + cross_file_constants(scans) : "";
    if (auto error = write_unit(scan, epilogue)) return error;
  }
  return llvm::Error::success();
}

}  // namespace metamorph::tool
