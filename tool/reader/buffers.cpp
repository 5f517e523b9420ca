// Pointers and iterators that stand for sequences.
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "fmt/core.h"
#include "reader/macros.h"
#include "reader/signature.h"
#include "reader/type_queries.h"
#include "reader/words.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::QualType;

// A standard container's iterator is owned as that container.
bool own_as_container(Slot& slot, TypeNames& names) {
  const QualType iterator = slot.declared.getNonReferenceType();
  const llvm::StringRef name = standard_name(iterator);
  const std::vector<QualType> arguments = type_arguments(iterator);
  if (name == "__normal_iterator" || name == "__wrap_iter") {
    own_as_sequence(slot, arguments[0]->getPointeeType(), names);
    if (arguments.size() > 1) slot.owned = names.spell(arguments[1]);
    slot.is_modified = !arguments[0]->getPointeeType().isConstQualified();
  } else if (name.starts_with("_List_") || name == "_Deque_iterator") {
    slot.drawn = arguments[0];
    const char* container = name.starts_with("_List_") ? "list" : "deque";
    slot.owned = fmt::format("std::{}<{}>", container, names.spell(slot.drawn));
    slot.shown_type = fmt::format("std::{}<{}>", container, names.show(slot.drawn));
    slot.is_modified = !name.contains("const") &&
                       (arguments.size() < 2 || !arguments[1]->getPointeeType().isConstQualified());
  } else {
    return false;
  }
  slot.passing = Passing::iterator;
  return true;
}

bool own_buffer(const Signature& signature, Slot& slot) {
  Reading& reading = signature.reading;
  if (!slot.declared->isPointerType() || slot.declared->isFunctionPointerType()) {
    if (own_as_container(slot, reading.names)) return true;
    reading.diagnostics.error(
        slot.buffer_syntax->parameter.location(),
        fmt::format("a buffer starts with a pointer, or an iterator of a vector, string, deque or "
                    "list, but '{}' has type '{}'",
                    slot.name, reading.names.show(slot.declared)));
    return false;
  }
  const QualType element = slot.declared->getPointeeType();
  own_as_sequence(slot, element->isVoidType() ? reading.context.UnsignedCharTy : element,
                  reading.names);
  slot.passing = Passing::buffer;
  slot.is_modified = !element.isConstant(reading.context);
  return true;
}

std::optional<Passing> passing_of_length(const Slot& length, const Slot& buffer,
                                         clang::ASTContext& context) {
  const QualType type = length.declared;
  const bool is_count_pointer = type->isPointerType() && is_count(type->getPointeeType());
  const bool has_same_elements =
      context.hasSimilarType(type.getNonReferenceType(), buffer.declared.getNonReferenceType());
  if (has_same_elements && !(is_count_pointer && names_length(length.name))) return Passing::end;
  if (is_count_pointer) return Passing::length_pointer;
  if (!is_count(type.getNonReferenceType())) return std::nullopt;
  return type->isLValueReferenceType() && !type->getPointeeType().isConstQualified()
             ? Passing::length_reference
             : Passing::length;
}

// The parameter that the buffer's length consists of, if it is just that.
std::optional<std::size_t> sole_parameter(const Signature& signature, const Span& length) {
  return length.tokens.size() == 1 ? signature.find(length, length.tokens[0].text) : std::nullopt;
}

// A length that is drawn, or that another length is computed from, stays a parameter.
bool stays_visible(const Signature& signature, std::size_t length) {
  return signature.slots[length].input ||
         llvm::any_of(signature.syntax.buffers, [&](const ParameterSyntax& buffer) {
           return !sole_parameter(signature, buffer.value) &&
                  llvm::is_contained(signature.named_in(buffer.value), length);
         });
}

