// Spells types and names so that any compiler reads them the same, from any namespace.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "clang/AST/Decl.h"
#include "clang/AST/PrettyPrinter.h"
#include "clang/AST/TemplateBase.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/SetVector.h"

namespace metamorph::tool {

/// Whether the declaration belongs to the standard library.
bool is_standard(const clang::Decl& declaration);

/// `vector` for a std::vector; empty for a type that is not the standard library's.
llvm::StringRef standard_name(clang::QualType type);

/// The arguments of a class template's specialisation, with packs flattened.
std::vector<clang::TemplateArgument> template_arguments(clang::QualType type);
std::vector<clang::QualType> type_arguments(clang::QualType type);

clang::QualType type_of(const clang::TypeDecl& declaration);

/// A lambda's type, a local class and the like have no name that a companion could use.
bool is_nameable(llvm::StringRef spelling);

class TypeNames {
 public:
  /// Gives the namespace in which a C declaration is declared again, or nothing.
  using ScopeOfRedeclared = std::function<std::string(const clang::Decl&)>;

  TypeNames(const clang::ASTContext& context, ScopeOfRedeclared scope_of_redeclared);

  /// A spelling that a name may follow, also for arrays and function pointers.
  std::string spell(clang::QualType type);
  std::string spell(const clang::TemplateArgument& argument);
  /// `<int, 3>`
  std::string spell(llvm::ArrayRef<clang::TemplateArgument> arguments);
  /// `R (declarator)(Parameters) const`
  std::string spell_function(const clang::FunctionType& type, const std::string& declarator);

  /// `::shop::pack`
  std::string qualified(const clang::NamedDecl& declaration);
  /// `pack`, or `new_` for a C name that C++ reserves.
  std::string own_name(const clang::NamedDecl& declaration);

  /// As the user would write it, for messages.
  std::string show(clang::QualType type) const;

  /// The C structs and enums that have been named so far, and so must be declared again.
  const llvm::SetVector<const clang::TagDecl*>& redeclared() const { return redeclared_; }

 private:
  std::string spell_unqualified(const clang::Type& type);
  std::string spell_tag(const clang::TagDecl& tag);
  std::string scope_of(const clang::Decl& declaration);
  std::string through_field(const clang::TagDecl& unnamed);

  const clang::ASTContext& context_;
  ScopeOfRedeclared scope_of_redeclared_;
  clang::PrintingPolicy policy_;
  llvm::SetVector<const clang::TagDecl*> redeclared_;
};

}  // namespace metamorph::tool
