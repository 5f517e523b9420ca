#include "driver/program.h"

#include "driver/assemble.h"
#include "driver/compile.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/link.h"
#include "llvm/ADT/StringExtras.h"

namespace metamorph::tool {

namespace cl = llvm::cl;

llvm::Error no_relations(const Project& project) {
  const std::string where =
      project.sources.size() == 1 ? short_path(project.sources.front().path) : "the sources";
  return failure(where +
                 ": no relation to test; state one with [[mt::relation(...)]] or MT_RELATION(...)");
}

llvm::Expected<std::vector<Source>> program_sources(const Project& project,
                                                    llvm::MutableArrayRef<Scan> scans) {
  if (auto error = assemble(scans)) return error;
  if (!has_relations(scans)) return no_relations(project);
  std::vector<Source> sources;
  for (const Scan& scan : scans) llvm::append_range(sources, stand_ins(scan, project.cxx));
  llvm::append_range(sources, project.extra_sources);
  return sources;
}

llvm::Expected<Words> compile_program(const Project& project, llvm::MutableArrayRef<Scan> scans) {
  auto sources = program_sources(project, scans);
  if (!sources) return sources.takeError();
  return compile_all(project, *sources);
}

llvm::Expected<std::vector<Scan>> build_program(const Project& project,
                                                const std::string& program) {
  auto scans = scan_all(project, project.folder);
  if (!scans) return scans.takeError();
  auto objects = compile_program(project, *scans);
  if (!objects) return objects.takeError();
  if (auto error = link_program(project, *objects, program)) return error;
  return scans;
}

RunOptions::RunOptions(CommandLine& line)
    : passed_on_(line.take_program_flags()),
      cases_("cases", cl::sub(line.options()), cl::value_desc("N"),
             cl::desc("Checks for each relation (default: 100000)")),
      time_("time", cl::sub(line.options()), cl::value_desc("SECONDS"),
            cl::desc("Stop a relation early at this time (default: 1)")),
      timeout_("timeout", cl::sub(line.options()), cl::value_desc("SECONDS"),
               cl::desc("The longest that one check may take (default: 10)")),
      seed_("seed", cl::sub(line.options()), cl::value_desc("N|random"),
            cl::desc("Try another sequence of cases")),
      replay_("replay", cl::sub(line.options()), cl::value_desc("TOKEN"),
              cl::desc("Run the one case that a failure's report names")),
      export_("export", cl::sub(line.options()), cl::value_desc("FILE"),
              cl::desc("Write the derived cases, with their expected results")),
      json_("json", cl::sub(line.options()), cl::value_desc("FILE"),
            cl::desc("Write the results as JSON")),
      filter_("filter", cl::sub(line.options()), cl::value_desc("PATTERN"),
              cl::desc("Run only these tests, as --gtest_filter does")),
      corpus_("corpus", cl::sub(line.options()), cl::value_desc("DIR"),
              cl::desc("Run this folder's cases first; failures are saved in the first one given")),
      list_("list", cl::sub(line.options()), cl::desc("List the tests instead of running them")) {}

Words RunOptions::flags() const {
  Words flags;
  for (const auto* option : {&cases_, &time_, &timeout_, &seed_, &replay_, &export_, &json_}) {
    if (option->getNumOccurrences() > 0) {
      flags.push_back("--mt_" + option->ArgStr.str() + "=" + *option);
    }
  }
  if (!corpus_.empty()) flags.push_back("--mt_corpus=" + llvm::join(corpus_, ":"));
  if (!filter_.empty()) flags.push_back("--gtest_filter=" + filter_);
  if (list_) flags.emplace_back("--gtest_list_tests");
  return flags + passed_on_;
}

}  // namespace metamorph::tool
