#include "suggest/trial.h"

#include <fmt/format.h>

#include <set>

#include "driver/assemble.h"
#include "driver/compile.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/installation.h"
#include "driver/link.h"
#include "driver/parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace metamorph::tool::suggest {
namespace {

// Each program parses its source and the runtime's headers again, which costs as much as this many
// functions.
constexpr std::size_t least_batch = 4, most_batch = 24;
constexpr int most_attempts = 4;
constexpr llvm::StringRef marker = " // candidate ";

// Overflow must show as a crash, or a suggestion would rest on it. Traps need no library.
const Words observing_flags{"-O0",
                            "-g0",
                            "-fno-lto",
                            "-D_GLIBCXX_ASSERTIONS",
                            "-fsanitize=signed-integer-overflow,integer-divide-by-zero",
                            "-fsanitize=shift-exponent,bounds,float-cast-overflow",
                            "-fsanitize-undefined-trap-on-error"};

std::string first_error(llvm::StringRef output) {
  for (const llvm::StringRef line : llvm::split(output, '\n'))
    if (line.contains("error: ")) return line.split("error: ").second.trim().str();
  return output.split('\n').first.str();
}

llvm::Expected<Scan> generate_unit(const Reading& reading, const std::string& folder) {
  auto scan = generate(reading, folder);
  if (!scan) return scan.takeError();
  if (auto error = write_unit(*scan)) return error;
  return scan;
}

}  // namespace

/// Trials of one source, which share a program.
class Workshop::Batch {
 public:
  Batch(const Workshop& workshop, std::vector<Trial*> trials, Purpose purpose)
      : workshop_(workshop),
        trials_(std::move(trials)),
        file_(*trials_.front()->subject->file),
        purpose_(purpose) {}

