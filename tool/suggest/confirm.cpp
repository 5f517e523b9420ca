#include <fmt/format.h>

#include "driver/parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "suggest/inference.h"
#include "suggest/selection.h"
#include "suggest/study.h"

namespace metamorph::tool::suggest {
namespace {

// The survey used none of these, and the first is the one that the user's tests will.
constexpr std::array<std::uint64_t, 3> seeds{1, 7003, 7004};
constexpr std::uint64_t cases_per_seed = 300'000;
// What all of a round's checks should take, and the limits for one relation on one seed.
constexpr double round_seconds = 15, least_seconds = 0.1, most_seconds = 1;
constexpr double timeout = 2, shrink_seconds = 2;
// A tolerance is checked tighter than it is suggested, so that rarer errors have room.
constexpr double tolerance_margin = 20;
// The second round tries what was held back for a law that the first refuted.
constexpr int rounds = 2;

struct Check {
  Study* study;
  Law law;
  const Trial* trial = nullptr;
  std::size_t relation = 0;

  bool held = false;
  std::optional<RelationResult> failure = {};
};

bool is_same_law(const Law& a, const Law& b) {
  return std::tie(a.change, a.effect.kind, a.effect.first, a.effect.second, a.guard) ==
         std::tie(b.change, b.effect.kind, b.effect.first, b.effect.second, b.guard);
}

bool is_near_miss(const Law& law) { return law.failure_share > 0; }

// With reals, a rare failure is far more often rounding than a fault.
bool is_suspicious(const Check& check, const RelationResult& failure) {
  if (failure.verdict != "violated") return false;

  const Subject& subject = check.study->subject;
  return is_near_miss(check.law) ||
         (is_telling(check.law) && check.law.guard == 0 && !subject.has_input(Shape::Kind::real) &&
          !subject.output.has(Shape::Kind::real));
}

// Code that goes byte by byte is not at fault if moving whole characters upsets it.
bool is_due_to_encoding(const Law& law, const RelationResult& shrunk) {
  return law.change->is_any({Change::Kind::permute, Change::Kind::reverse}) &&
         !llvm::isASCII(evidence(shrunk, "source.call"));
}

bool failed_on_source(const RelationResult& failure) {
  return failure.verdict != "violated" && failure.verdict != "vacuous" &&
         !evidence(failure, "source.call").empty() && evidence(failure, "follow_up.call").empty();
}

llvm::Error run_check(const Workshop& workshop, Check& check, double seconds) {
  if (check.trial->program.empty() || check.trial->tests.count(check.relation) == 0)
    return llvm::Error::success();
  std::uint64_t checks = 0;
  for (const std::uint64_t seed : seeds) {
    RunSettings settings{seed, cases_per_seed, seconds, timeout};
    auto result = workshop.run(*check.trial, check.relation, settings);
    if (!result) return result.takeError();
    checks += result->checks;
    if (result->verdict == "held") continue;
    if (is_suspicious(check, *result) || result->verdict == "crashed") {
      settings.seconds = 4 * most_seconds;
      settings.shrink_seconds = shrink_seconds;
      if (auto error = workshop.run(*check.trial, check.relation, settings).moveInto(*result))
        return error;
    }
    check.failure = std::move(*result);
    check.failure->checks = checks;
    return llvm::Error::success();
  }
  check.held = true;
  return llvm::Error::success();
}

std::string candidate_text(const Check& check) {
  Law law = check.law;
  const Conditions& conditions = check.study->conditions;
  if (is_near_miss(law))
    return annotation_of(law, conditions, fmt::format("suspect{}", check.relation));
  law.tolerance /= tolerance_margin;
  return annotation_of(law, conditions);
}

llvm::Error run_checks(Workshop& workshop, std::vector<Check>& checks) {
  std::vector<Trial> trials;
  trials.reserve(checks.size());
  for (Check& check : checks) {
    if (trials.empty() || trials.back().subject != &check.study->subject)
      trials.push_back({&check.study->subject, check.study->setup(), {}});
    check.trial = &trials.back();
    check.relation = trials.back().relations.size();
    trials.back().relations.push_back(candidate_text(check));
  }
  if (auto error = workshop.build(trials, Purpose::confirm)) return error;
  const double seconds = std::clamp(
      round_seconds * workshop.jobs() / static_cast<double>(seeds.size() * checks.size()),
      least_seconds, most_seconds);
  return in_parallel("Confirming", checks.size(), workshop.jobs(),
                     [&](std::size_t i) { return run_check(workshop, checks[i], seconds); });
}

void record(Check& check) {
  Study& study = *check.study;
  if (check.held && !is_near_miss(check.law)) return study.suggestions.push_back(check.law);
  llvm::erase_if(study.laws, [&](const Law& law) { return is_same_law(law, check.law); });
  if (!check.failure) return;
  // Then any relation on the function fails sooner or later.
  if (failed_on_source(*check.failure)) study.skipped = "it " + mishap(*check.failure);
  if (!is_suspicious(check, *check.failure) || is_due_to_encoding(check.law, *check.failure))
    return;
  const double share =
      is_near_miss(check.law)
          ? check.law.failure_share
          : 1 / static_cast<double>(std::max<std::uint64_t>(check.failure->checks, 1000));
  study.suspects.push_back(
      {annotation_of(check.law, study.conditions), share, std::move(*check.failure)});
}

std::vector<Check> open_checks(Studies& studies, bool with_suspects) {
  std::vector<Check> checks;
  for (Study& study : studies) {
    if (!study.skipped.empty()) continue;
    for (const Law& law : select(study.subject, study.conditions, study.laws))
      if (llvm::none_of(study.suggestions, [&](const Law& one) { return is_same_law(one, law); }))
        checks.push_back({&study, law});
    if (!with_suspects) continue;
    for (const Law& law : select_suspects(study.near_misses, study.laws))
      checks.push_back({&study, law});
  }
  return checks;
}

// Selects once more, among the confirmed laws and those that only serve to rule others out.
void conclude(Study& study) {
  llvm::erase_if(study.laws, [&](const Law& law) {
    return law.change->kind != Change::Kind::ignore &&
           llvm::none_of(study.suggestions, [&](const Law& one) { return is_same_law(one, law); });
  });
  study.suggestions.clear();
  if (!study.skipped.empty()) return;
  study.suggestions = select(study.subject, study.conditions, study.laws);
  if (study.suggestions.empty()) study.skipped = "no candidate held";
}

}  // namespace

llvm::Error confirm(Workshop& workshop, Studies& studies) {
  for (int round = 0; round < rounds; ++round) {
    std::vector<Check> checks = open_checks(studies, round == 0);
    if (checks.empty()) break;
    if (auto error = run_checks(workshop, checks)) return error;
    llvm::for_each(checks, record);
  }
  llvm::for_each(studies, conclude);
  return llvm::Error::success();
}

}  // namespace metamorph::tool::suggest
