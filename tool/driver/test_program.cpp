#include "driver/test_program.h"

#include "driver/errors.h"
#include "driver/files.h"
#include "llvm/ADT/StringExtras.h"

namespace metamorph::tool {

Words neutral_environment() {
  return {"METAMORPH_CORPUS=",    "METAMORPH_EXPORT=",   "METAMORPH_JSON=", "METAMORPH_REPLAY=",
          "GTEST_TOTAL_SHARDS=1", "GTEST_SHARD_INDEX=0", "GTEST_OUTPUT=",   "GTEST_REPEAT=1"};
}

llvm::Expected<Words> list_tests(const std::string& program, const std::string& filter,
                                 const std::string& directory) {
  auto outcome = run_captured({{program, "--gtest_list_tests", "--gtest_filter=" + filter},
                               directory,
                               neutral_environment()});
  if (!outcome) return outcome.takeError();
  if (outcome->status != 0) return failure("the test program does not start:\n" + outcome->output);
  Words tests;
  llvm::StringRef suite;
  for (const llvm::StringRef line : llvm::split(outcome->output, '\n')) {
    const llvm::StringRef name = line.split('#').first.trim();
    if (!line.starts_with("  ")) {
      suite = name;
    } else if (suite.ends_with(".")) {
      tests.push_back((suite + name).str());
    }
  }
  if (tests.empty()) return failure("no test matches '" + filter + "'");
  return tests;
}

std::optional<RelationResult> read_relation_result(const std::string& path) {
  const std::string text = llvm::expectedToOptional(read_file(path)).value_or("");
  auto json = llvm::expectedToOptional(llvm::json::parse(text));
  llvm::json::Object* run = json ? json->getAsObject() : nullptr;
  llvm::json::Array* relations = run ? run->getArray("relations") : nullptr;
  if (!relations || relations->empty() || !relations->front().getAsObject()) return std::nullopt;
  RelationResult result;
  result.json = std::move(*relations->front().getAsObject());
  result.verdict = result.json.getString("verdict").value_or("");
  result.relation = result.json.getString("relation").value_or("");
  result.message = result.json.getString("message").value_or("");
  result.seed = (*run)["seed"].getAsUINT64().value_or(0);
  result.checks = result.json.getInteger("checks").value_or(0);
  result.seconds = result.json.getNumber("seconds").value_or(0);
  return result;
}

}  // namespace metamorph::tool
