#include "reader/type_facts.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "fmt/core.h"
#include "llvm/ADT/StringMap.h"
#include "reader/records.h"
#include "reader/type_queries.h"

namespace metamorph::tool {
namespace {

using clang::QualType;

constexpr unsigned by_value = copyable | plain;
constexpr std::size_t every_argument = -1;

struct StandardType {
  std::size_t parts;  ///< How many of its first type arguments it holds.
  const char* path = "";
  unsigned forbidden = 0;
};

// The standard types that the runtime knows.
const StandardType* find_standard(llvm::StringRef name) {
  constexpr StandardType value{0}, sequence{1, "[0]"}, map{2, "[0]"}, mixed{every_argument, "[0]"};
  constexpr StandardType lock{0, "", by_value | loadable};
  static const llvm::StringMap<StandardType> table{
      {"basic_string", value},
      {"bitset", value},
      {"duration", value},
      {"time_point", value},
      {"monostate", value},
      {"byte", value},
      {"complex", value},
      {"vector", sequence},
      {"deque", sequence},
      {"list", sequence},
      {"forward_list", sequence},
      {"array", sequence},
      {"valarray", sequence},
      {"set", sequence},
      {"multiset", sequence},
      {"unordered_set", sequence},
      {"unordered_multiset", sequence},
      {"stack", sequence},
      {"queue", sequence},
      {"priority_queue", sequence},
      {"map", map},
      {"multimap", map},
      {"unordered_map", map},
      {"unordered_multimap", map},
      {"pair", mixed},
      {"tuple", mixed},
      {"variant", mixed},
      {"optional", {1}},
      {"basic_string_view", {0, "", plain}},
      {"span", {1, "[0]", by_value}},
      {"unique_ptr", {1, "", by_value}},
      {"shared_ptr", {1, "", by_value}},
      {"reference_wrapper", {1, "", by_value | loadable}},
      {"atomic", {1, "", by_value | loadable}},
      {"mutex", lock},
      {"recursive_mutex", lock},
      {"shared_mutex", lock},
      {"timed_mutex", lock},
      {"shared_timed_mutex", lock},
      {"once_flag", lock},
      {"condition_variable", lock}};
  const auto found = table.find(name);
  return found == table.end() ? nullptr : &found->second;
}

void read_smart_pointer(QualType type, clang::Sema& sema, TypeFacts& facts) {
  const std::vector<QualType> arguments = type_arguments(type);
  if (arguments[0]->isArrayType()) {
    facts.parts.clear();
    return facts.refuse(drawable | comparable, "a pointer to an array of unknown length");
  }
  if (arguments.size() > 1 && standard_name(arguments[1]) != "default_delete")
    facts.refuse(drawable, "a pointer with a deleter of its own");
  const clang::CXXRecordDecl* target = arguments[0]->getAsCXXRecordDecl();
  if (target && is_complete(arguments[0], sema) && target->isPolymorphic()) facts.forbid(loadable);
}

void read_standard(QualType type, clang::Sema& sema, TypeFacts& facts) {
  const llvm::StringRef name = standard_name(type);
  const StandardType* known = find_standard(name);
  if (!known) {
    facts.forbid(can_copy(type, sema) && name != "weak_ptr" ? unsigned{plain} : by_value);
    if (is_iterator(type, sema)) return facts.refuse(drawable | comparable, "an iterator");
    facts.refuse(drawable, name == "function" ? "a callback" : "a type without a default domain");
    if (!type->isEnumeralType() && name != "function" && equality_of(type, sema) == Equality::none)
      facts.refuse(comparable, "a type without operator==");
    return;
  }
  facts.forbid(known->forbidden);
  const std::vector<QualType> arguments = type_arguments(type);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (i < known->parts)
      facts.parts.push_back({known->path, arguments[i]});
    else if (arguments[i]->isPointerType() || standard_name(arguments[i]) == "function")
      facts.refuse(drawable, "a type that must be given a callback");
  }
  if (name.ends_with("_ptr")) read_smart_pointer(type, sema, facts);
}

void read_enum(const clang::EnumDecl& declaration, TypeNames& names, TypeFacts& facts) {
  facts.description.is_enum = true;
  for (const clang::EnumConstantDecl* constant : declaration.enumerators())
    facts.description.enumerators.push_back(
        {names.own_name(*constant), constant->getInitVal().extOrTrunc(64).getSExtValue()});
}

void read_pointer(QualType pointee, TypeFacts& facts) {
  const bool shares = !pointee.isConstQualified() && !pointee->isFunctionType();
  facts.forbid(shares ? by_value : unsigned{plain});
  if (pointee->isCharType() && is_text_unit(pointee)) return;
  facts.refuse(drawable | comparable, pointee->isFunctionType() ? "a callback" : "a pointer");
}

void read_tag(QualType type, const clang::TagDecl& tag, clang::Sema& sema, TypeNames& names,
              TypeFacts& facts) {
  if (is_standard(tag)) return read_standard(type, sema, facts);
  if (!is_complete(type, sema)) {
    const bool is_broken = type->getAsTagDecl()->isInvalidDecl();
    return facts.refuse(all_traits,
                        is_broken ? "a type that Clang could not compile" : "an incomplete type");
  }
  facts.description.type = names.spell(type);
  facts.description.name = tag.hasNameForLinkage() ? names.own_name(tag) : "";
  facts.is_described = is_nameable(facts.description.type);
  if (!facts.is_described) {
    facts.forbid(can_copy(type, sema) ? unsigned{plain} : by_value);
    return facts.refuse(drawable, "a type without a name");
  }
  if (const auto* enumeration = clang::dyn_cast<clang::EnumDecl>(type->getAsTagDecl()))
    return read_enum(*enumeration, names, facts);
  read_record(type, sema, names, facts);
}

}  // namespace

void TypeFacts::refuse(unsigned traits, const std::string& why) {
  if ((traits & allowed & drawable) != 0) why_not_drawable = why;
  if ((traits & allowed & comparable) != 0) why_not_comparable = why;
  forbid((traits & drawable) != 0 ? traits | loadable : traits);
}

TypeFacts facts_of(QualType type, clang::Sema& sema, TypeNames& names) {
  TypeFacts facts;
  if (const clang::TagDecl* tag = type->getAsTagDecl()) {
    read_tag(type, *tag, sema, names, facts);
  } else if (type->isPointerType()) {
    read_pointer(type->getPointeeType(), facts);
  } else if (type->isReferenceType()) {
    facts.forbid(type->getPointeeType().isConstQualified() ? plain | loadable
                                                           : by_value | loadable);
    facts.parts.push_back({"", type->getPointeeType(), drawable | comparable});
  } else if (const auto* array = clang::dyn_cast<clang::ConstantArrayType>(type)) {
    facts.parts.push_back({"[0]", array->getElementType()});
  } else if (const auto* atomic = clang::dyn_cast<clang::AtomicType>(type)) {
    facts.parts.push_back({"", atomic->getValueType()});
  } else if (type->isVoidType() || type->isArrayType()) {
    facts.refuse(all_traits, "memory of unknown size");
  } else if (!type->isBuiltinType()) {
    facts.forbid(plain);
    facts.refuse(drawable, "a type without a default domain");
  }
  return facts;
}

}  // namespace metamorph::tool
