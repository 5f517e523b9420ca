#include "run/corpus.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "choices/token.h"
#include "isolation/system.h"
#include "run/corpus_format.h"
#include "values/json.h"
#include "values/print.h"

// metamorph_add_tests defines this for a target with CAPTURE.
extern "C" [[gnu::weak]] const char* metamorph_captured_corpus();

namespace metamorph::detail {
namespace {

namespace fs = std::filesystem;
using companion::Function;
using Kind = Value::Kind;

std::string text_field(const Value& object, const char* name) {
  const Value* const field = object.field(name);
  if (field != nullptr && field->kind != Kind::text)
    throw JsonError(fmt::format("\"{}\" must be a string", name));
  return field != nullptr ? field->text : "";
}

void check_format(const Value& object) {
  if (object.kind != Kind::record) throw JsonError("each line must be one JSON object");
  const Value* const format = object.field("format");
  if (format == nullptr || !format->is_number())
    throw JsonError(fmt::format("\"format\": {} is missing, or is no number", corpus_format));
  if (format->number() != corpus_format) {
    throw JsonError(fmt::format("\"format\" is {}, and this release of Metamorph reads format {}",
                                to_json(*format), corpus_format));
  }
}

// Empty if the line's inputs are all parameters. A missing one is found when it is loaded.
std::string misfit_of(const CorpusLine& line, const Function& function) {
  std::vector<std::string_view> names;
  for (const companion::Parameter& parameter : function.parameters)
    names.emplace_back(parameter.name);
  for (const Value& input : line.inputs.items) {
    if (line.inputs.field(input.name) != &input)
      return fmt::format("{}: is given twice", harmless(input.name));
    if (std::find(names.begin(), names.end(), input.name) == names.end()) {
      return fmt::format("{}: is none of its parameters ({})", harmless(input.name),
                         fmt::join(names, ", "));
    }
  }
  return "";
}

}  // namespace

Corpus::Corpus() {
  if (metamorph_captured_corpus != nullptr) read_folder(metamorph_captured_corpus());
}

void Corpus::read_folder(const fs::path& folder) {
  if (!fs::exists(folder)) return;
  std::set<fs::path> files;
  if (!fs::is_directory(folder)) {
    files.insert(folder);
  } else {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (entry.path().extension() == ".jsonl") files.insert(entry.path());
    }
  }
  for (const fs::path& file : files) {
    if (files_.insert(fs::weakly_canonical(file)).second) read_text(file.string(), read_file(file));
  }
}

void Corpus::read_text(const std::string& file, std::string_view text) {
  if (text.substr(0, 2) == "\xFF\xFE" || text.substr(0, 2) == "\xFE\xFF") {
    return problems_.push_back({file, 1, "this file is UTF-16: save it as UTF-8"});
  }
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    const std::size_t ending = text.substr(line.size(), 2) == "\r\n" ? 2 : 1;
    text.remove_prefix(std::min(text.size(), line.size() + ending));
    // The parser itself passes over a byte order mark.
    if (line.find_first_not_of(" \t\xEF\xBB\xBF") == std::string_view::npos) continue;
    try {
      read_line({file, number}, line);
    } catch (const JsonError& error) {
      problems_.push_back({file, number, error.what()});
    }
  }
}

void Corpus::read_line(CorpusLine line, std::string_view text) {
  const Value object = from_json(text);
  check_format(object);
  const std::string function = text_field(object, "function");
  if (function.empty()) throw JsonError("\"function\" is missing");
  const Value* const inputs = object.field("inputs");
  if (inputs == nullptr || inputs->kind != Kind::record)
    throw JsonError("\"inputs\" must be an object, with a field for each parameter");
  if (object.field("expected") != nullptr && (notes_.empty() || notes_.back().file != line.file)) {
    notes_.push_back({line.file, line.line,
                      "these lines are run as source cases, and \"expected\" is not checked. To "
                      "check a result, use mt::example or export to a .cpp file"});
  }
  line.inputs = *inputs;
  line.signature = text_field(object, "signature");
  line.relation = text_field(object, "relation");
  if (const std::string replay = text_field(object, "replay"); !replay.empty()) {
    const std::optional<Token> token = decode_token(replay);
    if (!token) throw JsonError("\"replay\" is damaged; the line works without it");
    line.rest = token->replayed.tape;
  }
  by_function_[function].push_back(std::move(line));
}

std::vector<Problem> Corpus::notes() const {
  std::set<std::string_view> known;
  for (const Subject& subject : all_subjects()) known.insert(subject.function->name);
  std::vector<Problem> found = notes_;
  for (const auto& [name, lines] : by_function_) {
    if (known.count(name) > 0) continue;
    found.push_back({lines[0].file, lines[0].line,
                     fmt::format("this program has no relation on {}, so its cases are not run",
                                 harmless(name))});
  }
  return found;
}

std::vector<const CorpusLine*> Corpus::lines_for(const Function& function,
                                                 std::vector<Problem>& problems) const {
  const auto found = by_function_.find(std::string_view(function.name));
  if (found == by_function_.end()) return {};
  std::set<std::string_view> signatures;
  for (const Subject& subject : all_subjects()) {
    if (found->first == subject.function->name) signatures.insert(subject.function->signature);
  }
  std::vector<const CorpusLine*> lines;
  for (const CorpusLine& line : found->second) {
    // A signature only tells overloads apart. Without any, a line is good for as long as its values
    // fit.
    const bool names_one = signatures.count(line.signature) > 0;
    if (names_one && line.signature != function.signature) continue;
    const std::string misfit =
        names_one || signatures.size() <= 1
            ? misfit_of(line, function)
            : fmt::format("signature: must be one of \"{}\"", fmt::join(signatures, "\", \""));
    if (misfit.empty()) {
      lines.push_back(&line);
    } else {
      problems.push_back({line.file, line.line,
                          fmt::format("this case does not fit {}: {}", function.name, misfit)});
    }
  }
  return lines;
}

Value corpus_line(const Subject& subject) {
  Value line = corpus_line(subject.function->name, subject.function->signature);
  add_field(line, "relation", text_value(subject.relation->name));
  return line;
}

void save_failure(const fs::path& corpus, const Subject& subject, const Counterexample& failure) {
  Value line = corpus_line(subject);
  add_field(line, "inputs", *failure.evidence.source.inputs);
  std::string same_case = to_json(line);
  same_case.pop_back();
  add_field(line, "replay", text_value(encode({subject.key(), failure.recorded, {}})));

  const bool is_file = fs::is_regular_file(corpus);
  const fs::path folder = is_file ? corpus.parent_path() : corpus;
  fs::create_directories(folder);
  // The folder is locked, since the file is replaced.
  const Descriptor lock(
      checked(open(folder.c_str(), O_RDONLY | O_CLOEXEC), "cannot open " + folder.string()));
  checked(static_cast<int>(TEMP_FAILURE_RETRY(flock(lock.get(), LOCK_EX))),
          "cannot lock " + folder.string());
  const fs::path file =
      is_file ? corpus : folder / (std::string(subject.function->suite) + ".jsonl");
  std::string text = fs::exists(file) ? read_file(file) : "";
  if (text.find(same_case) != std::string::npos) return;
  if (!text.empty() && text.back() != '\n') text += '\n';
  replace_file(file, text + to_json(line) + '\n');
}

}  // namespace metamorph::detail
