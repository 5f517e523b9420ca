#include "run/relation.h"

#include <fmt/format.h>

#include "check/search.h"
#include "run/pursue.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

double timeout_of(const RelationRun& run) {
  return run.subject.relation->timeout > 0 ? run.subject.relation->timeout : run.options.timeout;
}

Plan plan_of(const RelationRun& run, const std::vector<const CorpusLine*>& lines) {
  const Options& options = run.options;
  Plan plan;
  plan.seed = options.seed;
  plan.cases = run.subject.relation->cases > 0 ? run.subject.relation->cases : options.cases;
  plan.seconds = options.time;
  plan.wants_points = !options.json.empty();
  plan.most_derived = options.export_file.empty() ? 0 : options.export_cases;
  for (const CorpusLine* line : lines)
    plan.corpus.push_back(
        {line->inputs, line->relation == run.subject.relation->name ? line->rest : Tape()});
  return plan;
}

void set_failure(Result& result, Counterexample found) {
  result.verdict = found.is_flaky ? Verdict::flaky : verdict_of(found.outcome);
  result.counterexample = std::move(found);
}

Counterexample pursue_failure(const RelationRun& run, const Request& again, const Reply& first) {
  if (run.options.shrink_time == 0) return {first.outcome, first.evidence};
  const auto show_early = [&](Counterexample found) {
    Result early{&run.subject};
    set_failure(early, std::move(found));
    run.show_early(early);
    return std::move(*early.counterexample);
  };
  return pursue({run.subject, timeout_of(run), run.options.shrink_time, show_early}, again, first);
}

Counterexample pursue_search(const RelationRun& run, Request search, const Reply& first) {
  search.kind = Request::Kind::rerun;
  search.position = first.position;
  return pursue_failure(run, search, first);
}

std::string place_of_given(const Subject& subject, const std::vector<const CorpusLine*>& lines,
                           std::uint64_t position) {
  const auto& examples = subject.function->examples;
  const std::size_t index = (position & ~given_position) % subject.given_count(lines.size());
  if (index < examples.size())
    return fmt::format("{}:{}", examples[index].file, examples[index].line);
  return fmt::format("{}:{}", lines[index - examples.size()]->file,
                     lines[index - examples.size()]->line);
}

// A given case cannot be shrunk within its inputs' domains, but a drawn one can.
void prefer_simpler_drawn(const RelationRun& run, Request search, Counterexample& given) {
  search.plan.skips_given = true;
  search.plan.corpus.clear();
  search.plan.most_derived = 0;
  const Reply first = Worker(run.subject).ask(search, timeout_of(run));
  if (!first.outcome.is_same_failure(given.outcome)) return;
  Counterexample drawn = pursue_search(run, search, first);
  const auto &simple = drawn.evidence.source.inputs, &known = given.evidence.source.inputs;
  if (!drawn.is_flaky && simple && known && print(*simple).size() <= print(*known).size())
    given = std::move(drawn);
}

// A leak shows only when the worker exits. Looking for one after each check finds its case.
Counterexample pursue_bad_exit(const RelationRun& run, Request search, Reply ending) {
  if (ending.printed.find("LeakSanitizer") != std::string::npos) {
    search.checks_leaks = true;
    search.plan.seconds = run.options.shrink_time;
    const Reply first = Worker(run.subject).ask(search, timeout_of(run));
    if (first.outcome.failed()) return pursue_search(run, search, first);
  }
  ending.outcome.cause = "exit";
  return {std::move(ending.outcome), {}, {}, std::move(ending.printed)};
}

}  // namespace

Result search_relation(const RelationRun& run) {
  const Subject& subject = run.subject;
  Result result{&subject};
  const std::vector<const CorpusLine*> lines =
      run.corpus.lines_for(*subject.function, result.corpus_problems);
  const Request search{Request::Kind::search, plan_of(run, lines)};

  Worker worker(subject);
  const Reply& reply = result.search = worker.ask(search, timeout_of(run));
  Reply ending = worker.finish();
  for (const Event& finding : reply.findings) {
    if (finding.kind != Event::Kind::misfit) continue;
    const CorpusLine& line = *lines[static_cast<std::size_t>(finding.index)];
    result.corpus_problems.push_back(
        {line.file, line.line,
         fmt::format("this case does not fit {}: {}", subject.function->name, finding.text)});
  }

  if (reply.outcome.failed()) {
    Counterexample found = pursue_search(run, search, reply);
    if ((reply.position & given_position) != 0) {
      found.given_from = place_of_given(subject, lines, reply.position);
      const bool may_draw = subject.has_input() && !subject.has(companion::checks_examples) &&
                            run.options.shrink_time > 0;
      if (may_draw) prefer_simpler_drawn(run, search, found);
    }
    set_failure(result, std::move(found));
  } else if (ending.outcome.failed()) {
    set_failure(result, pursue_bad_exit(run, search, std::move(ending)));
  } else if (reply.tally.checks == 0 || reply.input_never_changed || reply.output_never_varied) {
    result.verdict = Verdict::vacuous;
  }
  return result;
}

Result run_fuzz_input(const RelationRun& run, const std::string& choices) {
  Request read{Request::Kind::read};
  read.bytes = choices;
  read.checks_leaks = true;
  Result result{&run.subject};
  result.search = Worker(run.subject).ask(read, timeout_of(run));
  result.search.tally.checks = result.search.outcome.kind == Outcome::Kind::passed ? 1 : 0;
  if (result.search.outcome.failed()) set_failure(result, pursue_failure(run, read, result.search));
  return result;
}

Result replay_relation(const RelationRun& run, const Token& token) {
  Result result{&run.subject};
  Request request{token.place ? Request::Kind::rerun : Request::Kind::replay};
  request.replayed = token.replayed;
  request.explains = true;
  if (token.place) {
    request.plan =
        plan_of(run, run.corpus.lines_for(*run.subject.function, result.corpus_problems));
    request.plan.seed = token.place->seed;
    request.position = token.place->position;
  }
  const SharedProgress progress;
  Cases cases(run.subject, *progress);
  Reply& reply = result.search;
  static_cast<Answer&>(reply) =
      answer(cases, request, [&](Event event) { reply.add(std::move(event)); });
  reply.read_progress(*progress, request);
  if (reply.outcome.failed()) {
    set_failure(result, counterexample_of(run.subject, reply));
    result.counterexample->token = run.options.replay;
  } else if (reply.outcome.kind == Outcome::Kind::passed) {
    reply.tally.checks = 1;
  } else {
    reply.tally.discards = 1;
    reply.discards = {{reply.outcome.detail, 1}};
    result.verdict = Verdict::vacuous;
  }
  return result;
}

}  // namespace metamorph::detail
