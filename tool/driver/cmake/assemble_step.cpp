// Runs once for each tested target, between the scans and the compiles. Its outputs keep their time
// stamps unless they change, so an edit recompiles little.

#include "driver/assemble.h"
#include "driver/cmake/ownership.h"
#include "driver/cmake/records.h"
#include "driver/cmake/unincluded_headers.h"
#include "driver/commands.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

/// The objects of the tested target, by the name that CMake derives from a source's path.
class TargetObjects {
 public:
  TargetObjects(const Lines& settings, const Target& target) : target_(target) {
    const std::string folder = value_of(settings, "object_folder") + "/";
    for (const std::string& object : values_of(settings, "object")) {
      const std::string path = absolute_path(object);
      const llvm::StringRef name = llvm::StringRef(path).rsplit(folder).second;
      if (!name.empty()) objects_[name.rsplit('.').first.str()] = path;
    }
  }

  /// Empty if the source has no object of its own, as in a unity build.
  std::string of(llvm::StringRef source) const {
    for (const std::string& name :
         {relative(source, target_.source_folder), relative(source, target_.binary_folder),
          source.substr(1).str()}) {
      std::string plain = name;
      std::replace(plain.begin(), plain.end(), ' ', '_');
      if (const auto found = objects_.find(plain); found != objects_.end()) return found->second;
    }
    return "";
  }

 private:
  static std::string relative(llvm::StringRef path, llvm::StringRef folder) {
    std::string up;
    for (; folder.size() > 1 && !is_below(path, folder); up += "__/") {
      folder = llvm::sys::path::parent_path(folder);
    }
    return up + path.drop_front(folder.size()).ltrim('/').str();
  }

  const Target& target_;
  std::map<std::string, std::string> objects_;
};

struct Scans {
  std::vector<Scan> scans;
  Words paths;   ///< Of each scan.
  Compiler cxx;  ///< The target's C++ flags, even if it has no C++ source.
};

llvm::Expected<Scans> read_scans(const Lines& settings) {
  Scans all;
  for (const std::string& path : values_of(settings, "scan")) {
    const llvm::StringRef name = llvm::sys::path::filename(path);
    // Precompiled headers and other languages' objects are among them.
    if (is_cmake_pch(name) || !llvm::sys::fs::exists(path + ".mt")) continue;
    auto scan = read_json<Scan>(path);
    if (!scan) return scan.takeError();
    if (scan->source.path == value_of(settings, "header_source")) {
      all.cxx = scan->source.compiler;
      continue;
    }
    all.scans.push_back(std::move(*scan));
    all.paths.push_back(absolute_path(path));
  }
  return all;
}

Words exceptions_of(const Scan& before, const Scan& after) {
  std::set<std::string> kept;
  for (const Companion& companion : after.manifest.companions) kept.insert(companion.file);
  Words exceptions;
  for (const Companion& companion : before.manifest.companions) {
    if (is_in_source(before, companion) != (kept.count(companion.file) != 0)) {
      exceptions.push_back(companion.file);
    }
  }
  return exceptions;
}

/// A static library has no link flags, though its sanitizers or coverage need some.
std::string link_response_file(llvm::ArrayRef<Scan> scans) {
  std::set<Words> lists;
  for (const Scan& scan : scans) lists.insert(implied_link_flags(scan.source.compiler.flags));
  std::string text;
  for (const Words& flags : lists) text += shell_text(flags) + "\n";
  return text;
}

Words identities_of(llvm::ArrayRef<Scan> scans) {
  Words identities;
  for (const Scan& scan : scans) {
    for (const Companion& companion : scan.manifest.companions) {
      if (!is_in_source(scan, companion)) identities.push_back(companion.identity);
    }
  }
  return identities;
}

llvm::Expected<Plan> make_plan(const Lines& settings, const Ownership& ownership, Scans& all) {
  // A source that the user added to the test program may bring its own main. A unit would hide it.
  const Words own_sources = values_of(settings, "own_source");
  const auto keeps_main = [&](const Scan& scan) {
    return scan.manifest.defines_main && llvm::is_contained(own_sources, scan.source.path);
  };
  const std::vector<Scan> before = all.scans;
  assign_owners(all.scans, [&](const Scan& scan, const Companion& companion) {
    return !keeps_main(scan) && ownership.owns(companion);
  });

  const TargetObjects objects(settings, ownership.target());
  Plan plan{all.cxx, {}};
  for (const auto& [scan, original, path] : llvm::zip_equal(all.scans, before, all.paths)) {
    const bool is_unit = !scan.manifest.companions.empty();
    if (is_unit && keeps_main(scan)) {
      return failure(scan.source.path +
                     " has relations and the test program's main; separate them");
    }
    if (auto error = write_unit(scan)) return error;
    const bool is_headers = &scan == &all.scans.back();
    plan.tasks[is_headers ? value_of(settings, "header_source") : scan.source.path] = {
        path,
        is_unit || is_headers || scan.manifest.defines_main ? "" : objects.of(scan.source.path),
        keeps_main(scan), exceptions_of(original, scan)};
  }
  return plan;
}

llvm::Error assemble_target(const Lines& settings) {
  const std::string folder = value_of(settings, "folder");
  auto ownership = Ownership::load(settings);
  if (!ownership) return ownership.takeError();
  auto all = read_scans(settings);
  if (!all) return all.takeError();

  auto headers = scan_unincluded_headers(*ownership, all->scans, all->cxx, folder + "/headers");
  if (!headers) return headers.takeError();
  all->scans.push_back(headers->scan);
  all->paths.push_back(folder + "/headers.json");

  auto plan = make_plan(settings, *ownership, *all);
  if (!plan) return plan.takeError();
  if (!has_relations(all->scans))
    warn("the target " + value_of(settings, "target") + " has no relations");

  const std::pair<const char*, std::string> outputs[] = {
      {"headers.json", json_text(headers->scan)},
      {"plan.json", json_text(*plan)},
      {"tested.json", json_text(identities_of(all->scans))},
      {"cross_file_constants.inc", cross_file_constants(all->scans)},
      {"link.rsp", link_response_file(all->scans)},
      {"assembled.d", depfile_rule(folder + "/assembled", headers->watched)}};
  for (const auto& [name, text] : outputs) {
    if (auto error = update_file(folder + "/" + name, text)) return error;
  }
  return write_file(folder + "/assembled", "");
}

}  // namespace

llvm::Expected<int> cmake_assemble_command(CommandLine& line) {
  namespace cl = llvm::cl;
  cl::opt<std::string> path(cl::Positional, cl::sub(line.options()), cl::Required,
                            cl::desc("SETTINGS"));
  if (auto error = line.parse()) return error;
  auto settings = read_lines(path);
  if (!settings) return settings.takeError();
  if (auto error = assemble_target(*settings)) return error;
  return exit_success;
}

}  // namespace metamorph::tool
