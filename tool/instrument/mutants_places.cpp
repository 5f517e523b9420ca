#include "instrument/mutants_places.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace metamorph::tool {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::isa;

/// A longer list is a table, whose entries would swamp the other mutants.
constexpr unsigned max_list_length = 8;
/// Keeps the time linear, as finding where an expression begins takes a step for each level.
constexpr unsigned max_depth = 400;

/// Code that does not run as written, or whose form the language prescribes.
bool is_off_limits(const clang::Stmt& code) {
  return isa<clang::AsmStmt, clang::AtomicExpr, clang::BlockExpr, clang::CapturedStmt,
             clang::ChooseExpr, clang::ConstantExpr, clang::CoroutineBodyStmt,
             clang::CXXNoexceptExpr, clang::CXXThrowExpr, clang::CXXTypeidExpr,
             clang::GenericSelectionExpr, clang::OffsetOfExpr, clang::PseudoObjectExpr,
             clang::RecoveryExpr, clang::RequiresExpr, clang::StmtExpr,
             clang::SubstNonTypeTemplateParmExpr, clang::UnaryExprOrTypeTraitExpr,
             clang::UserDefinedLiteral>(code);
}

/// Whether no relation could see the call's effect.
bool is_unobservable(const clang::CallExpr& call) {
  const clang::Expr* stream = &call;
  while (const auto* shift = dyn_cast<clang::CXXOperatorCallExpr>(stream)) {
    if (shift->getOperator() != clang::OO_LessLess) break;
    stream = shift->getArg(0)->IgnoreImplicit();
  }
  const auto* variable = dyn_cast<clang::DeclRefExpr>(stream);
  const clang::NamedDecl* named =
      variable != nullptr ? variable->getDecl() : call.getDirectCallee();
  if (named == nullptr || named->getIdentifier() == nullptr ||
      !named->getASTContext().getSourceManager().isInSystemHeader(named->getLocation()))
    return false;
  return llvm::is_contained<llvm::StringRef>(
      {"cerr", "clog", "cout", "free", "perror", "printf", "puts", "reserve", "shrink_to_fit"},
      named->getName());
}

bool leaves_function(const clang::Stmt* code) {
  if (const auto* block = dyn_cast<clang::CompoundStmt>(code)) code = block->body_back();
  if (const auto* expression = dyn_cast_or_null<clang::Expr>(code))
    return isa<clang::CXXThrowExpr>(expression->IgnoreImplicit());
  return llvm::isa_and_nonnull<clang::ReturnStmt>(code);
}

/// Whether the code shows its macro to be an assertion, or to turn an argument into a string.
bool needs_original_text(const clang::Stmt& code, const clang::SourceManager& sources) {
  if (const auto* call = dyn_cast<clang::CallExpr>(&code))
    return call->getDirectCallee() != nullptr && call->getDirectCallee()->isNoReturn();
  const auto* text = dyn_cast<clang::StringLiteral>(&code);
  return text != nullptr &&
         std::any_of(text->tokloc_begin(), text->tokloc_end(), [&](clang::SourceLocation token) {
           return sources.isWrittenInScratchSpace(sources.getSpellingLoc(token));
         });
}

std::vector<FileSpan> untouchable_macros(const clang::FunctionDecl& function) {
  const clang::ASTContext& context = function.getASTContext();
  const clang::SourceManager& sources = context.getSourceManager();
  std::vector<FileSpan> macros;
  std::vector<const clang::Stmt*> pending{function.getBody()};
  while (!pending.empty()) {
    const clang::Stmt* code = pending.back();
    pending.pop_back();
    if (code == nullptr) continue;
    llvm::append_range(pending, code->children());
    if (!needs_original_text(*code, sources) || !code->getBeginLoc().isMacroID()) continue;
    if (auto macro = span_of(sources.getExpansionRange(code->getBeginLoc()).getAsRange(), context))
      macros.push_back(*macro);
  }
  return macros;
}

class Walk {
 public:
  explicit Walk(const clang::FunctionDecl& function) : context_(function.getASTContext()) {
    enter(function);
  }

  std::vector<Place> run() {
    while (!pending_.empty()) {
      current_ = pending_.back();
      pending_.pop_back();
      if (current_.depth > max_depth) continue;
      unwrap(current_.place);
      visit(*current_.place.code);
    }
    return std::move(places_);
  }

 private:
  struct Pending {
    Place place;
    unsigned depth = 0;
  };

  void push(const clang::Stmt* code, Role role = Role::operand) {
    if (code != nullptr)
      pending_.push_back({{code, role, current_.place.code}, current_.depth + 1});
  }

