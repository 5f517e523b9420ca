#include "export/export.h"

#include "run/corpus.h"
#include "values/json.h"

namespace metamorph::detail {
namespace {

std::string corpus_lines(const std::vector<const DerivedCases*>& relations) {
  std::string lines;
  for (const DerivedCases* relation : relations) {
    for (const Value& derived : relation->cases) {
      Value line = corpus_line(*relation->subject);
      line.items.insert(line.items.end(), derived.items.begin(), derived.items.end());
      lines += to_json(line) + '\n';
    }
  }
  return lines;
}

}  // namespace

DerivedCases derived_cases(const Result& result) {
  DerivedCases derived{result.subject, {}};
  for (const Event& finding : result.search.findings) {
    if (finding.kind == Event::Kind::derived) derived.cases.push_back(finding.values[0]);
  }
  return derived;
}

std::string export_text(const std::filesystem::path& /*file*/,
                        const std::vector<const DerivedCases*>& relations) {
  return corpus_lines(relations);
}

}  // namespace metamorph::detail
