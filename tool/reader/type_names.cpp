#include "reader/type_names.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "llvm/ADT/StringExtras.h"
#include "reader/tokens.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::isa;
using clang::QualType;

constexpr const char* unnameable = "<unnameable>";

void flatten(llvm::ArrayRef<clang::TemplateArgument> arguments,
             std::vector<clang::TemplateArgument>& flat) {
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Pack)
      flatten(argument.pack_elements(), flat);
    else
      flat.push_back(argument);
  }
}

// A typedef reads better than what it stands for, and may stand for another type under GCC.
const clang::TypedefNameDecl* usable_typedef(const clang::Type& type) {
  const auto* alias = dyn_cast<clang::TypedefType>(&type);
  if (!alias) return nullptr;
  const clang::TypedefNameDecl* declaration = alias->getDecl();
  const bool is_usable = declaration->getLangOpts().CPlusPlus &&
                         declaration->getDeclContext()->getRedeclContext()->isFileContext() &&
                         !declaration->getName().starts_with("_") && !type.isVoidType();
  return is_usable ? declaration : nullptr;
}

// As `struct stat` is by the function `stat`.
bool is_hidden(const clang::TagDecl& tag) {
  if (!tag.getIdentifier()) return false;
  return llvm::any_of(tag.getDeclContext()->getRedeclContext()->lookup(tag.getDeclName()),
                      [](const clang::NamedDecl* other) { return isa<clang::ValueDecl>(other); });
}

std::string qualifiers_of(clang::Qualifiers qualifiers) {
  return std::string(qualifiers.hasConst() ? " const" : "") +
         (qualifiers.hasVolatile() ? " volatile" : "");
}

}  // namespace

bool is_standard(const clang::Decl& declaration) {
  const clang::NamespaceDecl* outermost = nullptr;
  for (const auto* scope = declaration.getDeclContext(); scope; scope = scope->getParent())
    if (const auto* space = dyn_cast<clang::NamespaceDecl>(scope)) outermost = space;
  return outermost && (outermost->getName() == "std" || outermost->getName() == "__gnu_cxx");
}

llvm::StringRef standard_name(QualType type) {
  const clang::TagDecl* tag = type->getAsTagDecl();
  return tag && is_standard(*tag) ? tag->getName() : "";
}

std::vector<clang::TemplateArgument> template_arguments(QualType type) {
  std::vector<clang::TemplateArgument> flat;
  if (const auto* special =
          llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsTagDecl()))
    flatten(special->getTemplateArgs().asArray(), flat);
  return flat;
}

std::vector<QualType> type_arguments(QualType type) {
  std::vector<QualType> types;
  for (const clang::TemplateArgument& argument : template_arguments(type))
    if (argument.getKind() == clang::TemplateArgument::Type) types.push_back(argument.getAsType());
  return types;
}

QualType type_of(const clang::TypeDecl& declaration) {
  return declaration.getASTContext().getTypeDeclType(&declaration);
}

bool is_nameable(llvm::StringRef spelling) { return !spelling.contains(unnameable); }

TypeNames::TypeNames(const clang::ASTContext& context, ScopeOfRedeclared scope_of_redeclared)
    : context_(context),
      scope_of_redeclared_(std::move(scope_of_redeclared)),
      policy_(context.getPrintingPolicy()) {
  // A function in a header must get the same signature from a C source as from a C++ one.
  policy_.Bool = true;
  policy_.Restrict = policy_.UseVoidForZeroParams = false;
  policy_.SuppressUnwrittenScope = true;
  policy_.SuppressTagKeyword = true;
  policy_.AnonymousTagLocations = false;
}

std::string TypeNames::spell(QualType type) {
  clang::QualifierCollector qualifiers;
  const clang::Type* bare = qualifiers.strip(type);
  while (!usable_typedef(*bare)) {
    const QualType next = bare->getLocallyUnqualifiedSingleStepDesugaredType();
    if (next.getTypePtr() == bare) break;
    bare = qualifiers.strip(next);
  }
  std::string text = spell_unqualified(*bare);
  const std::string suffix = qualifiers_of(qualifiers);
  if (suffix.empty() || bare->isReferenceType()) return text;
  return text.back() == '*' ? text + suffix : suffix.substr(1) + " " + text;
}

