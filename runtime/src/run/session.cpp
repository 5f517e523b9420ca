#include "run/session.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "isolation/system.h"
#include "report/json_report.h"
#include "report/text_report.h"
#include "run/fuzz_input.h"
#include "run/relation.h"
#include "values/json.h"

namespace metamorph::detail {
namespace {

namespace fs = std::filesystem;

void say(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace

Session::Session(Options options, bool colours) : options_(std::move(options)), colours_(colours) {
  if (!options_.replay.empty()) {
    token_ = decode_token(options_.replay);
    if (!token_) throw UsageError("--mt_replay: this token is damaged or cut short");
  }
  for (const Subject& subject : all_subjects()) {
    if (!token_ || token_->test == subject.key()) subjects_.push_back(&subject);
  }
  if (token_ && subjects_.empty())
    throw UsageError("--mt_replay: this token is for a test that this program does not have");
  if (!token_ && !options_.fuzz_input.empty()) {
    const std::string bytes = read_file(options_.fuzz_input);
    const FuzzInput input = split_fuzz_input(bytes);
    subjects_.assign(input.subject != nullptr ? 1 : 0, input.subject);
    fuzz_choices_ = input.choices;
  }
}

std::vector<Problem> Session::read_corpus() {
  if (corpus_) return {};
  corpus_.emplace();
  for (const fs::path& folder : options_.corpus) {
    if (!fs::exists(folder))
      say(fmt::format("note: there is no corpus at {} yet\n", folder.string()));
    corpus_->read_folder(folder);
  }
  // Programs may share a folder, so these are no failure.
  if (!options_.corpus.empty()) {
    for (const Problem& note : corpus_->notes()) say(problem_report(note, "note") + '\n');
  }
  return corpus_->problems();
}

std::vector<Problem> Session::run(const Subject& subject) {
  if (std::exchange(options_.is_seed_random, false))
    say(fmt::format("Using --mt_seed={}\n", options_.seed));
  const std::vector<Problem> unreadable = read_corpus();
  const auto show_early = [&](const Result& early) {
    say(failure_report(early, colours_) + "\nShrinking it...\n");
  };
  const RelationRun relation{subject, options_, *corpus_, show_early};
  const auto started = std::chrono::steady_clock::now();
  Result result = token_          ? replay_relation(relation, *token_)
                  : fuzz_choices_ ? run_fuzz_input(relation, *fuzz_choices_)
                                  : search_relation(relation);
  result.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  result.corpus_problems.insert(result.corpus_problems.begin(), unreadable.begin(),
                                unreadable.end());

  std::vector<Problem> failures;
  const bool held = result.verdict == Verdict::held;
  const std::string message = held ? held_report(result) : failure_report(result, false);
  if (held) {
    say(message + '\n');
  } else {
    failures.push_back({subject.relation->file, subject.relation->line,
                        colours_ ? failure_report(result, true) : message});
  }
  keep(result, message);
  for (const Problem& problem : result.corpus_problems)
    failures.push_back({problem.file, problem.line, problem_report(problem, "error")});

  const std::optional<Counterexample>& found = result.counterexample;
  if (found && found->evidence.source.inputs && !options_.corpus.empty() && !token_ &&
      !subject.has(companion::checks_examples)) {
    try {
      save_failure(options_.corpus[0], subject, *found);
    } catch (const std::system_error& error) {
      failures.push_back({subject.relation->file, subject.relation->line,
                          fmt::format("the failure was not saved: {}", error.what())});
    }
  }
  return failures;
}

// With --gtest_repeat, a test's first failure stands for all its runs.
void Session::keep(const Result& result, const std::string& message) {
  if (options_.json.empty() && options_.export_file.empty()) return;
  auto kept = std::find_if(kept_.begin(), kept_.end(),
                           [&](const Kept& known) { return known.subject == result.subject; });
  if (kept == kept_.end()) kept = kept_.insert(kept, Kept{});
  if (kept->failed) return;
  *kept = {result.subject, result.verdict != Verdict::held, to_json(relation_json(result, message)),
           derived_cases(result)};
}

void Session::finish() const {
  std::vector<std::string_view> relations;
  std::vector<const DerivedCases*> derived;
  for (const Kept& kept : kept_) {
    relations.emplace_back(kept.json);
    derived.push_back(&kept.derived);
  }
  // In a folder, each process of a sharded run or of CTest writes a file of its own.
  const auto write = [&](const fs::path& path, const char* extension, const std::string& text) {
    if (path.empty()) return;
    if (path.has_filename() && !fs::is_directory(path)) return replace_file(path, text);
    if (kept_.empty()) return;
    std::string name =
        fs::path(invocation().arguments.at(0)).filename().string() + "." + kept_[0].subject->test();
    std::replace(name.begin(), name.end(), '/', '.');
    replace_file(path / (name + extension), text);
  };
  write(options_.json, ".json",
        fmt::format("{{\"format\": {}, \"seed\": {}, \"relations\": [\n  {}]}}\n", report_format,
                    options_.seed, fmt::join(relations, ",\n  ")));
  write(options_.export_file, ".jsonl", export_text(options_.export_file, derived));
}

}  // namespace metamorph::detail