  llvm::Error build() {
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
      complaints_.clear();
      if (auto error = workshop_.new_folder().moveInto(folder_)) return error;
      if (auto error = attempt_build()) return error;
      if (complaints_.empty()) return llvm::Error::success();
      if (!drop_blamed_relations()) break;
    }
    if (trials_.size() == 1) {
      trials_.front()->trouble = first_error(complaints_);
      return llvm::Error::success();
    }
    const auto middle = trials_.begin() + static_cast<std::ptrdiff_t>(trials_.size() / 2);
    if (auto error = Batch(workshop_, {trials_.begin(), middle}, purpose_).build()) return error;
    return Batch(workshop_, {middle, trials_.end()}, purpose_).build();
  }

 private:
  /// A trial, and one of its relations.
  using Candidate = std::pair<std::size_t, std::size_t>;

  llvm::Expected<Source> write_source() {
    std::vector<Insertion> insertions;
    for (const auto& [number, trial] : llvm::enumerate(trials_)) {
      trial->tests.clear();
      Words lines = trial->setup;
      for (const auto& [index, relation] : llvm::enumerate(trial->relations))
        if (dropped_.count({number, index}) == 0)
          lines.push_back(fmt::format("{}{}{} {}", relation, marker.str(), number, index));
      if (lines.size() > trial->setup.size())
        insertions.push_back({*trial->subject->definition->offset, lines});
    }
    auto text = annotated(file_, insertions);
    if (!text) return text.takeError();
    by_line_.clear();
    unsigned number = 0;
    for (const llvm::StringRef line : llvm::split(*text, '\n')) {
      ++number;
      const auto [trial, index] = line.split(marker).second.trim().split(' ');
      Candidate candidate;
      if (line.ltrim().starts_with("MT_") && llvm::to_integer(trial, candidate.first) &&
          llvm::to_integer(index, candidate.second))
        by_line_[number] = candidate;
    }
    return write_copy(file_, *text, folder_ + "/source");
  }

  // The relations that the source had already are none of our business.
  void keep_candidates(SourceModel& model) {
    std::set<std::size_t> tried;
    llvm::erase_if(model.functions, [&](Function& function) {
      llvm::erase_if(function.relations, [&](const Relation& relation) {
        return relation.place.file != model.path || by_line_.count(relation.place.line) == 0;
      });
      if (function.relations.empty()) return true;
      // A template is tried with its first types only.
      const std::size_t trial = by_line_[function.relations.front().place.line].first;
      if (!tried.insert(trial).second) return true;
      function.suite = fmt::format("trial{}", trial);
      for (const Relation& relation : function.relations)
        trials_[trial]->tests[by_line_[relation.place.line].second] =
            function.suite + "." + relation.name;
      return false;
    });
    if (purpose_ == Purpose::observe)
      model.helpers.push_back({installed("include/metamorph/detail/probe.h"), {model.path, 1}});
  }

  // What is wrong with the candidates goes to `complaints_`; any other trouble is an error.
  llvm::Error attempt_build() {
    auto source = write_source();
    if (!source) return source.takeError();
    std::string diagnostics;
    auto reading = llvm::expectedToOptional(read(*source, {}, &diagnostics));
    if (!reading) {
      complaints_ = diagnostics + "\n";
      return llvm::Error::success();
    }
    keep_candidates(reading->model);
    if (reading->model.functions.empty()) return llvm::Error::success();
    auto scan = generate_unit(*reading, folder_);
    if (!scan) return scan.takeError();
    Words objects;
    for (const Source& unit : stand_ins(*scan, workshop_.project_.cxx)) {
      objects.push_back(fmt::format("{}/{}.o", folder_, objects.size()));
      if (auto error = compile(unit, objects.back())) return error;
    }
    if (complaints_.empty()) link(objects);
    return llvm::Error::success();
  }

  llvm::Error compile(Source unit, const std::string& object) {
    if (purpose_ == Purpose::observe) unit.compiler.flags += observing_flags;
    Process process = compile_command(unit, object);
    process.command.emplace_back("-fdiagnostics-color=never");
    process.environment = {"LC_ALL=C"};
    if (workshop_.project_.verbose) print_diagnostics(shell_text(process.command) + "\n");
    auto outcome = run_captured(process);
    if (!outcome) return outcome.takeError();
    if (outcome->status != 0) complaints_ += outcome->output + "\n";
    if (workshop_.project_.verbose) print_diagnostics(outcome->output);
    return llvm::Error::success();
  }

  void link(Words objects) {
    for (const auto& [other, plain] : workshop_.plain_objects_)
      if (other != &file_) objects += plain;
    Project project = workshop_.project_;
    project.folder = folder_;
    const std::string program = folder_ + "/tests";
    if (auto error = link_program(project, objects, program))
      complaints_ = llvm::toString(std::move(error));
    for (Trial* trial : trials_) trial->program = complaints_.empty() ? program : "";
  }

  // Each candidate has a line of its own, which a compiler names if it is to blame.
  bool drop_blamed_relations() {
    const std::string place = llvm::sys::path::filename(file_.reading.source.path).str() + ":";
    const std::size_t known = dropped_.size();
    for (const llvm::StringRef line : llvm::split(complaints_, '\n')) {
      llvm::StringRef rest = line.split(place).second;
      unsigned number = 0;
      if (!rest.consumeInteger(10, number) && by_line_.count(number) != 0)
        dropped_.insert(by_line_[number]);
    }
    return dropped_.size() > known;
  }

  const Workshop& workshop_;
  std::vector<Trial*> trials_;
  const SourceFile& file_;
  Purpose purpose_;
  std::string folder_, complaints_;
  std::map<unsigned, Candidate> by_line_;
  std::set<Candidate> dropped_;
};

unsigned Workshop::jobs() const {
  return llvm::hardware_concurrency(project_.jobs).compute_thread_count();
}

