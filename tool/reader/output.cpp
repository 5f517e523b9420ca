// What is observed after a call.
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "fmt/core.h"
#include "fmt/ranges.h"
#include "reader/signature.h"
#include "reader/type_queries.h"

namespace metamorph::tool {
namespace {

using clang::QualType;

void refuse(const Signature& signature, const std::string& problem) {
  signature.reading.diagnostics.error(
      signature.at, fmt::format("'{}' {}", signature.function.getNameAsString(), problem));
}

template <class Predicate>
std::vector<std::size_t> slots_where(const Signature& signature, Predicate predicate) {
  std::vector<std::size_t> indices;
  for (const auto& [index, slot] : llvm::enumerate(signature.slots))
    if (predicate(slot)) indices.push_back(index);
  return indices;
}

std::vector<std::string> names_of(const Signature& signature, llvm::ArrayRef<std::size_t> slots) {
  std::vector<std::string> names;
  for (const std::size_t index : slots) names.push_back(signature.slots[index].name);
  return names;
}

// Without a `then` of the user's, the runtime compares whole outputs.
void require_comparable(const Signature& signature, const std::string& name, QualType type) {
  const auto has_then = [](const RelationSyntax& relation) { return relation.then.has_value(); };
  const Syntax& syntax = signature.syntax;
  Reading& reading = signature.reading;
  const bool is_left_to_user = !syntax.relations.empty() &&
                               llvm::all_of(syntax.relations, has_then) &&
                               syntax.tests().size() == syntax.relations.size();
  if (is_left_to_user || reading.helpers.define_equality() || reading.types.has(type, comparable))
    return;
  const Obstacle obstacle = reading.types.obstacle(type, comparable);
  refuse(signature,
         fmt::format("has an output that cannot be compared: in '{}{}', '{}' is {}; "
                     "choose what to compare with mt::output",
                     name, obstacle.path, reading.names.show(obstacle.type), obstacle.why));
}

void read_result(const Signature& signature, QualType result) {
  Reading& reading = signature.reading;
  const std::vector<std::string> modified =
      names_of(signature, slots_where(signature, [](const Slot& slot) {
                 return slot.is_modified && !slot.is_self && !slot.is_handle;
               }));
  if (!modified.empty())
    return refuse(signature,
                  fmt::format("returns a value and may modify {}; say what to compare with "
                              "mt::output, as in mt::output(std::make_tuple(result, {})), and "
                              "start an out parameter empty with mt::input({}, {{}})",
                              listed(modified), fmt::join(modified, ", "), modified.front()));
  if (is_iterator(result, reading.sema) ||
      (result->isPointerType() && !reading.types.has(result, comparable)))
    return refuse(signature,
                  fmt::format("returns {}, and addresses differ from call to call; say what to "
                              "compare with mt::output, as in mt::output(*result)",
                              result->isPointerType() ? "a pointer" : "an iterator"));
  require_comparable(signature, "result", result);
}

std::optional<std::size_t> modified_slot(const Signature& signature) {
  std::vector<std::size_t> modified = slots_where(signature, [](const Slot& slot) {
    return slot.is_modified && (slot.is_self || !slot.is_handle);
  });
  if (modified.empty())
    modified = slots_where(signature, [](const Slot& slot) { return slot.is_modified; });
  if (modified.size() == 1) {
    const Slot& slot = signature.slots[modified.front()];
    if (slot.holding != Holding::kept || slot.passing != Passing::value)
      require_comparable(signature, slot.name, slot.drawn);
    return modified.front();
  }
  const std::vector<std::string> names = names_of(signature, modified);
  refuse(signature,
         names.empty()
             ? "has no output: it returns nothing and can modify no parameter; say what to observe "
               "with mt::output"
             : fmt::format("may modify {}; say what to compare with mt::output, as in "
                           "mt::output(std::make_tuple({}))",
                           listed(names), fmt::join(names, ", ")));
  return std::nullopt;
}

// `result - text.data()` is right only if the call was given the text's own storage.
void keep_addresses(Signature& signature, const Span& output, QualType result) {
  if (result->isVoidType() || result->isArithmeticType()) return;
  const Names words = signature.words_in(output);
  if (!words.count("result") && !words.count("mt_result")) return;
  for (const std::size_t index : signature.named_in(output))
    signature.slots[index].address_matters = true;
}

}  // namespace

std::optional<std::size_t> read_output(Signature& signature) {
  const auto* constructor = clang::dyn_cast<clang::CXXConstructorDecl>(&signature.function);
  const QualType result = constructor ? type_of(*constructor->getParent())
                                      : signature.function.getReturnType().getNonReferenceType();
  TypeGraph& types = signature.reading.types;
  types.describe(result->isPointerType() ? result->getPointeeType() : result);
  if (const std::optional<Span>& output = signature.syntax.output) {
    keep_addresses(signature, *output, result);
    return std::nullopt;
  }
  if (result->isVoidType()) return modified_slot(signature);
  read_result(signature, result);
  return std::nullopt;
}

}  // namespace metamorph::tool
