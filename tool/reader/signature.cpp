#include "reader/signature.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "fmt/core.h"
#include "reader/macros.h"
#include "reader/outline.h"
#include "reader/places.h"

namespace metamorph::tool {
namespace {

using clang::FunctionDecl;

const clang::CXXMethodDecl* with_object(const FunctionDecl& function) {
  const auto* method = clang::dyn_cast<clang::CXXMethodDecl>(&function);
  return method && method->isImplicitObjectMemberFunction() &&
                 !clang::isa<clang::CXXConstructorDecl>(method)
             ? method
             : nullptr;
}

Slot self_slot(const clang::CXXMethodDecl& method) {
  const clang::ASTContext& context = method.getASTContext();
  clang::QualType object = type_of(*method.getParent());
  if (method.isConst()) object.addConst();
  Slot slot;
  slot.is_self = true;
  slot.declared = method.getRefQualifier() == clang::RQ_RValue
                      ? context.getRValueReferenceType(object)
                      : context.getLValueReferenceType(object);
  return slot;
}

// The parameters of a pack `values` are values_0, values_1 and so on.
std::vector<std::string> names_on(const FunctionDecl& declaration, const FunctionDecl& instance,
                                  TypeNames& spelling) {
  std::vector<std::string> names;
  for (const clang::ParmVarDecl* parameter : declaration.parameters()) {
    const std::string name = parameter->getIdentifier() ? spelling.own_name(*parameter) : "";
    if (!parameter->isParameterPack()) {
      names.push_back(name);
      continue;
    }
    for (unsigned i = 0; i + declaration.getNumParams() <= instance.getNumParams(); ++i)
      names.push_back(name.empty() ? "" : fmt::format("{}_{}", name, i));
  }
  names.resize(instance.getNumParams());
  if (with_object(instance))
    names.insert(names.begin(), llvm::is_contained(names, "self") ? "mt_self" : "self");
  return names;
}

void name_slots(Signature& signature) {
  std::vector<std::vector<std::string>> candidates = signature.names;
  for (const FunctionDecl* other : signature.function.redecls())
    candidates.push_back(names_on(*other, signature.function, signature.reading.names));
  Names taken;
  for (const std::vector<std::string>& names : candidates)
    for (const auto [slot, name] : llvm::zip(signature.slots, names))
      if (slot.name.empty() && !name.empty() && taken.insert(name).second) slot.name = name;
  for (const auto& [index, slot] : llvm::enumerate(signature.slots)) {
    if (!slot.name.empty()) continue;
    slot.name = fmt::format("arg{}", index + 1);
    while (!taken.insert(slot.name).second) slot.name += '_';
  }
}

Slot* slot_for(Signature& signature, const Span& name) {
  const llvm::StringRef word = name.tokens.front().text;
  if (const auto index = signature.find(name, word)) return &signature.slots[*index];
  std::vector<std::string> known = signature.names[name.declaration];
  llvm::erase(known, "");
  signature.reading.diagnostics.unknown(
      name,
      fmt::format("'{}' has no parameter named '{}'", signature.function.getNameAsString(),
                  word.str()),
      known,
      known.empty() ? "this declaration names none" : "this declaration names " + listed(known));
  return nullptr;
}

void report_repeated(const Signature& signature, const Span& second, const Span& first) {
  signature.reading.diagnostics.error(
      second.location(), fmt::format("'{}' already has an {}", text_of(second.tokens).str(),
                                     second.annotation->spelling()));
  signature.reading.diagnostics.note(first.location(), "the other one is here");
}

// In C, a name that C++ reserves gets an underscore, in clauses as in declarations.
bool is_renamed(const Signature& signature, const Span& span, std::size_t index) {
  const llvm::StringRef word = span.tokens[index].text;
  return !signature.reading.context.getLangOpts().CPlusPlus && is_cxx_only_keyword(word) &&
         (token_at(span.tokens, index - 1).is_any({".", "->"}) || signature.find(span, word) ||
          !signature.reading.index.find(word).empty());
}

}  // namespace

std::optional<std::size_t> Signature::find(const Span& span, llvm::StringRef word) const {
  const std::vector<std::string>& known = names[span.declaration];
  const bool is_reserved = !reading.context.getLangOpts().CPlusPlus && is_cxx_only_keyword(word);
  const auto found = llvm::find(known, word.str() + (is_reserved ? "_" : ""));
  if (word.empty() || found == known.end()) return std::nullopt;
  return found - known.begin();
}

Names Signature::words_in(const Span& span) const {
  Names words;
  for (std::size_t i = 0; i < span.tokens.size(); ++i)
    if (is_plain_name(span.tokens, i))
      add_with_macros(reading.preprocessor, span.tokens[i].text, span.annotation->at, words);
  return words;
}

std::vector<std::size_t> Signature::named_in(const Span& span) const {
  std::vector<std::size_t> indices;
  for (const std::string& word : words_in(span))
    if (const auto index = find(span, word)) indices.push_back(*index);
  return indices;
}

const Token* Signature::use_of(std::size_t slot, const Span& span) const {
  for (std::size_t i = 0; i < span.tokens.size(); ++i) {
    if (!is_plain_name(span.tokens, i) || find(span, span.tokens[i].text) != slot) continue;
    if (is_declared_at(span.tokens, i)) return nullptr;
    if (!token_at(span.tokens, i + 1).is_any({"(", "{"})) return &span.tokens[i];
  }
  return nullptr;
}

Clause Signature::clause(const Span& span) const {
  Clause clause{"", "", place_of(reading.context.getSourceManager(), span.location()),
                span.declaration};
  for (std::size_t i = 0; i < span.tokens.size(); ++i) {
    const llvm::StringRef word = span.tokens[i].text;
    const char* gap = i > 0 ? span.tokens[i - 1].text.end() : word.begin();
    clause.text.append(gap, word.end());
    if (is_renamed(*this, span, i)) clause.text += '_';
    if (gap != word.begin()) clause.shown += ' ';
    // The catalogue says mt_before and mt_after, where the user would say it shorter.
    const bool is_long_form = span.tokens[i].is_any({"mt_before", "mt_after"});
    clause.shown += is_long_form && !find(span, word.drop_front(3)) ? word.drop_front(3) : word;
  }
  return clause;
}

void Signature::refuse(const Slot& slot, const std::string& message) const {
  reading.diagnostics.error(at, message);
  if (slot.declaration)
    reading.diagnostics.note(slot.declaration->getLocation(),
                             fmt::format("'{}' is declared here", slot.name));
}

void declare_slots(Signature& signature, const AnnotatedFunction& annotated) {
  if (const clang::CXXMethodDecl* method = with_object(signature.function))
    signature.slots.push_back(self_slot(*method));
  for (const clang::ParmVarDecl* parameter : signature.function.parameters()) {
    Slot& slot = signature.slots.emplace_back();
    slot.declaration = parameter;
    slot.declared = parameter->getType().getUnqualifiedType();
    slot.is_self = parameter->isExplicitObjectParameter();
  }
  for (Slot& slot : signature.slots)
    slot.type = slot.target = signature.reading.names.spell(slot.declared);
  for (const AnnotatedDeclaration& declaration : annotated)
    signature.names.push_back(
        names_on(*declaration.function, signature.function, signature.reading.names));
  name_slots(signature);

  for (const ParameterSyntax& input : signature.syntax.inputs) {
    Slot* slot = slot_for(signature, input.parameter);
    if (!slot) continue;
    if (slot->input_syntax) report_repeated(signature, input.parameter, *slot->input_syntax);
    slot->input_syntax = input.value;
    slot->input = signature.clause(input.value);
  }
  for (const ParameterSyntax& buffer : signature.syntax.buffers) {
    Slot* slot = slot_for(signature, buffer.parameter);
    if (!slot) continue;
    if (slot->buffer_syntax)
      report_repeated(signature, buffer.parameter, slot->buffer_syntax->value);
    slot->buffer_syntax = buffer;
  }
}

}  // namespace metamorph::tool
