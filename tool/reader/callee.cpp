#include "reader/callee.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "fmt/core.h"
#include "reader/constants.h"
#include "reader/places.h"
#include "reader/type_queries.h"
#include "reader/words.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::FunctionDecl;
using clang::isa;

bool is_hidden_friend(const FunctionDecl& function) {
  return llvm::all_of(function.redecls(), [](const FunctionDecl* declaration) {
    return declaration->getFriendObjectKind() != clang::Decl::FOK_None;
  });
}

std::string shown_arguments(llvm::ArrayRef<clang::TemplateArgument> arguments, TypeNames& names) {
  std::string text = names.spell(arguments);
  for (const char* start : {"<::", " ::"})
    for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at))
      text.erase(at + 1, 2);
  return text == "<>" ? "" : text;
}

void read_names(const FunctionDecl& declaration, TypeNames& names, Function& function) {
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&declaration);
  function.name =
      constructor ? constructor->getParent()->getNameAsString() : declaration.getNameAsString();
  function.suite = in_words(function.name);
  if (const auto* arguments = declaration.getTemplateSpecializationArgs())
    function.name += shown_arguments(arguments->asArray(), names);
  for (const auto* scope = declaration.getDeclContext(); scope; scope = scope->getParent()) {
    const auto* named = dyn_cast<clang::NamedDecl>(scope);
    if (!named) continue;
    std::string name = isa<clang::TagDecl>(named) ? names.own_name(*named) : named->getName().str();
    if (isa<clang::NamespaceDecl>(named))
      function.namespaces.insert(function.namespaces.begin(), {name, scope->isInlineNamespace()});
    if (name.empty() || scope->isInlineNamespace()) continue;
    function.suite = name + "_" + function.suite;
    if (const auto* special = dyn_cast<clang::ClassTemplateSpecializationDecl>(named))
      name += shown_arguments(special->getTemplateArgs().asArray(), names);
    function.name = name + "::" + function.name;
  }
}

void read_address(const FunctionDecl& declaration, TypeNames& names, Function& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&declaration);
  const auto* space =
      dyn_cast<clang::NamespaceDecl>(declaration.getDeclContext()->getRedeclContext());
  // A qualified name would find an overload in the namespace around it first.
  function.target = space && space->isAnonymousNamespace() ? names.own_name(declaration)
                                                           : names.qualified(declaration);
  if (const auto* arguments = declaration.getTemplateSpecializationArgs())
    function.target += (declaration.getIdentifier() ? "" : " ") + names.spell(arguments->asArray());
  std::string declarator = "*";
  if (method && method->isImplicitObjectMemberFunction()) {
    function.callee = Callee::member;
    declarator = names.qualified(*method->getParent()) + "::*";
  }
  const std::string pointer =
      names.spell_function(*declaration.getType()->castAs<clang::FunctionType>(), declarator);
  const bool is_overloaded = !declaration.getDeclContext()
                                  ->getRedeclContext()
                                  ->lookup(declaration.getDeclName())
                                  .isSingleResult();
  // The user's compiler may deduce another type than Clang did, so the cast is a last resort.
  const bool is_deduced = declaration.getDeclaredReturnType()->getContainedDeducedType() != nullptr;
  if (is_nameable(pointer) && declaration.getLangOpts().CPlusPlus && (is_overloaded || !is_deduced))
    function.pointer_type = pointer;
}

bool is_visible_from(const clang::DeclContext* scope, clang::DeclarationName name) {
  for (; scope; scope = scope->getParent())
    if (scope->isFileContext() && !scope->lookup(name).empty()) return true;
  return false;
}

std::optional<std::string> alias_of(const clang::NamedDecl& member, TypeNames& names) {
  const std::string name = member.getNameAsString();
  const auto* owner = dyn_cast<clang::TagDecl>(member.getDeclContext()->getRedeclContext());
  if (!owner || member.isImplicit()) return std::nullopt;
  const std::string full = names.qualified(*owner) + "::" + name;
  if (isa<clang::TypeDecl>(member)) return fmt::format("using {} = {};", name, full);
  const auto* variable = dyn_cast<clang::VarDecl>(&member);
  if (isa<clang::EnumConstantDecl>(member) ||
      (variable && variable->getType()->isScalarType() &&
       variable->isUsableInConstantExpressions(member.getASTContext())))
    return fmt::format("constexpr auto {} = {};", name, full);
  if (variable) return fmt::format("auto& {} = {};", name, full);
  const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(member.getAsFunction());
  if (!method || !method->isStatic()) return std::nullopt;
  return fmt::format(
      "constexpr auto {} = [](auto&&... all) -> decltype(auto) {{ return "
      "{}(static_cast<decltype(all)>(all)...); }};",
      name, full);
}

}  // namespace

std::optional<std::string> why_uncallable(const FunctionDecl& function, Reading& reading) {
  if (function.isMain()) return "the program's entry point; move its work into a function";
  if (function.isDeleted()) return "deleted";
  if (function.isConsteval()) return "consteval, so it cannot be called at run time";
  if (isa<clang::CXXDestructorDecl>(function)) return "a destructor";
  if (isa<clang::CXXDeductionGuideDecl>(function)) return "a deduction guide";
  if (function.getReturnType()->isUndeducedType())
    return "declared with 'auto', and this source does not define it";
  if (function.getParentFunctionOrMethod(/*LexicalParent=*/true) ||
      !is_nameable(reading.names.qualified(function)))
    return "local or part of a lambda, so a test cannot name it; move it to a namespace";
  return std::nullopt;
}

void read_callee(const FunctionDecl& declaration, Reading& reading, Function& function) {
  TypeNames& names = reading.names;
  read_names(declaration, names, function);
  function.signature = names.show(declaration.getType());
  function.symbol = symbol_of(declaration);
  const FunctionDecl* definition = declaration.getDefinition();
  function.defined_here =
      definition && !definition->isInlined() && !definition->isTemplateInstantiation() &&
      reading.context.getSourceManager().isInMainFile(definition->getLocation());

  clang::QualType result = declaration.getReturnType();
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&declaration)) {
    result = type_of(*constructor->getParent());
    function.callee = Callee::constructor;
    function.target = names.qualified(*constructor->getParent());
  } else if (!isa<clang::CXXMethodDecl>(declaration) && is_hidden_friend(declaration)) {
    function.callee = Callee::hidden_friend;
    function.target = names.own_name(declaration);
  } else {
    read_address(declaration, names, function);
  }
  function.result_type = result->isVoidType() ? "void" : names.spell(result);
  function.result_is_immovable = result->isRecordType() && !can_move(result, reading.sema);
}

void alias_members(const FunctionDecl& declaration, const Names& words, Reading& reading,
                   Function& function) {
  const clang::DeclContext* innermost = declaration.getFriendObjectKind()
                                            ? declaration.getLexicalDeclContext()
                                            : declaration.getDeclContext();
  if (!innermost->isRecord()) return;
  for (const std::string& word : words) {
    const clang::DeclarationName name(&reading.context.Idents.get(word));
    if (is_visible_from(innermost, name) ||
        llvm::any_of(function.aliases,
                     [&](llvm::StringRef alias) { return alias.contains(" " + word + " = "); }))
      continue;
    const clang::DeclContext* scope = innermost;
    while (scope->isRecord() && scope->lookup(name).empty()) scope = scope->getParent();
    if (!scope->isRecord()) continue;
    if (const auto alias = alias_of(*scope->lookup(name).front(), reading.names))
      function.aliases.push_back(*alias);
  }
}

}  // namespace metamorph::tool
