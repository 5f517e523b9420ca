#include "report/page.h"

#include "llvm/ADT/STLExtras.h"

#include "report/page.css.h"

namespace metamorph::tool::report {
namespace {

constexpr char skeleton[] = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Metamorph: {0}</title>
<style>
{1}</style>
</head>
<body>
<header class="{2}"><p>Metamorph</p><h1>{0}</h1>{3}</header>
<main>
{4}</main>
</body>
</html>
)";

llvm::ArrayRef<Relation> failures_in(const Results& results) {
  return llvm::ArrayRef(results.relations).take_until([](const Relation& r) { return r.held(); });
}

Html totals(const std::vector<Relation>& relations) {
  if (relations.empty()) return {};
  std::uint64_t checks = 0, discarded = 0;
  for (const Relation& relation : relations) {
    checks += relation.checks;
    discarded += relation.discarded;
  }
  return html("<p>{}, {} discarded</p>", counted(checks, "check"), grouped(discarded));
}

Html relation_group(std::string_view title, llvm::ArrayRef<Relation> relations) {
  if (relations.empty()) return {};
  Html group = html("<h2>{}</h2>\n", title);
  for (const Relation& relation : relations) group += relation_section(relation);
  return group;
}

}  // namespace

std::string headline(const Results& results) {
  if (results.relations.empty()) {
    const auto is_caught = [](const Mutant& mutant) { return mutant.outcome != "survived"; };
    return fmt::format("{} of {} caught", grouped(llvm::count_if(results.mutants, is_caught)),
                       counted(results.mutants.size(), "mutant"));
  }
  const std::string all = counted(results.relations.size(), "relation");
  const std::size_t failed = failures_in(results).size();
  return failed ? fmt::format("{} of {} failed", grouped(failed), all) : all + " held";
}

Html page(const Results& results) {
  const auto failures = failures_in(results);
  Html body = relation_group("Failed", failures);
  body += relation_group("Held", llvm::ArrayRef(results.relations).drop_front(failures.size()));
  body += mutation_section(results);
  return html(skeleton, headline(results), Html{std::string(assets::page_css)},
              failures.empty() ? "held" : "failed", totals(results.relations), body);
}

}  // namespace metamorph::tool::report