void check_lone_word(const Signature& signature, const Span& length) {
  Reading& reading = signature.reading;
  const llvm::StringRef word = length.tokens[0].text;
  if (length.tokens.size() > 1 || !length.tokens[0].is_word() || signature.find(length, word) ||
      !reading.index.find(word).empty() || reading.helpers.words().count(word.str()) ||
      find_macro(reading.preprocessor, word, length.annotation->at))
    return;
  const std::vector<std::string>& known = signature.names[length.declaration];
  if (!nearest(word, known).empty())
    reading.diagnostics.unknown(length, fmt::format("there is no parameter named '{}'", word.str()),
                                known, "");
}

void link_length(Signature& signature, std::size_t index) {
  Slot& buffer = signature.slots[index];
  const Span& syntax = buffer.buffer_syntax->value;
  const std::optional<std::size_t> sole = sole_parameter(signature, syntax);
  if (!sole || stays_visible(signature, *sole)) {
    check_lone_word(signature, syntax);
    buffer.length = signature.clause(syntax);
    for (const std::size_t named : signature.named_in(syntax)) {
      Slot& part = signature.slots[named];
      part.is_size = !part.input && is_count(part.declared.getNonReferenceType());
    }
    return;
  }
  Slot& length = signature.slots[*sole];
  const auto passing = passing_of_length(length, buffer, signature.reading.context);
  if (!passing || length.buffer_syntax)
    return signature.reading.diagnostics.error(
        syntax.location(),
        fmt::format("'{}' cannot be the length of '{}': that is an integer, a pointer to one, or "
                    "the buffer's end",
                    length.name, buffer.name));
  if (length.leader) {
    buffer.leader = length.leader;
    return;
  }
  length.passing = *passing;
  length.leader = index;
  const bool is_indirect = length.declared->isPointerType() || length.declared->isReferenceType();
  const QualType count = is_indirect ? length.declared->getPointeeType() : length.declared;
  length.owned = signature.reading.names.spell(count.getUnqualifiedType());
  if (*passing == Passing::length_pointer || *passing == Passing::length_reference)
    length.writable = !count.isConstQualified();
  buffer.writable |= length.writable;
}

void report_hidden_uses(const Signature& signature, std::size_t index) {
  const Slot& length = signature.slots[index];
  for (const Span& clause : signature.syntax.clauses) {
    const bool is_length = clause.annotation->attribute->kind == AttributeKind::buffer;
    const Token* use = is_length ? nullptr : signature.use_of(index, clause);
    if (!use) continue;
    const auto declares_it = [&](const RelationSyntax& relation) {
      return relation.name.annotation == clause.annotation && relation.when &&
             !signature.use_of(index, *relation.when) &&
             llvm::is_contained(signature.named_in(*relation.when), index);
    };
    if (llvm::any_of(signature.syntax.relations, declares_it)) continue;
    const std::string buffer = signature.names[clause.declaration][*length.leader];
    const std::string instead = buffer + (length.passing == Passing::end ? ".end()" : ".size()");
    signature.reading.diagnostics.error(clause.with(*use).location(),
                                        fmt::format("'{}' is part of the buffer '{}'; write '{}'",
                                                    use->text.str(), buffer, instead),
                                        replacing(clause.with(*use), instead));
  }
}

bool is_parameter(const clang::Expr& expression, const clang::ParmVarDecl& parameter) {
  const auto* use = dyn_cast<clang::DeclRefExpr>(expression.IgnoreParenImpCasts());
  return use && use->getDecl() == &parameter;
}

// Whether the code reaches past the one value that the pointer points to.
bool steps_from(const clang::Stmt& code, const clang::ParmVarDecl& pointer) {
  if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&code)) {
    const auto* index = dyn_cast<clang::IntegerLiteral>(subscript->getIdx()->IgnoreParenImpCasts());
    if (is_parameter(*subscript->getBase(), pointer) && !(index && index->getValue().isZero()))
      return true;
  } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&code)) {
    if (unary->isIncrementDecrementOp() && is_parameter(*unary->getSubExpr(), pointer)) return true;
  } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&code)) {
    if (llvm::is_contained({clang::BO_Add, clang::BO_AddAssign}, binary->getOpcode()) &&
        is_parameter(*binary->getLHS(), pointer))
      return true;
  }
  return llvm::any_of(code.children(), [&](const clang::Stmt* child) {
    return child && steps_from(*child, pointer);
  });
}

