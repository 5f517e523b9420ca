#include "reader/constants_tree.h"

#include <algorithm>

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace metamorph::tool {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// Clang's evaluator recurses, so a deeper expression is folded in parts.
constexpr unsigned max_fold_height = 32;
constexpr unsigned not_constant = max_fold_height + 1;
constexpr std::size_t max_short_body = 100;

/// Whether the code is `__FILE__`, `__LINE__`, `__func__` or one of their relatives.
bool is_source_position(const clang::Stmt& code, const clang::SourceManager& sources) {
  if (isa<clang::PredefinedExpr, clang::SourceLocExpr>(code)) return true;
  if (!isa<clang::StringLiteral, clang::IntegerLiteral>(code)) return false;
  clang::SourceLocation place = code.getBeginLoc();
  while (sources.isMacroArgExpansion(place)) place = sources.getImmediateSpellingLoc(place);
  if (!place.isMacroID()) return false;
  place = sources.getSpellingLoc(sources.getImmediateExpansionRange(place).getBegin());
  const auto [file, offset] = sources.getDecomposedLoc(place);
  const llvm::StringRef macro = sources.getBufferDataOrNone(file).value_or("").substr(offset);
  return macro.starts_with("__FILE_") || macro.starts_with("__LINE__");
}

/// As in `assert(ready && "call open() first")` and `assert(!"unreachable")`.
bool is_remark(const clang::Stmt& code, const clang::Stmt& parent) {
  const auto* expression = dyn_cast<clang::Expr>(&code);
  const auto* unary = dyn_cast<clang::UnaryOperator>(&parent);
  const auto* binary = dyn_cast<clang::BinaryOperator>(&parent);
  return ((unary != nullptr && unary->getOpcode() == clang::UO_LNot) ||
          (binary != nullptr && binary->isLogicalOp())) &&
         expression != nullptr && isa<clang::StringLiteral>(expression->IgnoreParenImpCasts());
}

bool holds_message(const clang::Stmt& code, const clang::SourceManager& sources) {
  if (isa<clang::CXXThrowExpr>(code)) return true;
  const auto* call = dyn_cast<clang::CallExpr>(&code);
  if (call == nullptr) return false;
  const clang::FunctionDecl* callee = call->getDirectCallee();
  return (callee != nullptr && callee->isNoReturn()) ||
         llvm::any_of(call->arguments(), [&](const clang::Expr* argument) {
           return argument != nullptr && is_source_position(*argument->IgnoreImpCasts(), sources);
         });
}

bool names_constant(const clang::ValueDecl& decl, ConstantScanner& scanner) {
  if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl))
    return scanner.is_cheap_to_fold(*function);
  const auto* variable = dyn_cast<clang::VarDecl>(&decl);
  if (variable == nullptr) return isa<clang::EnumConstantDecl>(decl);
  const clang::QualType type = variable->getType();
  if (variable->isInvalidDecl() || isa<clang::ParmVarDecl>(variable) || !type.isConstQualified() ||
      !(type->isArithmeticType() || type->isEnumeralType()))
    return false;
  // Only a value that the compiler has worked out already: an initialiser may be costly.
  const clang::VarDecl* initialised = variable->getInitializingDeclaration();
  return initialised != nullptr && initialised->getEvaluatedValue() != nullptr;
}

/// Whether the code is constant if its operands are.
bool may_fold(const clang::Stmt& code, ConstantScanner& scanner) {
  const auto* expression = dyn_cast<clang::Expr>(&code);
  if (expression == nullptr || expression->getType().isNull() || expression->isValueDependent() ||
      expression->isTypeDependent() || expression->containsErrors())
    return false;
  if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&code))
    return names_constant(*reference->getDecl(), scanner);
  return isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CharacterLiteral,
             clang::CXXBoolLiteralExpr, clang::UnaryExprOrTypeTraitExpr, clang::ParenExpr,
             clang::CastExpr, clang::UnaryOperator, clang::BinaryOperator,
             clang::ConditionalOperator, clang::CallExpr, clang::ConstantExpr,
             clang::SubstNonTypeTemplateParmExpr>(code) ||
         (isa<clang::InitListExpr>(code) && expression->getType()->isScalarType());
}