llvm::Expected<std::string> Workshop::new_folder() const {
  llvm::SmallString<256> path;
  const std::string parent = project_.folder + "/trials";
  std::error_code error = llvm::sys::fs::create_directories(parent);
  if (!error) error = llvm::sys::fs::createUniqueDirectory(parent + "/trial", path);
  if (error) return llvm::createFileError(parent, error);
  return path.str().str();
}

// A function may call into the other sources, so each program links them as they are.
llvm::Error Workshop::compile_plain_sources() {
  if (files_.size() < 2 || !plain_objects_.empty()) return llvm::Error::success();
  std::vector<Source> sources;
  std::vector<const SourceFile*> owners;
  for (const SourceFile& file : files_) {
    Reading plain = file.reading;
    plain.model.functions.clear();
    plain.model.untested.clear();
    auto scan = generate_unit(plain, project_.folder + "/plain");
    if (!scan) return scan.takeError();
    llvm::append_range(sources, stand_ins(*scan, project_.cxx));
    owners.resize(sources.size(), &file);
  }
  auto objects = compile_all(project_, sources);
  if (!objects) return objects.takeError();
  for (const auto [owner, object] : llvm::zip(owners, *objects))
    plain_objects_[owner].push_back(object);
  return llvm::Error::success();
}

llvm::Error Workshop::build(llvm::MutableArrayRef<Trial> trials, Purpose purpose) {
  std::map<const SourceFile*, std::vector<Trial*>> by_file;
  for (Trial& trial : trials)
    if (!trial.relations.empty()) by_file[trial.subject->file].push_back(&trial);
  if (by_file.empty()) return llvm::Error::success();
  if (auto error = compile_plain_sources()) return error;
  const std::size_t size =
      std::clamp<std::size_t>(llvm::divideCeil(trials.size(), jobs()), least_batch, most_batch);
  std::vector<std::vector<Trial*>> batches;
  for (const auto& [file, own] : by_file) {
    const std::size_t first = batches.size(), count = llvm::divideCeil(own.size(), size);
    batches.resize(first + count);
    for (std::size_t i = 0; i < own.size(); ++i) batches[first + i % count].push_back(own[i]);
  }
  return in_parallel(purpose == Purpose::observe ? "Compiling probes" : "Compiling candidates",
                     batches.size(), project_.jobs,
                     [&](std::size_t i) { return Batch(*this, batches[i], purpose).build(); });
}

llvm::Expected<RelationResult> Workshop::run(const Trial& trial, std::size_t relation,
                                             const RunSettings& settings) const {
  auto folder = new_folder();
  if (!folder) return folder.takeError();
  const std::string report = *folder + ".json";
  const Words command{trial.program,
                      "--gtest_filter=" + trial.tests.at(relation),
                      "--mt_json=" + report,
                      fmt::format("--mt_seed={}", settings.seed),
                      fmt::format("--mt_cases={}", settings.cases),
                      fmt::format("--mt_time={}", settings.seconds),
                      fmt::format("--mt_timeout={}", settings.timeout),
                      fmt::format("--mt_shrink_time={}", settings.shrink_seconds)};
  auto outcome = run_captured({command, *folder, neutral_environment() + settings.environment});
  if (!outcome) return outcome.takeError();
  std::optional<RelationResult> result = read_relation_result(report);
  (void)llvm::sys::fs::remove(report);
  (void)llvm::sys::fs::remove_directories(*folder);
  if (result) return std::move(*result);
  return failure(fmt::format("the test program for {} ended with status {}:\n{}",
                             short_path(trial.subject->file->reading.source.path), outcome->status,
                             outcome->output));
}

std::string evidence(const RelationResult& result, llvm::StringRef path) {
  const llvm::json::Value* value = result.json.get("counterexample");
  for (const llvm::StringRef key : llvm::split(path, '.'))
    value = value && value->getAsObject() ? value->getAsObject()->get(key) : nullptr;
  return value ? value->getAsString().value_or("").str() : "";
}

}  // namespace metamorph::tool::suggest
