#include "driver/mutate/output.h"

#include <fmt/format.h>

#include "driver/files.h"
#include "llvm/ADT/StringExtras.h"

namespace metamorph::tool {
namespace {

constexpr const char* fate_names[] = {"violated", "crashed", "timed_out", "survived"};

std::string marked(char mark, llvm::StringRef lines) {
  std::string text;
  if (lines.empty()) return text;
  for (const llvm::StringRef line : llvm::split(lines, '\n')) {
    text += fmt::format("  {} {}\n", mark, line.rtrim().str());
  }
  return text;
}

std::string remark(const Fates& fates, const Scores& scores) {
  if (fates.empty()) return ": no case reaches it";
  const std::vector<std::size_t> vacuous = relations_with(Fate::vacuous, fates);
  if (vacuous.empty()) return "";
  return ", though it makes " + scores.relations[vacuous.front()].test + " vacuous";
}

std::string survivors(const Scores& scores, const FileTexts& originals) {
  std::string text;
  for (const auto& [mutant, fates] : scores.mutants) {
    if (overall(fates) != Fate::survived) continue;
    const ChangedLines lines = changed_lines(mutant->change, originals.at(mutant->change.file));
    text += fmt::format("{}:{}: a mutant of {} survived{}\n{}{}\n", short_path(mutant->change.file),
                        mutant->line, mutant->function, remark(fates, scores),
                        marked('-', lines.original), marked('+', lines.mutated));
  }
  return text;
}

template <class Name, class Cell>
std::string row(const Name& name, std::size_t width, const std::array<Cell, 6>& cells) {
  return fmt::format("{:{}}{:>9}{:>10}{:>9}{:>11}{:>10}{:>7}", name, width, cells[0], cells[1],
                     cells[2], cells[3], cells[4], cells[5]);
}

std::string heading(const char* subject, std::size_t width) {
  return row(subject, width,
             std::array{"mutants", "violated", "crashed", "timed out", "survived", "score"});
}

// Rounds down, so that 100% means all.
std::string percent(std::size_t part, std::size_t whole) {
  return whole == 0 ? "-" : fmt::format("{}%", 100 * part / whole);
}

std::string tally_row(const std::string& name, std::size_t width, const Tally& tally) {
  const auto count = [&](Fate fate) { return std::to_string(tally[fate]); };
  return row(name, width,
             std::array{std::to_string(tally.mutants()), count(Fate::violated),
                        count(Fate::crashed), count(Fate::timed_out), count(Fate::survived),
                        percent(tally.caught(), tally.mutants())});
}

std::string tables(const Scores& scores) {
  std::size_t width = llvm::StringRef("function").size();
  for (const auto& function : scores.functions) width = std::max(width, function.name.size());
  for (const auto& relation : scores.relations) width = std::max(width, relation.test.size());

  std::string text = heading("function", width) + "\n";
  for (const auto& [name, tally] : scores.functions) text += tally_row(name, width, tally) + "\n";
  text += "\n" + heading("relation", width) + "  alone\n";
  for (const RelationScore& relation : scores.relations) {
    text +=
        fmt::format("{}{:>7}\n", tally_row(relation.test, width, relation.tally), relation.alone);
  }
  return text + "\n";
}

std::string redundant_relations(const Scores& scores) {
  std::string text;
  for (const RelationScore& relation : scores.relations) {
    if (!relation.redundant) continue;
    text += fmt::format("{} adds nothing: {}\n", relation.test,
                        relation.tally[Fate::violated] == 0
                            ? "no mutant violates it"
                            : "each mutant that violates it violates another relation too");
  }
  return text.empty() ? text : text + "\n";
}

std::string summary(const Tally& total) {
  return fmt::format(
      "Mutation score {}: of {} mutants, {} violated a relation, {} only crashed, {} only timed "
      "out and {} survived.\n",
      percent(total.caught(), total.mutants()), total.mutants(), total[Fate::violated],
      total[Fate::crashed], total[Fate::timed_out], total[Fate::survived]);
}

/// Source text may be in any encoding.
llvm::json::Value json_string(const std::string& text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

llvm::json::Object tally_json(const Tally& tally) {
  llvm::json::Object json{{"mutants", tally.mutants()}, {"score", tally.score()}};
  for (const auto& [name, count] : llvm::zip(fate_names, tally.by_fate)) json[name] = count;
  return json;
}

llvm::json::Value mutant_json(const MutantResult& result, const Scores& scores,
                              llvm::StringRef text) {
  const Mutant& mutant = *result.mutant;
  llvm::json::Array names;
  llvm::json::Array tests;
  for (const std::size_t index : relations_with(Fate::violated, result.fates)) {
    const RelationScore& relation = scores.relations[index];
    if (!llvm::is_contained(names, relation.name)) names.push_back(relation.name);
    tests.push_back(relation.test);
  }
  const ChangedLines lines = changed_lines(mutant.change, text);
  return llvm::json::Object{
      {"function", json_string(mutant.function)},
      {"file", json_string(short_path(mutant.change.file))},
      {"line", mutant.line},
      {"change", json_string(describe(mutant.change, text))},
      {"outcome", fate_names[static_cast<std::size_t>(overall(result.fates))]},
      {"killed_by", std::move(names)},
      {"killed_by_tests", std::move(tests)},
      {"reached", !result.fates.empty()},
      {"vacuous", !relations_with(Fate::vacuous, result.fates).empty()},
      {"original", json_string(lines.original)},
      {"mutated", json_string(lines.mutated)}};
}

}  // namespace

std::string mutation_text(const Scores& scores, const FileTexts& originals) {
  return survivors(scores, originals) + tables(scores) + redundant_relations(scores) +
         summary(scores.total);
}

llvm::json::Value mutation_json(const Scores& scores, const FileTexts& originals) {
  llvm::json::Array mutants;
  for (const MutantResult& result : scores.mutants) {
    mutants.push_back(mutant_json(result, scores, originals.at(result.mutant->change.file)));
  }
  llvm::json::Array functions;
  for (const auto& [name, tally] : scores.functions) {
    llvm::json::Object json = tally_json(tally);
    json["function"] = json_string(name);
    functions.push_back(std::move(json));
  }
  llvm::json::Array relations;
  for (const RelationScore& relation : scores.relations) {
    llvm::json::Object json = tally_json(relation.tally);
    json["test"] = relation.test;
    json["relation"] = relation.name;
    json["alone"] = relation.alone;
    json["adds_nothing"] = relation.redundant;
    relations.push_back(std::move(json));
  }
  return llvm::json::Object{{"format", 1},
                            {"score", scores.total.score()},
                            {"mutants", std::move(mutants)},
                            {"functions", std::move(functions)},
                            {"relations", std::move(relations)}};
}

}  // namespace metamorph::tool