std::string TypeNames::spell_unqualified(const clang::Type& type) {
  if (const clang::TypedefNameDecl* alias = usable_typedef(type)) return qualified(*alias);
  if (type.isNullPtrType()) return "std::nullptr_t";
  if (const auto* builtin = dyn_cast<clang::BuiltinType>(&type))
    return builtin->getName(policy_).str();
  if (const clang::TagDecl* tag = type.getAsTagDecl()) return spell_tag(*tag);
  if (isa<clang::PointerType>(type)) return spell(type.getPointeeType()) + "*";
  if (isa<clang::ReferenceType>(type))
    return spell(type.getPointeeType()) + (type.isLValueReferenceType() ? "&" : "&&");
  // The trait changes nothing, but it turns a declarator into a name.
  if (const auto* function = dyn_cast<clang::FunctionType>(&type))
    return fmt::format("std::remove_reference_t<{}>", spell_function(*function, ""));
  if (const auto* array = dyn_cast<clang::ConstantArrayType>(&type))
    return fmt::format("std::remove_reference_t<{}[{}]>", spell(array->getElementType()),
                       array->getZExtSize());
  if (const auto* array = dyn_cast<clang::IncompleteArrayType>(&type))
    return fmt::format("std::remove_reference_t<{}[]>", spell(array->getElementType()));
  if (const auto* member = dyn_cast<clang::MemberPointerType>(&type))
    return fmt::format("std::remove_reference_t<{} ({}::*)>", spell(member->getPointeeType()),
                       qualified(*member->getMostRecentCXXRecordDecl()));
  if (const auto* atomic = dyn_cast<clang::AtomicType>(&type)) return spell(atomic->getValueType());
  if (const auto* complex = dyn_cast<clang::ComplexType>(&type))
    return "__complex__ " + spell(complex->getElementType());
  if (const auto* vector = dyn_cast<clang::VectorType>(&type))
    return fmt::format("{} __attribute__((vector_size({})))", spell(vector->getElementType()),
                       context_.getTypeSizeInChars(vector).getQuantity());
  return unnameable;
}

std::string TypeNames::spell_function(const clang::FunctionType& type,
                                      const std::string& declarator) {
  std::vector<std::string> parameters;
  std::string suffix;
  if (const auto* prototype = dyn_cast<clang::FunctionProtoType>(&type)) {
    for (const QualType parameter : prototype->param_types())
      parameters.push_back(spell(parameter.getUnqualifiedType()));
    if (prototype->isVariadic()) parameters.emplace_back("...");
    suffix = qualifiers_of(prototype->getMethodQuals());
    if (prototype->getRefQualifier() != clang::RQ_None)
      suffix += prototype->getRefQualifier() == clang::RQ_LValue ? "&" : "&&";
    if (declarator.empty() && prototype->getExceptionSpecType() == clang::EST_BasicNoexcept)
      suffix += " noexcept";
  }
  return fmt::format("{}{}({}){}", spell(type.getReturnType()),
                     declarator.empty() ? "" : " (" + declarator + ")", fmt::join(parameters, ", "),
                     suffix);
}

std::string TypeNames::spell_tag(const clang::TagDecl& tag) {
  const std::string name = qualified(tag);
  if (name == "std::basic_string<char>") return "std::string";
  return is_hidden(tag) ? tag.getKindName().str() + " " + name : name;
}

