#include "reader/name_index.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "reader/type_names.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::isa;

bool can_modify_through(clang::QualType type) {
  if (standard_name(type) == "span") return !type_arguments(type).front().isConstQualified();
  return (type->isReferenceType() || type->isPointerType()) &&
         !type->getPointeeType().isConstQualified();
}

}  // namespace

NameIndex::NameIndex(const clang::ASTContext& context) : context_(context) {
  add_members(*context.getTranslationUnitDecl());
}

void NameIndex::add_members(const clang::DeclContext& scope) {
  for (clang::Decl* member : scope.noload_decls()) {
    if (const auto* befriended = dyn_cast<clang::FriendDecl>(member))
      member = befriended->getFriendDecl();
    if (!member || member->isImplicit() || member->isInvalidDecl() ||
        (context_.getLangOpts().CPlusPlus &&
         context_.getSourceManager().isInSystemHeader(member->getLocation())))
      continue;
    if (auto* named = dyn_cast<clang::NamedDecl>(member)) add(*named);
    if (const auto* pattern = dyn_cast<clang::ClassTemplateDecl>(member))
      add_members(*pattern->getTemplatedDecl());
    else if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::TagDecl>(member))
      add_members(*clang::cast<clang::DeclContext>(member));
  }
}

void NameIndex::add(clang::NamedDecl& declaration) {
  clang::FunctionDecl* function = declaration.getAsFunction();
  if (function) functions_.push_back(function);
  if (!declaration.getIdentifier() || isa<clang::FieldDecl>(declaration)) return;
  Entry& entry = entries_[declaration.getName()];
  entry.declarations.push_back(&declaration);
  if (!function) return;
  entry.is_function = true;
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(function))
    (method->isConst() || method->isStatic() ? entry.has_const_method : entry.has_other_method) =
        true;
  if (entry.modified_arguments.size() < function->getNumParams())
    entry.modified_arguments.resize(function->getNumParams());
  for (unsigned i = 0; i < function->getNumParams(); ++i)
    if (can_modify_through(function->getParamDecl(i)->getType()))
      entry.modified_arguments[i] = true;
}

llvm::ArrayRef<clang::NamedDecl*> NameIndex::find(llvm::StringRef name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return {};
  return found->second.declarations;
}

std::optional<bool> NameIndex::function_modifies(llvm::StringRef name, std::size_t argument) const {
  const auto found = entries_.find(name);
  if (found == entries_.end() || !found->second.is_function) return std::nullopt;
  const std::vector<bool>& modified = found->second.modified_arguments;
  return argument < modified.size() && modified[argument];
}

// A name with a const overload only gives access, like `begin` and `at`.
std::optional<bool> NameIndex::method_modifies(llvm::StringRef name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return std::nullopt;
  if (found->second.has_const_method) return false;
  return found->second.has_other_method ? std::optional(true) : std::nullopt;
}

}  // namespace metamorph::tool
