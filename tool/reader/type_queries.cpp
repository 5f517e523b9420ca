#include "reader/type_queries.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "reader/diagnostics.h"

namespace metamorph::tool {
namespace {

using clang::QualType;

clang::SourceLocation somewhere(const clang::Sema& sema) {
  const clang::SourceManager& sources = sema.getSourceManager();
  return sources.getLocForStartOfFile(sources.getMainFileID());
}

bool is_usable(const clang::CXXMethodDecl* member) {
  return member && !member->isDeleted() && member->getAccess() == clang::AS_public;
}

template <class Lookup>
bool has_special_member(QualType type, clang::Sema& sema, Lookup lookup) {
  if (!is_complete(type, sema)) return false;
  clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const Silence silence(sema.getDiagnostics());
  return !record || is_usable(lookup(record));
}

// The operator's operands, the object of a member included.
std::vector<QualType> operands_of(const clang::FunctionDecl& function) {
  std::vector<QualType> operands;
  if (const auto* method = clang::dyn_cast<clang::CXXMethodDecl>(&function))
    operands.push_back(type_of(*method->getParent()));
  for (const clang::ParmVarDecl* parameter : function.parameters())
    operands.push_back(parameter->getType().getNonReferenceType());
  return operands;
}

}  // namespace

bool is_complete(QualType type, clang::Sema& sema) {
  const Silence silence(sema.getDiagnostics());
  if (!sema.isCompleteType(somewhere(sema), type)) return false;
  const clang::TagDecl* tag = type->getAsTagDecl();
  return !tag || !tag->isInvalidDecl();
}

bool can_copy(QualType type, clang::Sema& sema) {
  return has_special_member(type, sema, [&](clang::CXXRecordDecl* record) {
    return record->isAbstract() ? nullptr
                                : sema.LookupCopyingConstructor(record, clang::Qualifiers::Const);
  });
}

bool can_move(QualType type, clang::Sema& sema) {
  return has_special_member(type, sema, [&](clang::CXXRecordDecl* record) {
    return record->isAbstract() ? nullptr : sema.LookupMovingConstructor(record, 0);
  });
}

bool can_destroy(QualType type, clang::Sema& sema) {
  return has_special_member(
      type, sema, [&](clang::CXXRecordDecl* record) { return sema.LookupDestructor(record); });
}

std::vector<const clang::CXXConstructorDecl*> public_constructors(QualType type,
                                                                  clang::Sema& sema) {
  std::vector<const clang::CXXConstructorDecl*> constructors;
  if (!is_complete(type, sema) || !type->getAsCXXRecordDecl()) return constructors;
  const Silence silence(sema.getDiagnostics());
  for (const clang::NamedDecl* found : sema.LookupConstructors(type->getAsCXXRecordDecl())) {
    const auto* constructor =
        clang::dyn_cast<clang::CXXConstructorDecl>(found->getUnderlyingDecl());
    if (!is_usable(constructor) || constructor->isInheritingConstructor()) continue;
    clang::ConstraintSatisfaction satisfaction;
    if (constructor->getTrailingRequiresClause() &&
        (sema.CheckFunctionConstraints(constructor, satisfaction) || !satisfaction.IsSatisfied))
      continue;
    // Default, copy and move constructors are not inherited.
    if (constructor == found ||
        !(constructor->param_empty() || constructor->isCopyOrMoveConstructor()))
      constructors.push_back(constructor);
  }
  return constructors;
}

bool has_member(QualType type, llvm::StringRef name, clang::Sema& sema) {
  if (!type->getAsCXXRecordDecl() || !is_complete(type, sema)) return false;
  clang::LookupResult result(sema, &sema.Context.Idents.get(name), somewhere(sema),
                             clang::Sema::LookupOrdinaryName);
  result.suppressDiagnostics();
  return sema.LookupQualifiedName(result, type->getAsCXXRecordDecl());
}

bool is_iterator(QualType type, clang::Sema& sema) {
  return has_member(type, "iterator_category", sema) || has_member(type, "iterator_concept", sema);
}

Equality equality_of(QualType type, clang::Sema& sema) {
  if (!type->getAsCXXRecordDecl() || !is_complete(type, sema)) return Equality::none;
  const Silence silence(sema.getDiagnostics());
  const clang::EnterExpressionEvaluationContext unevaluated(
      sema, clang::Sema::ExpressionEvaluationContext::Unevaluated);
  const clang::Sema::SFINAETrap trap(sema);
  auto* operand = new (sema.Context)
      clang::OpaqueValueExpr(somewhere(sema), type.withConst(), clang::VK_LValue);
  const clang::ExprResult result =
      sema.BuildBinOp(nullptr, somewhere(sema), clang::BO_EQ, operand, operand);
  if (!result.isUsable() || trap.hasErrorOccurred() || result.get()->containsErrors())
    return Equality::none;

  const clang::Expr* expression = result.get()->IgnoreImplicit();
  if (const auto* rewritten = clang::dyn_cast<clang::CXXRewrittenBinaryOperator>(expression))
    expression = rewritten->getSemanticForm()->IgnoreImplicit();
  const auto* call = clang::dyn_cast<clang::CallExpr>(expression);
  if (!call || !call->getDirectCallee()) return Equality::converted;
  Equality equality = Equality::converted;
  for (const QualType other : operands_of(*call->getDirectCallee())) {
    if (sema.Context.hasSameUnqualifiedType(other, type)) return Equality::own;
    if (sema.IsDerivedFrom(somewhere(sema), type, other)) equality = Equality::inherited;
  }
  return equality;
}

bool is_text_unit(QualType type) {
  return type->isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
         type->isSpecificBuiltinType(clang::BuiltinType::Char_U) ||
         (type->isAnyCharacterType() && !type->isCharType());
}

bool is_count(QualType type) {
  return type->isIntegerType() && !type->isEnumeralType() && !type->isBooleanType() &&
         !is_text_unit(type);
}

bool is_size_type(QualType type) {
  for (const auto* alias = type->getAs<clang::TypedefType>(); alias;
       alias = alias->desugar()->getAs<clang::TypedefType>())
    if (llvm::is_contained({"size_t", "ssize_t", "size_type"}, alias->getDecl()->getName()))
      return true;
  return false;
}

}  // namespace metamorph::tool