std::string TypeNames::spell(const clang::TemplateArgument& argument) {
  switch (argument.getKind()) {
    case clang::TemplateArgument::Type:
      return spell(argument.getAsType());
    case clang::TemplateArgument::Integral: {
      const QualType type = argument.getIntegralType();
      const llvm::APSInt value = argument.getAsIntegral();
      if (type->isBooleanType()) return value.getBoolValue() ? "true" : "false";
      const std::string digits = llvm::toString(value, 10) + (value.isSigned() ? "" : "u");
      if (!type->isEnumeralType() && !type->isAnyCharacterType()) return digits;
      return fmt::format("static_cast<{}>({})", spell(type), digits);
    }
    case clang::TemplateArgument::Template:
      return qualified(*argument.getAsTemplate().getAsTemplateDecl());
    case clang::TemplateArgument::Declaration:
      if (isa<clang::TemplateParamObjectDecl>(argument.getAsDecl())) break;
      return (argument.getParamTypeForDecl()->isReferenceType() ? "" : "&") +
             qualified(*argument.getAsDecl());
    default:
      break;
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  argument.print(policy_, stream, /*IncludeType=*/true);
  return text;
}

std::string TypeNames::spell(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<clang::TemplateArgument> flat;
  flatten(arguments, flat);
  while (!flat.empty() && flat.back().getIsDefaulted()) flat.pop_back();
  std::vector<std::string> texts;
  for (const clang::TemplateArgument& argument : flat) texts.push_back(spell(argument));
  return fmt::format("<{}>", fmt::join(texts, ", "));
}

std::string TypeNames::own_name(const clang::NamedDecl& declaration) {
  if (const auto* conversion = dyn_cast<clang::CXXConversionDecl>(&declaration))
    return "operator " + spell(conversion->getConversionType());
  const auto* tag = dyn_cast<clang::TagDecl>(&declaration);
  if (tag && !tag->getIdentifier()) {
    if (const clang::TypedefNameDecl* alias = tag->getTypedefNameForAnonDecl())
      return own_name(*alias);
    return fmt::format("mt_unnamed_{}", tag->getLocation().getRawEncoding());
  }
  const std::string name = declaration.getNameAsString();
  return !context_.getLangOpts().CPlusPlus && is_cxx_only_keyword(name) ? name + "_" : name;
}

std::string TypeNames::qualified(const clang::NamedDecl& declaration) {
  const auto* tag = dyn_cast<clang::TagDecl>(&declaration);
  if (const std::string scope = scope_of_redeclared_(declaration); !scope.empty()) {
    if (tag) redeclared_.insert(tag->getCanonicalDecl());
    return fmt::format("::{}::{}", scope, own_name(declaration));
  }
  if (tag && !tag->hasNameForLinkage()) return through_field(*tag);
  std::string name = scope_of(declaration) + own_name(declaration);
  if (const auto* special = dyn_cast<clang::ClassTemplateSpecializationDecl>(&declaration))
    name += spell(special->getTemplateArgs().asArray());
  return name;
}

// With its closing `::`.
std::string TypeNames::scope_of(const clang::Decl& declaration) {
  const clang::DeclContext* scope = declaration.getDeclContext()->getRedeclContext();
  if (scope->isTranslationUnit()) return is_standard(declaration) ? "" : "::";
  if (const auto* tag = dyn_cast<clang::TagDecl>(scope)) return qualified(*tag) + "::";
  const auto* space = dyn_cast<clang::NamespaceDecl>(scope);
  if (!space) return unnameable;
  if (space->isAnonymousNamespace() || (space->isInline() && is_standard(*space)))
    return scope_of(*space);
  if (space->isStdNamespace()) return "std::";
  return scope_of(*space) + space->getNameAsString() + "::";
}

std::string TypeNames::through_field(const clang::TagDecl& unnamed) {
  const auto* owner = dyn_cast<clang::RecordDecl>(unnamed.getLexicalDeclContext());
  if (!owner) return unnameable;
  for (const clang::FieldDecl* field : owner->fields())
    if (field->getIdentifier() &&
        clang::declaresSameEntity(field->getType()->getBaseElementTypeUnsafe()->getAsTagDecl(),
                                  &unnamed))
      return fmt::format("std::remove_cv_t<std::remove_all_extents_t<decltype({}::{})>>",
                         qualified(*owner), own_name(*field));
  return unnameable;
}

std::string TypeNames::show(QualType type) const { return type.getAsString(policy_); }

}  // namespace metamorph::tool