/// The operands of `sizeof` never run, and a case label has its value already.
bool is_leaf(const clang::Stmt& code) {
  if (const auto* constant = dyn_cast<clang::ConstantExpr>(&code))
    return constant->getResultAPValueKind() == clang::APValue::Int;
  return isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr>(code);
}

llvm::SmallVector<const clang::Stmt*> operands_of(const clang::Stmt& code,
                                                  const clang::SourceManager& sources) {
  if (is_leaf(code)) return {};
  if (const auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(&code))
    if (!sources.isInSystemHeader(argument->getParam()->getLocation()))
      return {argument->getExpr()};
  if (const auto* field = dyn_cast<clang::CXXDefaultInitExpr>(&code)) return {field->getExpr()};
  return llvm::SmallVector<const clang::Stmt*>(code.children());
}

}  // namespace

FoldedTree::FoldedTree(ConstantScanner& scanner, llvm::ArrayRef<const clang::Stmt*> roots) {
  flatten(scanner.context(), roots);
  fold(scanner);
}

void FoldedTree::flatten(const clang::ASTContext& context,
                         llvm::ArrayRef<const clang::Stmt*> roots) {
  const clang::SourceManager& sources = context.getSourceManager();
  std::vector<Node> pending;
  for (const clang::Stmt* root : roots) {
    pending.push_back({root, nodes_.size()});
    while (!pending.empty()) {
      const std::size_t index = nodes_.size();
      Node& node = nodes_.emplace_back(pending.back());
      pending.pop_back();
      node.in_message = node.in_message || holds_message(*node.code, sources);
      const auto operands = operands_of(*node.code, sources);
      for (const clang::Stmt* child : llvm::reverse(operands))
        if (child != nullptr && !is_remark(*child, *node.code) &&
            !is_source_position(*child, sources))
          pending.push_back({child, index, nullptr, false, node.in_message});
        else if (llvm::isa_and_nonnull<clang::Expr>(child))
          node.incomplete = true;
    }
  }
}

void FoldedTree::fold(ConstantScanner& scanner) {
  std::vector<unsigned> heights(nodes_.size(), 1);
  for (std::size_t i = nodes_.size(); i-- > 0;) {
    const Node& node = nodes_[i];
    if (heights[i] < not_constant && (node.incomplete || !may_fold(*node.code, scanner)))
      heights[i] = not_constant;
    if (node.parent != i) heights[node.parent] = std::max(heights[node.parent], heights[i] + 1);
  }
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    Node& node = nodes_[i];
    node.folded = nodes_[node.parent].folded;
    if (node.folded || heights[i] >= not_constant) continue;
    const auto& expression = *llvm::cast<clang::Expr>(node.code);
    const clang::QualType type = expression.getType();
    // The operands of a constant condition say more than its truth.
    if (type->isBooleanType() || !(type->isRealType() || type->isEnumeralType())) continue;
    clang::Expr::EvalResult result;
    if (!expression.EvaluateAsRValue(result, scanner.context()) ||
        !(result.Val.isInt() || result.Val.isFloat()))
      continue;
    node.folded = true;
    node.value = by_code_[node.code] = &values_.emplace_back(std::move(result.Val));
  }
}

bool is_short_and_straight(const clang::Stmt& body) {
  std::vector<const clang::Stmt*> parts{&body};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts.size() > max_short_body ||
        isa<clang::CallExpr, clang::CXXConstructExpr, clang::ForStmt, clang::CXXForRangeStmt,
            clang::WhileStmt, clang::DoStmt, clang::RecoveryExpr>(parts[i]))
      return false;
    for (const clang::Stmt* child : parts[i]->children())
      if (child != nullptr) parts.push_back(child);
  }
  return true;
}

}  // namespace metamorph::tool
