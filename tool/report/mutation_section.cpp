#include <map>

#include "report/difference.h"
#include "report/page.h"

namespace metamorph::tool::report {
namespace {

struct Kills {
  std::uint64_t all = 0, alone = 0;
  bool adds_nothing = false;
};

struct Tally {
  std::uint64_t mutants = 0;
  std::map<std::string, std::uint64_t> outcomes;
  std::map<std::string, Kills> relations;

  void count(const Mutant& mutant) {
    ++mutants;
    ++outcomes[mutant.outcome];
    for (const std::string& relation : mutant.killed_by) {
      ++relations[relation].all;
      relations[relation].alone += mutant.killed_by.size() == 1;
    }
  }
  std::uint64_t with(const std::string& outcome) const {
    const auto found = outcomes.find(outcome);
    return found == outcomes.end() ? 0 : found->second;
  }
};

// Rounds down, so that 100% means all.
Html share(std::uint64_t part, std::uint64_t whole) {
  return html(R"(<td>{0}% <meter max="100" value="{0}"></meter></td>)", 100 * part / whole);
}

Html score_row(std::string_view name, const Tally& tally) {
  return html("<tr><th>{}</th><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td>{}</tr>\n",
              name, tally.mutants, tally.with("violated"), tally.with("crashed"),
              tally.with("timed_out"), tally.with("survived"),
              share(tally.mutants - tally.with("survived"), tally.mutants));
}

Html score_table(const std::map<std::string, Tally>& functions, const Tally& total) {
  Html rows;
  for (const auto& [function, tally] : functions) rows += score_row(function, tally);
  if (functions.size() > 1) rows += score_row("(all)", total);
  return html(
      "<table class=\"scores\">\n<tr><th>function</th><th>mutants</th><th>violated</th>"
      "<th>crashed</th><th>timed out</th><th>survived</th><th>caught</th></tr>\n{}</table>\n",
      rows);
}

Html relation_table(std::map<std::string, Kills> relations, const std::vector<Worth>& worths) {
  for (const Worth& worth : worths) relations[worth.test].adds_nothing = worth.adds_nothing;
  if (relations.empty()) return {};
  Html rows;
  for (const auto& [relation, kills] : relations)
    rows += html("<tr><th>{}</th><td>{}</td><td>{}</td><td>{}</td></tr>\n", relation, kills.all,
                 kills.alone, kills.adds_nothing ? "adds nothing" : "");
  return html(
      "<table class=\"scores\">\n<tr><th>relation</th><th>mutants caught</th>"
      "<th>caught by no other</th><th></th></tr>\n{}</table>\n",
      rows);
}

Html survivor(const Mutant& mutant) {
  Html lines;
  if (!mutant.original.empty()) {
    const Difference difference = compare_text(mutant.original, mutant.mutated);
    lines = html("<pre>- {}\n+ {}</pre>", difference.left, difference.right);
  }
  return html(
      "<div class=\"survivor\"><code>{}:{}</code> in <code>{}</code>: <code>{}</code>{}</div>\n",
      mutant.file, mutant.line, mutant.function, mutant.change, lines);
}

}  // namespace

Html mutation_section(const Results& results) {
  if (results.mutants.empty()) return {};
  std::map<std::string, Tally> functions;
  Tally total;
  Html survivors;
  for (const Mutant& mutant : results.mutants) {
    functions[mutant.function].count(mutant);
    total.count(mutant);
    if (mutant.outcome == "survived") survivors += survivor(mutant);
  }
  Html section = html("<h2>Mutation scores</h2>\n{}{}", score_table(functions, total),
                      relation_table(total.relations, results.worths));
  if (!survivors.empty()) section += html("<h2>Surviving mutants</h2>\n{}", survivors);
  return section;
}

}  // namespace metamorph::tool::report
