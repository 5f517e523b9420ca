#include "export/export.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "export/plain_tests.h"
#include "run/corpus.h"
#include "values/json.h"

namespace metamorph::detail {
namespace {

namespace fs = std::filesystem;

std::string corpus_lines(const std::vector<const DerivedCases*>& relations) {
  std::string lines;
  for (const DerivedCases* relation : relations) {
    for (const Value& derived : relation->cases) {
      Value line = corpus_line(*relation->subject);
      std::copy_if(derived.items.begin(), derived.items.end(), std::back_inserter(line.items),
                   [](const Value& field) { return field.name != "output"; });
      lines += to_json(line) + '\n';
    }
  }
  return lines;
}

// So that the file can be committed with the sources.
std::string with_relative_paths(std::string lines, const fs::path& folder) {
  constexpr std::string_view start = "#include \"";
  for (std::size_t at = lines.find(start); at != std::string::npos; at = lines.find(start, at)) {
    at += start.size();
    const std::size_t size = lines.find('"', at) - at;
    lines.replace(at, size, fs::proximate(lines.substr(at, size), folder).string());
  }
  return lines;
}

std::string googletest_file(const fs::path& file,
                            const std::vector<const DerivedCases*>& relations) {
  std::string includes = "#include <gtest/gtest.h>\n\n", tests;
  for (const char* header : {"algorithm", "array", "cmath", "cstring", "limits", "memory", "string",
                             "type_traits", "utility", "vector"})
    includes += fmt::format("#include <{}>\n", header);
  includes += '\n';
  std::set<std::string_view> included;
  for (const DerivedCases* relation : relations) {
    const PlainTests plain = derived_tests(*relation->subject, relation->cases);
    if (plain.left_out > 0) {
      const std::string note =
          fmt::format("{} of the cases of {} are left out: plain C++ cannot state {}",
                      plain.left_out, relation->subject->test(), plain.obstacle);
      std::fprintf(stderr, "metamorph: warning: %s\n", note.c_str());
      tests += "\n// " + note + ".\n";
    }
    if (plain.code.empty()) continue;
    for (const char* lines : relation->subject->function->plain.includes) {
      if (included.insert(lines).second) includes += with_relative_paths(lines, file.parent_path());
    }
    tests += '\n' + plain.code;
  }
  return "// Cases that Metamorph derived. They need only GoogleTest and the code under test.\n" +
         includes + tests;
}

}  // namespace

DerivedCases derived_cases(const Result& result) {
  DerivedCases derived{result.subject, {}};
  for (const Event& finding : result.search.findings) {
    if (finding.kind == Event::Kind::derived) derived.cases.push_back(finding.values[0]);
  }
  return derived;
}

std::string export_text(const fs::path& file, const std::vector<const DerivedCases*>& relations) {
  const fs::path extension = file.extension();
  const bool is_cxx = extension == ".cpp" || extension == ".cc" || extension == ".cxx";
  return is_cxx ? googletest_file(file, relations) : corpus_lines(relations);
}

}  // namespace metamorph::detail
