#include "report/results.h"
#include "report/values.h"

namespace metamorph::tool::report {

using llvm::json::ObjectMapper;
using llvm::json::Path;
using llvm::json::Value;

namespace {

constexpr std::uint64_t known_format = 1;

// LLVM's parser recurses, so deeper input could overflow the stack.
constexpr int deepest_nesting = 1000;

bool is_too_deep(llvm::StringRef json) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '\\') ++at;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > deepest_nesting) return true;
  }
  return false;
}

// Leaves `result` as it is if the member is missing or null.
template <class T>
bool map_if_present(ObjectMapper& fields, llvm::StringLiteral name, T& result) {
  std::optional<T> found;
  if (!fields.map(name, found)) return false;
  if (found) result = std::move(*found);
  return true;
}

llvm::json::Object object_in(const llvm::json::Object& parent, llvm::StringRef name) {
  const llvm::json::Object* found = parent.getObject(name);
  return found ? *found : llvm::json::Object();
}

std::string text_in(const Value& parent, llvm::StringRef name) {
  const Value* found = parent.getAsObject()->get(name);
  if (!found) return "";
  return found->getAsString() ? found->getAsString()->str() : to_text(*found);
}

// JSON has no NaN or infinity: such outputs are strings, which a plot has no place for.
std::vector<std::array<double, 2>> finite_pairs(const llvm::json::Array* pairs) {
  if (!pairs) return {};
  std::vector<std::array<double, 2>> result;
  for (const Value& element : *pairs) {
    const llvm::json::Array* pair = element.getAsArray();
    if (!pair || pair->size() != 2) continue;
    const auto before = finite_number(pair->front()), after = finite_number(pair->back());
    if (before && after) result.push_back({*before, *after});
  }
  return result;
}

}  // namespace

static bool fromJSON(const Value& json, Call& call, Path path) {
  if (!ObjectMapper(json, path)) return false;
  call.inputs = object_in(*json.getAsObject(), "inputs");
  if (const Value* output = json.getAsObject()->get("output")) call.output = *output;
  return true;
}

static bool fromJSON(const Value& json, Sides& sides, Path path) {
  ObjectMapper fields(json, path);
  if (!fields) return false;
  if (const Value* left = json.getAsObject()->get("left")) sides.left = *left;
  if (const Value* right = json.getAsObject()->get("right")) sides.right = *right;
  return fields.map("operator", sides.comparison);
}

static bool fromJSON(const Value& json, Counterexample& example, Path path) {
  ObjectMapper fields(json, path);
  if (!fields) return false;
  example.drawn = object_in(*json.getAsObject(), "drawn");
  if (const std::string token = text_in(json, "replay"); !token.empty())
    example.command = "--mt_replay=" + token;
  return map_if_present(fields, "source", example.source) &&
         fields.map("follow_up", example.follow_up) && fields.map("sides", example.sides) &&
         map_if_present(fields, "notes", example.notes) &&
         map_if_present(fields, "steps", example.steps) &&
         map_if_present(fields, "detail", example.detail) &&
         map_if_present(fields, "printed", example.printed) &&
         map_if_present(fields, "command", example.command);
}

static bool fromJSON(const Value& json, SizeRange& range, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("from", range.from) && fields.map("to", range.to) &&
         fields.map("count", range.count);
}

static bool fromJSON(const Value& json, Relation& relation, Path path) {
  ObjectMapper fields(json, path);
  if (!fields) return false;
  relation.outputs = finite_pairs(json.getAsObject()->getArray("points"));
  return fields.map("test", relation.test) && fields.map("verdict", relation.verdict) &&
         map_if_present(fields, "file", relation.file) &&
         map_if_present(fields, "line", relation.line) &&
         map_if_present(fields, "checks", relation.checks) &&
         map_if_present(fields, "discarded", relation.discarded) &&
         map_if_present(fields, "when", relation.when) &&
         map_if_present(fields, "then", relation.then) &&
         map_if_present(fields, "message", relation.message) &&
         map_if_present(fields, "sizes", relation.sizes) &&
         fields.map("counterexample", relation.counterexample);
}

static bool fromJSON(const Value& json, Mutant& mutant, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("function", mutant.function) && fields.map("file", mutant.file) &&
         fields.map("line", mutant.line) && fields.map("change", mutant.change) &&
         fields.map("outcome", mutant.outcome) &&
         map_if_present(fields, "killed_by", mutant.killed_by) &&
         map_if_present(fields, "killed_by_tests", mutant.killed_by) &&
         map_if_present(fields, "original", mutant.original) &&
         map_if_present(fields, "mutated", mutant.mutated);
}

static bool fromJSON(const Value& json, Worth& worth, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("test", worth.test) && fields.map("adds_nothing", worth.adds_nothing);
}

static bool fromJSON(const Value& json, Results& results, Path path) {
  ObjectMapper fields(json, path);
  std::uint64_t format = 0;
  if (!fields || !fields.map("format", format)) return false;
  if (format != known_format) {
    path.field("format").report("this version of Metamorph reads only format 1");
    return false;
  }
  if (!json.getAsObject()->get("relations") && !json.getAsObject()->get("mutants")) {
    path.report("expected \"relations\" or \"mutants\"");
    return false;
  }
  // Beside mutants, "relations" holds scores rather than verdicts.
  if (json.getAsObject()->get("mutants"))
    return fields.map("mutants", results.mutants) &&
           map_if_present(fields, "relations", results.worths);
  if (!fields.map("relations", results.relations)) return false;
  for (Relation& relation : results.relations) relation.seeds = {text_in(json, "seed")};
  return true;
}

llvm::Expected<Results> parse_results(llvm::StringRef json) {
  json.consume_front("\xEF\xBB\xBF");
  if (is_too_deep(json))
    return llvm::createStringError(llvm::inconvertibleErrorCode(),
                                   "values are nested more than %d deep", deepest_nesting);
  return llvm::json::parse<Results>(json, "report");
}

}  // namespace metamorph::tool::report
