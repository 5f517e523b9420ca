#include "suggest/subject.h"

#include <fmt/format.h>

#include <set>

#include "driver/errors.h"
#include "driver/files.h"
#include "driver/parallel.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "suggest/ordering.h"

namespace metamorph::tool::suggest {
namespace {

using Kind = Shape::Kind;

constexpr ReaderOptions with_untested{/*read_untested=*/true};
// The reader names one missing annotation at a time.
constexpr int most_setup_annotations = 4;

// Follows what one source leaves undefined into the others.
std::string hazard_of(const Definition& definition, llvm::ArrayRef<SourceFile> files) {
  std::vector<const Definition*> pending{&definition};
  std::set<std::string> seen;
  while (!pending.empty()) {
    const Reach& reach = pending.back()->reach;
    pending.pop_back();
    if (!reach.hazard.empty()) return reach.hazard;
    for (const auto& [symbol, name] : reach.undefined) {
      if (!seen.insert(symbol).second) continue;
      const std::size_t known = pending.size();
      for (const SourceFile& file : files)
        for (const auto& found : llvm::make_range(file.definitions.by_symbol.equal_range(symbol)))
          pending.push_back(&found.second);
      if (pending.size() == known) return "calls " + name + ", whose code cannot be seen";
    }
  }
  return "";
}

const Definition* definition_of(const Function& function, const SourceFile& file) {
  const auto namesakes = llvm::make_range(file.definitions.by_symbol.equal_range(function.symbol));
  for (const auto& [symbol, definition] : namesakes)
    if (definition.line == function.place.line) return &definition;
  return namesakes.empty() ? nullptr : &namesakes.begin()->second;
}

bool is_named(llvm::StringRef qualified, llvm::StringRef name) {
  name.consume_front("::");
  return qualified.consume_back(name) && (qualified.empty() || qualified.ends_with("::"));
}

Shape owned_shape(const Parameter& parameter, const Shape& declared) {
  if (parameter.holding != Holding::owned || parameter.passing == Passing::iterator ||
      parameter.passing == Passing::null)
    return {Kind::other, parameter.owned};
  if (!declared.is(Kind::pointer)) return declared;
  if (parameter.passing == Passing::pointer) return declared.parts[0];
  if (parameter.passing == Passing::array) return {Kind::array, parameter.owned, declared.parts};
  return sequence_of(declared.parts[0]);
}

Shape output_shape(const Function& function, const Definition& definition) {
  if (function.output) return {};
  if (const auto index = function.output_parameter)
    return owned_shape(function.parameters[*index], definition.parameters[*index]);
  const Shape& result = definition.result;
  if (!result.is(Kind::pointer)) return result;
  return result.parts[0].is(Kind::character) ? sequence_of(result.parts[0]) : Shape{};
}

void describe(Subject& subject, const Function& function) {
  const Definition& definition = *subject.definition;
  if (function.parameters.size() != definition.parameters.size()) {
    subject.skipped = "it has a parameter pack";
    return;
  }
  for (const auto [parameter, shape, name] :
       llvm::zip(function.parameters, definition.parameters, definition.parameter_names))
    if (!parameter.hidden() && !name.empty())
      subject.inputs.push_back({parameter.name, owned_shape(parameter, shape)});
  subject.output = output_shape(function, definition);
  subject.constants =
      reachable_constants({&subject.file->reading.model.constants}, function.symbol).integers;
  if (subject.inputs.empty()) subject.skipped = "it has no parameter to change";
}

std::vector<const Definition*> partners_of(const Subject& subject,
                                           llvm::ArrayRef<SourceFile> files) {
  std::vector<const Definition*> partners;
  for (const auto& [symbol, other] : subject.file->definitions.by_symbol)
    if (&other != subject.definition && other.is_plain_function && hazard_of(other, files).empty())
      partners.push_back(&other);
  // By rank and not by line, so that annotations in between do not change the order.
  const auto by_offset = [](const Definition* a, const Definition* b) {
    return a->offset < b->offset;
  };
  llvm::sort(partners, by_offset);
  auto later = llvm::lower_bound(partners, subject.definition, by_offset), earlier = later;
  std::vector<const Definition*> nearest;
  while (nearest.size() < partners.size()) {
    if (later != partners.end()) nearest.push_back(*later++);
    if (earlier != partners.begin()) nearest.push_back(*--earlier);
  }
  return nearest;
}

// The annotation that the reader's error asks for, if it spells one out in full.
std::string remedy_for(llvm::StringRef obstacle) {
  llvm::SmallVector<llvm::StringRef> groups;
  if (llvm::Regex("join them with mt::buffer(\\([^)]*\\))").match(obstacle, &groups))
    return "MT_BUFFER" + groups[1].str();
  if (llvm::Regex("as in mt::output(\\(std::make_tuple\\([^)]*\\)\\))").match(obstacle, &groups))
    return "MT_OUTPUT" + groups[1].str();
  return "";
}

// Returns whether the function should be read again, with more setup.
bool absorb(Subject& subject, const UntestedFunction& untested) {
  subject.skipped = untested.obstacle;
  if (untested.obstacle.empty()) describe(subject, untested.function);
  const std::string remedy = remedy_for(untested.obstacle);
  if (remedy.empty() || llvm::is_contained(subject.setup, remedy)) return false;
  subject.setup.push_back(remedy);
  return true;
}

llvm::Error read_with_setup(const SourceFile& file, std::vector<Subject*> subjects,
                            const std::string& folder) {
  for (int round = 0; round < most_setup_annotations && !subjects.empty(); ++round) {
    std::vector<Insertion> insertions;
    for (const Subject* one : subjects)
      insertions.push_back({*one->definition->offset, one->setup});
    auto text = annotated(file, insertions);
    if (!text) return text.takeError();
    auto copy = write_copy(file, *text, folder);
    if (!copy) return copy.takeError();
    std::string diagnostics;
    const auto reading = llvm::expectedToOptional(read(*copy, with_untested, &diagnostics));
    if (!reading) break;
    llvm::erase_if(subjects, [&](Subject* subject) {
      const auto found = llvm::find_if(reading->model.untested, [&](const UntestedFunction& one) {
        return one.function.name == subject->name && one.function.signature == subject->signature;
      });
      return found == reading->model.untested.end() || !absorb(*subject, *found);
    });
  }
  return llvm::Error::success();
}

std::string why_untouchable(const Subject& subject, const UntestedFunction& untested,
                            llvm::ArrayRef<SourceFile> files, bool is_trusted) {
  if (!subject.definition)
    return untested.obstacle.empty() ? "another file defines it" : untested.obstacle;
  if (!subject.definition->offset) return "a macro defines it";
  const std::string hazard = is_trusted ? "" : hazard_of(*subject.definition, files);
  if (hazard.empty()) return "";
  return fmt::format("it {}; to try it anyway, name it with --function", hazard);
}

llvm::Error add_subjects(const SourceFile& file, llvm::ArrayRef<SourceFile> files,
                         const Words& named, const std::string& folder,
                         std::vector<Subject>& subjects) {
  std::vector<std::size_t> unfinished;
  for (const UntestedFunction& untested : file.reading.model.untested) {
    const Function& function = untested.function;
    const auto names_it = [&](llvm::StringRef name) { return is_named(function.name, name); };
    if (function.name == "main" || (!named.empty() && llvm::none_of(named, names_it))) continue;
    Subject& subject = subjects.emplace_back();
    subject.file = &file;
    subject.definition = definition_of(function, file);
    subject.name = function.name;
    subject.signature = function.signature;
    subject.line = subject.definition ? subject.definition->line : function.place.line;
    subject.skipped = why_untouchable(subject, untested, files, !named.empty());
    if (!subject.skipped.empty()) continue;
    subject.partners = partners_of(subject, files);
    if (absorb(subject, untested)) unfinished.push_back(subjects.size() - 1);
  }
  std::vector<Subject*> again;
  for (const std::size_t index : unfinished) again.push_back(&subjects[index]);
  return read_with_setup(file, again, folder);
}

llvm::Error check_names(llvm::ArrayRef<SourceFile> files, const Words& named) {
  for (const std::string& name : named) {
    const auto defines_it = [&](const SourceFile& file) {
      return llvm::any_of(file.definitions.by_symbol,
                          [&](const auto& entry) { return is_named(entry.second.name, name); });
    };
    if (llvm::none_of(files, defines_it))
      return failure("--function: these sources define no function named '" + name + "'");
  }
  return llvm::Error::success();
}

}  // namespace

llvm::Expected<std::vector<SourceFile>> read_files(const Project& project) {
  std::vector<SourceFile> files(project.sources.size());
  auto error = in_parallel("Reading", 2 * files.size(), project.jobs, [&](std::size_t task) {
    const Source& source = project.sources[task / 2];
    SourceFile& file = files[task / 2];
    if (task % 2 == 0) return read_definitions(source).moveInto(file.definitions);
    if (auto unread = read_file(source.path).moveInto(file.text)) return unread;
    return read(source, with_untested).moveInto(file.reading);
  });
  if (error) return error;
  return files;
}

llvm::Expected<std::vector<Subject>> find_subjects(const Project& project,
                                                   llvm::ArrayRef<SourceFile> files,
                                                   const Words& named) {
  if (auto error = check_names(files, named)) return error;
  std::vector<Subject> subjects;
  for (const SourceFile& file : files)
    if (auto error = add_subjects(file, files, named, project.folder + "/setup", subjects))
      return error;
  sort_by(subjects, [](const Subject& subject) { return std::pair(subject.file, subject.line); });
  return subjects;
}

llvm::Expected<Source> write_copy(const SourceFile& file, const std::string& text,
                                  const std::string& folder) {
  Source copy = file.reading.source;
  const Words beside{"-iquote", llvm::sys::path::parent_path(copy.path).str()};
  copy.compiler.flags = beside + copy.compiler.flags;
  copy.path = (folder + "/" + llvm::sys::path::filename(copy.path)).str();
  if (auto error = write_file(copy.path, text)) return error;
  return copy;
}

llvm::Expected<std::string> annotated(const SourceFile& file,
                                      llvm::ArrayRef<Insertion> insertions) {
  const Definitions& known = file.definitions;
  return annotated(file.text, insertions,
                   known.has_macros_first ? std::nullopt : std::optional(known.include_offset));
}

}  // namespace metamorph::tool::suggest