  void enter(const clang::FunctionDecl& function) {
    if (function.isConsteval() || function.isDefaulted() || function.isDependentContext() ||
        function.isInvalidDecl() || !function.doesThisDeclarationHaveABody())
      return;
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function))
      for (const clang::CXXCtorInitializer* initializer : constructor->inits())
        if (initializer->isWritten()) push(initializer->getInit());
    push(function.getBody(), Role::statement);
  }

  /// Steps through what the programmer did not write.
  void unwrap(Place& place) const {
    while (const auto* expression = dyn_cast<clang::Expr>(place.code)) {
      if (const auto* cast = dyn_cast<clang::CastExpr>(expression))
        if (cast->getCastKind() == clang::CK_NullToPointer ||
            cast->getCastKind() == clang::CK_NullToMemberPointer) {
          // This 0 is no number. It stays a place, to veto other instantiations' changes.
          place = {cast->getSubExpr()->IgnoreParenCasts()};
          return;
        }
      place.read = place.read || expression->isPRValue();
      if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(expression)) {
        const clang::QualType type = cast->getType();
        place.read = cast->isPRValue();
        place.promoted =
            place.promoted || (type->isArithmeticType() && !context_.isPromotableIntegerType(type));
      } else if (isa<clang::ParenExpr>(expression)) {
        // A macro such as `(64)` can only be changed as a whole.
        if (expression->getBeginLoc().isMacroID() && is_constant(*expression)) return;
        place.parent = nullptr;
      } else if (!isa<clang::ExprWithCleanups, clang::MaterializeTemporaryExpr,
                      clang::CXXBindTemporaryExpr>(expression)) {
        return;
      }
      place.code = *expression->child_begin();
    }
  }

  bool is_constant(const clang::Expr& code) const {
    return !code.isValueDependent() && !code.containsErrors() && code.isEvaluatable(context_);
  }

  void visit(const clang::Stmt& code) {
    if (is_off_limits(code)) return;
    if (const auto* call = dyn_cast<clang::CallExpr>(&code)) {
      const clang::FunctionDecl* callee = call->getDirectCallee();
      if (callee != nullptr && (callee->isNoReturn() || callee->isConsteval())) return;
      if (current_.place.role == Role::statement && is_unobservable(*call)) return;
    }
    if (const auto* expression = dyn_cast<clang::Expr>(&code)) {
      if (expression->isInstantiationDependent() && !isa<clang::LambdaExpr>(code)) return;
      keep();
      push_operands(*expression);
    } else if (isa<clang::BreakStmt, clang::ContinueStmt>(code)) {
      keep();
    } else if (!push_control_flow(code)) {
      push_statements(code);
    }
  }

  void keep() {
    const std::optional<FileSpan> span = span_of(current_.place.code->getSourceRange(), context_);
    if (!span) return;
    places_.push_back(current_.place);
    places_.back().span = *span;
  }

  /// The condition of `if (auto x = f())` is not written anywhere, and what `if (false)` guards
  /// may not link.
  template <class Control>
  void push_condition(const Control& control, Role role) {
    if (control.getConditionVariable() != nullptr)
      push(control.getConditionVariableDeclStmt());
    else if (control.getCond() != nullptr && !is_constant(*control.getCond()))
      push(control.getCond(), role);
  }

  bool push_control_flow(const clang::Stmt& code) {
    if (const auto* branch = dyn_cast<clang::IfStmt>(&code)) {
      const bool guards = branch->getElse() == nullptr && leaves_function(branch->getThen());
      push_condition(*branch, guards ? Role::guard : Role::condition);
      push(branch->getInit(), Role::statement);
      push(branch->getThen(), Role::statement);
      push(branch->getElse(), Role::statement);
    } else if (const auto* counted = dyn_cast<clang::ForStmt>(&code)) {
      push(counted->getInit(), Role::statement);
      push_condition(*counted, Role::loop_condition);
      push(counted->getInc());
      push(counted->getBody(), Role::statement);
    } else if (const auto* loop = dyn_cast<clang::WhileStmt>(&code)) {
      push_condition(*loop, Role::loop_condition);
      push(loop->getBody(), Role::statement);
    } else if (const auto* repeat = dyn_cast<clang::DoStmt>(&code)) {
      if (!is_constant(*repeat->getCond())) push(repeat->getCond(), Role::loop_condition);
      push(repeat->getBody(), Role::statement);
    } else if (const auto* each = dyn_cast<clang::CXXForRangeStmt>(&code)) {
      push(each->getInit(), Role::statement);
      push(each->getRangeInit());
      push(each->getBody(), Role::statement);
    } else if (const auto* choice = dyn_cast<clang::SwitchStmt>(&code)) {
      push(choice->getInit(), Role::statement);
      push_condition(*choice, Role::operand);
      push_cases(choice->getBody());
    } else {
      return false;
    }
    return true;
  }

  /// Dropping the last `break` of a switch changes nothing.
  void push_cases(const clang::Stmt* body) {
    const auto* block = dyn_cast_or_null<clang::CompoundStmt>(body);
    if (block == nullptr) return;
    for (const clang::Stmt* statement : block->body()) {
      while (const auto* label = dyn_cast<clang::SwitchCase>(statement))
        statement = label->getSubStmt();
      if (!isa<clang::BreakStmt>(statement) ||
          statement->getEndLoc() != block->body_back()->getEndLoc())
        push(statement, Role::statement);
    }
  }

  void push_statements(const clang::Stmt& code) {
    if (const auto* exit = dyn_cast<clang::ReturnStmt>(&code)) {
      push(exit->getRetValue(), Role::returned);
    } else if (const auto* label = dyn_cast<clang::SwitchCase>(&code)) {
      push(label->getSubStmt(), Role::statement);
    } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(&code)) {
      for (const clang::Decl* decl : declarations->decls()) push_declaration(*decl);
    } else if (isa<clang::CompoundStmt, clang::LabelStmt, clang::AttributedStmt, clang::CXXTryStmt,
                   clang::CXXCatchStmt>(code)) {
      for (const clang::Stmt* child : code.children()) push(child, Role::statement);
    }
  }

  void push_declaration(const clang::Decl& decl) {
    if (const auto* record = dyn_cast<clang::CXXRecordDecl>(&decl))
      for (const clang::CXXMethodDecl* method : record->methods()) enter(*method);
    const auto* variable = dyn_cast<clang::VarDecl>(&decl);
    if (variable == nullptr || !variable->hasInit() || !variable->hasLocalStorage() ||
        variable->isConstexpr())
      return;
    // The compiler works out a constant's value, so it is mutated where it is used.
    if (!variable->getType().isConstQualified() || !variable->getType()->isScalarType() ||
        !is_constant(*variable->getInit()))
      push(variable->getInit());
  }

  void push_operands(const clang::Expr& code) {
    const auto* binary = dyn_cast<clang::BinaryOperator>(&code);
    const auto* construction = dyn_cast<clang::CXXConstructExpr>(&code);
    const auto* call = dyn_cast<clang::CallExpr>(&code);
    if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&code)) {
      enter(*lambda->getCallOperator());
      if (const clang::FunctionTemplateDecl* generic = lambda->getDependentCallOperator())
        for (const clang::FunctionDecl* instance : generic->specializations()) enter(*instance);
    } else if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&code)) {
      push(choice->getCond(), Role::condition);
      push(choice->getTrueExpr());
      push(choice->getFalseExpr());
    } else if (const auto* rewritten = dyn_cast<clang::CXXRewrittenBinaryOperator>(&code)) {
      push(rewritten->getDecomposedForm().LHS);
      push(rewritten->getDecomposedForm().RHS);
    } else if (binary != nullptr && binary->isLogicalOp()) {
      for (const clang::Stmt* child : code.children()) push(child, Role::condition);
    } else if (isa<clang::InitListExpr>(code) ||
               (construction != nullptr && construction->isListInitialization())) {
      push_list(code);
    } else if (call != nullptr && takes_immediates(*call)) {
      for (const clang::Expr* argument : call->arguments())
        if (!is_constant(*argument)) push(argument);
    } else if (construction == nullptr || !construction->getConstructor()->isConsteval()) {
      for (const clang::Stmt* child : code.children()) push(child);
    }
  }

  static bool takes_immediates(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    return callee != nullptr && callee->getIdentifier() != nullptr &&
           callee->getName().starts_with("_");
  }

  /// In braces, only a constant may be narrowed.
  void push_list(const clang::Expr& list) {
    const bool is_table = std::distance(list.child_begin(), list.child_end()) > max_list_length;
    for (const clang::Stmt* child : list.children()) {
      const auto* element = dyn_cast_or_null<clang::Expr>(child);
      if (element == nullptr) continue;
      const bool converted = !context_.hasSameUnqualifiedType(element->getType(),
                                                              element->IgnoreImplicit()->getType());
      if (!((converted || is_table) && is_constant(*element->IgnoreImplicit()))) push(element);
    }
  }

  const clang::ASTContext& context_;
  Pending current_;
  std::vector<Pending> pending_;
  std::vector<Place> places_;
};

}  // namespace

std::vector<Place> places_in(const clang::FunctionDecl& function) {
  std::vector<Place> places = Walk(function).run();
  const std::vector<FileSpan> macros = untouchable_macros(function);
  llvm::erase_if(places, [&](const Place& place) {
    return llvm::any_of(macros, [&](const FileSpan& macro) { return macro.contains(place.span); });
  });
  return places;
}

}  // namespace metamorph::tool