bool is_used_as_array(const Signature& signature, const Slot& slot) {
  if (slot.declaration->getOriginalType()->isArrayType()) return true;
  const clang::FunctionDecl* definition = nullptr;
  const clang::Stmt* body = signature.function.getBody(definition);
  const unsigned position = slot.declaration->getFunctionScopeIndex();
  return body && position < definition->getNumParams() &&
         steps_from(*body, *definition->getParamDecl(position));
}

// The parameter that looks like the length of the pointer at `index`.
const Slot* likely_length(const Signature& signature, std::size_t index) {
  const Slot& pointer = signature.slots[index];
  const QualType element = pointer.declared->getPointeeType();
  if (index + 1 < signature.slots.size()) {
    const Slot& next = signature.slots[index + 1];
    const QualType type = next.declared.getNonReferenceType();
    const bool is_indirect = type->isPointerType() && is_count(type->getPointeeType());
    if ((is_count(type) || is_indirect) && names_length(next.name) &&
        !(is_indirect && is_count(element) && !element->isCharType()))
      return &next;
    if (is_size_type(type) && !names_position(next.name)) return &next;
    if (signature.reading.context.hasSimilarType(type, pointer.declared) && names_end(next.name))
      return &next;
  }
  // Without the body, as in `ddot(int n, const double* x, ...)`, any length may be this one's.
  const bool holds_numbers = element->isArithmeticType() && !is_text_unit(element);
  if (!holds_numbers || (!element.isConstQualified() && signature.function.hasBody()))
    return nullptr;
  const auto found = llvm::find_if(signature.slots, [&](const Slot& other) {
    return is_count(other.declared) && (!other.hidden() || element.isConstQualified()) &&
           (names_length(other.name) || names_dimension(other.name));
  });
  return found == signature.slots.end() ? nullptr : &*found;
}

}  // namespace

void read_buffers(Signature& signature) {
  // Of the buffers that share a length, the first sets it, so one with an `input` goes first.
  std::vector<std::size_t> buffers;
  for (const bool has_input : {true, false})
    for (const auto& [index, slot] : llvm::enumerate(signature.slots))
      if (slot.buffer_syntax && slot.input.has_value() == has_input && own_buffer(signature, slot))
        buffers.push_back(index);
  for (const std::size_t index : buffers) {
    signature.slots[index].writable = signature.slots[index].is_modified;
    link_length(signature, index);
  }
  for (const auto& [index, slot] : llvm::enumerate(signature.slots))
    if (slot.hidden()) report_hidden_uses(signature, index);
}

void require_buffer(const Signature& signature, std::size_t index) {
  const Slot& slot = signature.slots[index];
  const QualType element = slot.declared->getPointeeType();
  if (const Slot* length = likely_length(signature, index))
    return signature.refuse(
        slot, fmt::format("'{0}' is a pointer, and '{1}' looks like its length; join them with "
                          "mt::buffer({0}, {1}), or give '{0}' an mt::input if it is one value",
                          slot.name, length->name));
  if (!is_text_unit(element)) {
    if (is_used_as_array(signature, slot))
      signature.refuse(slot, fmt::format("'{0}' is used as an array; give its length with "
                                         "mt::buffer({0}, length)",
                                         slot.name));
  } else if (!element.isConstQualified() && names_destination(slot.name)) {
    signature.refuse(slot, fmt::format("'{0}' looks like room for the function to write in; give "
                                       "its size with mt::buffer({0}, length), or its text with "
                                       "mt::input",
                                       slot.name));
  }
}

}  // namespace metamorph::tool
