// One probe for each change records what it does to the output. Every effect, guard and tolerance
// is then judged on those records, with no further compile.
#include <fmt/format.h>

#include <cstring>

#include "driver/files.h"
#include "driver/parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "suggest/domain.h"
#include "suggest/inference.h"

namespace metamorph::tool::suggest {
namespace {

using fmt::format;

constexpr std::uint64_t survey_seed = 7002, survey_cases = 1000;
constexpr double seconds = 0.4, timeout = 1;

std::string shown(const std::string& value) { return format("mt::detail::shown({})", value); }

std::string inputs_probe(const Study& study) {
  Words conditions, inputs;
  for (const Condition& condition : study.conditions.all()) conditions.push_back(condition.text);
  for (const Input& input : study.subject.inputs) inputs.push_back(shown(input.name));
  return format("MT_PRECONDITION(mt::detail::probe_inputs({{{}}}, {{{}}}))",
                llvm::join(conditions, ", "), llvm::join(inputs, ", "));
}

std::string outputs_probe(const Change& change, std::size_t number) {
  Words amounts;
  for (const std::string& amount : change.factors + change.terms)
    amounts.push_back(format("1.0L * ({})", amount));
  const bool is_equation = !change.expected.empty();
  return format(
      "MT_RELATION(probe{0}, {1}then(mt::detail::probe_outputs({0}, {2}, {3}, {4}, {{{5}}})))",
      number, change.statements.empty() ? "" : format("when({}), ", change.statements),
      shown("mt_before"), shown(is_equation ? change.expected : "mt_before"),
      shown(is_equation ? change.actual : "mt_after"), llvm::join(amounts, ", "));
}

// A probe for each change, and last the relation that the search for the domain runs.
Trial probes_for(const Study& study) {
  Trial trial{&study.subject, study.setup() + Words{inputs_probe(study)}, {}};
  for (const Change& change : study.changes)
    trial.relations.push_back(outputs_probe(change, trial.relations.size()));
  trial.relations.emplace_back("MT_RELATION(returns, when())");
  return trial;
}

std::vector<Observation> take_observations(const std::string& path) {
  const std::string bytes = llvm::expectedToOptional(read_file(path)).value_or("");
  (void)llvm::sys::fs::remove(path);
  std::vector<Observation> observations(bytes.size() / sizeof(Observation));
  if (!observations.empty())
    std::memcpy(observations.data(), bytes.data(), observations.size() * sizeof(Observation));
  return observations;
}

// Another function's outputs are made-up arguments too, so it must be known to take any.
bool has_fit_partner(const Change& change, const Studies& studies) {
  return !change.partner || llvm::any_of(studies, [&](const Study& other) {
    return other.subject.definition == change.partner && other.skipped.empty() &&
           other.domain == 0 && other.rejects.empty();
  });
}

struct Probe {
  Study* study;
  const Trial* trial;
  std::size_t change;
  Inference found = {};
};

llvm::Error run_probe(const Workshop& workshop, Probe& probe) {
  const Study& study = *probe.study;
  auto folder = workshop.new_folder();
  if (!folder) return folder.takeError();
  const Words environment{domain_setting(study.domain),
                          format("{}={}", detail::observations_variable, *folder)};
  auto result = workshop.run(*probe.trial, probe.change,
                             {survey_seed, survey_cases, seconds, timeout, 0, environment});
  if (!result) return result.takeError();
  const auto observations = take_observations(format("{}/{}", *folder, probe.change));
  if (result->verdict == "held")
    probe.found = infer(study.subject, study.conditions, study.changes[probe.change], observations);
  return llvm::Error::success();
}

llvm::Error find_domains(const Workshop& workshop, llvm::ArrayRef<Study*> studies,
                         llvm::ArrayRef<Trial> trials) {
  return in_parallel("Finding domains", studies.size(), workshop.jobs(), [&](std::size_t i) {
    Study& study = *studies[i];
    const Trial& trial = trials[i];
    study.skipped.clear();
    if (!trial.program.empty() && trial.tests.count(study.changes.size()) != 0)
      return find_domain(workshop, trial, study.changes.size(), study);
    study.skipped = "its tests do not build" + (trial.trouble.empty() ? "" : ": " + trial.trouble);
    return llvm::Error(llvm::Error::success());
  });
}

llvm::Error survey_some(Workshop& workshop, llvm::ArrayRef<Study*> some, const Studies& all) {
  std::vector<Trial> trials;
  for (const Study* study : some) trials.push_back(probes_for(*study));
  if (auto error = workshop.build(trials, Purpose::observe)) return error;
  if (auto error = find_domains(workshop, some, trials)) return error;

  std::vector<Probe> probes;
  for (const auto [study, trial] : llvm::zip(some, trials))
    for (const auto& [index, change] : llvm::enumerate(study->changes))
      if (study->skipped.empty() && trial.tests.count(index) != 0 && has_fit_partner(change, all))
        probes.push_back({study, &trial, index});
  auto error = in_parallel("Observing", probes.size(), workshop.jobs(),
                           [&](std::size_t i) { return run_probe(workshop, probes[i]); });
  for (const Probe& probe : probes) {
    llvm::append_range(probe.study->laws, probe.found.laws);
    if (probe.found.near_miss) probe.study->near_misses.push_back(*probe.found.near_miss);
  }
  return error;
}

}  // namespace

llvm::Error survey(Workshop& workshop, Studies& studies) {
  std::vector<Study*> some;
  for (Study& study : studies)
    if (study.skipped.empty()) some.push_back(&study);
  if (auto error = survey_some(workshop, some, studies)) return error;
  // Now it is known which exception these refuse an input with.
  llvm::erase_if(some, [](const Study* study) { return study->rejects.empty(); });
  return survey_some(workshop, some, studies);
}

}  // namespace metamorph::tool::suggest
