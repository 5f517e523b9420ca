#include "suggest/output.h"

#include <fmt/format.h>

#include "driver/errors.h"
#include "driver/files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace metamorph::tool::suggest {
namespace {

using fmt::format;

std::string heading(const Subject& subject) {
  return format("{}:{}: {}", short_path(subject.file->reading.source.path), subject.line,
                subject.name);
}

std::string counted(std::size_t count, const char* noun) {
  return format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Words lines_of(const Words& annotations) {
  Words lines;
  for (const std::string& annotation : annotations) lines += wrapped(annotation);
  return lines;
}

void print_suggestions(const Study& study, llvm::raw_ostream& out) {
  out << heading(study.subject) << '\n';
  if (study.domain != 0)
    out << "  // Without the precondition, it " << study.outside_domain << '\n';
  for (const std::string& line : lines_of(study.annotations())) out << "  " << line << '\n';
  out << '\n';
}

// A value within a part of the counterexample, as JSON; empty if there is none.
std::string value_in(const RelationResult& failure, const char* part, const char* key) {
  const llvm::json::Object* whole = failure.json.getObject("counterexample");
  const llvm::json::Object* object = whole ? whole->getObject(part) : nullptr;
  const llvm::json::Value* value = object ? object->get(key) : nullptr;
  return value ? llvm::formatv("{0}", *value).str() : "";
}

void print_suspect(const Study& study, const Suspect& suspect, llvm::raw_ostream& out) {
  out << format("{}: suspected fault: this fails on only about 1 input in {:.0f}\n",
                heading(study.subject), 1 / suspect.failure_share);
  for (const std::string& line : wrapped(suspect.annotation)) out << "  " << line << '\n';
  for (const auto& [label, side] : {std::pair("source", "source"), {"follow-up", "follow_up"}}) {
    const std::string call = evidence(suspect.failure, format("{}.call", side));
    if (call.empty()) continue;
    out << format("  {:11}{} = {}\n", label, call, value_in(suspect.failure, side, "output"));
  }
  if (const std::string left = value_in(suspect.failure, "sides", "left"); !left.empty())
    out << format("  {:11}{} with {}\n", "compared", left,
                  value_in(suspect.failure, "sides", "right"));
  out << '\n';
}

// Through a link, and with the file's permissions. A failed write leaves it as it was.
llvm::Error replace(const SourceFile& file, llvm::StringRef text) {
  const std::string path = real_path(file.reading.source.path);
  auto current = read_file(path);
  if (!current) return current.takeError();
  if (*current != file.text)
    return failure(short_path(path) + " has changed in the meantime, so it was left alone");
  const auto permissions = llvm::sys::fs::getPermissions(path);
  if (!permissions) return llvm::createFileError(path, permissions.getError());
  auto error = llvm::writeToOutput(path, [&](llvm::raw_ostream& out) {
    out << text;
    return llvm::Error::success();
  });
  if (error) return error;
  return llvm::errorCodeToError(llvm::sys::fs::setPermissions(path, *permissions));
}

}  // namespace

void print_report(const Studies& studies, bool applied, llvm::raw_ostream& out) {
  std::size_t relations = 0, functions = 0, suspects = 0;
  for (const Study& study : studies) {
    if (study.suggestions.empty()) continue;
    print_suggestions(study, out);
    relations += study.suggestions.size();
    ++functions;
  }
  for (const Study& study : studies) {
    for (const Suspect& suspect : study.suspects) print_suspect(study, suspect, out);
    suspects += study.suspects.size();
  }
  for (const Study& study : studies)
    if (!study.skipped.empty())
      out << heading(study.subject) << " is skipped: " << study.skipped << '\n';
  if (functions < studies.size()) out << '\n';

  if (studies.empty()) {
    out << "Nothing to suggest: these sources define no function without a relation.\n";
    return;
  }
  out << format("{} {} for {}; {}; {} skipped.\n", applied ? "Inserted" : "Found",
                counted(relations, "relation"), counted(functions, "function"),
                counted(suspects, "suspected fault"), studies.size() - functions);
  if (relations == 0) return;
  out << "A suggestion describes what the code does, faults included. Judge whether it should.\n";
  if (!applied) out << "Paste them with #include <metamorph/annotations.h>, or add --apply.\n";
}

llvm::Error apply(const Studies& studies, llvm::ArrayRef<SourceFile> files) {
  for (const SourceFile& file : files) {
    std::vector<Insertion> insertions;
    for (const Study& study : studies)
      if (study.subject.file == &file && !study.suggestions.empty())
        insertions.push_back({*study.subject.definition->offset, lines_of(study.annotations())});
    if (insertions.empty()) continue;
    auto text = annotated(file, insertions);
    if (!text) return text.takeError();
    if (auto error = replace(file, *text)) return error;
  }
  return llvm::Error::success();
}

}  // namespace metamorph::tool::suggest
