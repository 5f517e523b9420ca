#include "instrument/mutants_operators.h"

#include <optional>

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace metamorph::tool {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Form = Change::Form;

struct Swap {
  llvm::StringRef from;
  llvm::StringRef to;
};

constexpr Swap negations[] = {{"<", ">="}, {"<=", ">"},  {">", "<="},
                              {">=", "<"}, {"==", "!="}, {"!=", "=="}};
constexpr Swap boundaries[] = {{"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}};
/// Each keeps its operator's precedence.
constexpr Swap arithmetic[] = {
    {"+", "-"},   {"-", "+"},   {"*", "/"},   {"/", "*"},     {"%", "/"},    {"<<", ">>"},
    {">>", "<<"}, {"+=", "-="}, {"-=", "+="}, {"*=", "/="},   {"/=", "*="},  {"%=", "/="},
    {"|=", "&="}, {"&=", "|="}, {"^=", "|="}, {"<<=", ">>="}, {">>=", "<<="}};
constexpr Swap logic[] = {{"&&", "||"}, {"||", "&&"}, {"and", "or"}, {"or", "and"},
                          {"&", "|"},   {"|", "&"},   {"^", "|"}};
constexpr Swap steps[] = {{"++", "--"}, {"--", "++"}};
constexpr Swap truths[] = {{"true", "false"}, {"false", "true"}};
/// Both of a pair have the same overloads, in the same header.
constexpr Swap library_twins[] = {{"min", "max"},
                                  {"fmin", "fmax"},
                                  {"floor", "ceil"},
                                  {"tolower", "toupper"},
                                  {"all_of", "any_of"},
                                  {"min_element", "max_element"},
                                  {"lower_bound", "upper_bound"}};

std::optional<llvm::StringRef> swapped(llvm::ArrayRef<Swap> swaps, llvm::StringRef from) {
  for (const Swap& swap : swaps)
    if (swap.from == from) return swap.to;
  return std::nullopt;
}

bool is_operation(const clang::Stmt* code) {
  if (const auto* call = llvm::dyn_cast_or_null<clang::CXXOperatorCallExpr>(code))
    return call->isInfixBinaryOp();
  return llvm::isa_and_nonnull<clang::BinaryOperator, clang::AbstractConditionalOperator,
                               clang::CXXRewrittenBinaryOperator>(code);
}

/// An expression's text, cut around one of its tokens.
struct Parts {
  llvm::StringRef left;
  llvm::StringRef token;
  llvm::StringRef right;

  std::string with(llvm::StringRef other) const {
    // `a-+b` must not become `a++b`, nor `a**p` a comment.
    const bool fuses = !right.empty() && other.find_first_of("+-*/") == 0 &&
                       llvm::StringRef("+-*&").contains(right.front());
    return (left + other + (fuses ? " " : "") + right).str();
  }
};

class Mutator {
 public:
  Mutator(const Place& place, const clang::Expr& code, const clang::ASTContext& context)
      : place_(place), code_(code), context_(context), text_(place.span.text) {}

  std::vector<Replacement> run() {
    if (is_repeatable(text_) && !change_constant()) {
      change_comparison();
      change_binary_operator();
      change_unary_operator();
      change_library_call();
      if (found_.empty()) negate_condition();
      if (found_.empty()) offset_result();
      if (place_.role == Role::guard) add(Form::truth, context_.getLangOpts().Bool ? "false" : "0");
    }
    drop_statement();
    return std::move(found_);
  }

 private:
  void add(Form form, std::string text) { found_.push_back({form, std::move(text)}); }

  void add_swap(llvm::ArrayRef<Swap> swaps, const Parts& parts) {
    if (const auto other = swapped(swaps, parts.token)) add(Form::value, parts.with(*other));
  }

  /// Nothing if the token comes from a macro's body.
  std::optional<Parts> cut_at(clang::SourceLocation token) const {
    const clang::SourceManager& sources = context_.getSourceManager();
    const std::optional<FileSpan> span = span_of(token, context_);
    if (!span || !place_.span.contains(*span) ||
        sources.getCharacterData(token) != span->text.data())
      return std::nullopt;
    const Parts parts{text_.take_front(span->begin - place_.span.begin), span->text,
                      text_.drop_front(span->end - place_.span.begin)};
    return is_self_contained(parts.left) ? std::optional(parts) : std::nullopt;
  }

  /// For a replacement that binds less tightly than the original.
  std::string grouped(const std::string& text) const {
    const auto* binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(place_.parent);
    const bool bound = binary != nullptr
                           ? !binary->isAssignmentOp()
                           : llvm::isa_and_nonnull<clang::UnaryOperator, clang::CStyleCastExpr,
                                                   clang::CXXOperatorCallExpr>(place_.parent);
    return bound ? "(" + text + ")" : text;
  }

  static std::string as_operand(llvm::StringRef text, const clang::Expr& code) {
    return is_operation(code.IgnoreImplicit()) ? ("(" + text.trim() + ")").str()
                                               : text.trim().str();
  }

  /// Whether adding an `int` leaves the type as it is.
  bool is_wide_number() const {
    const clang::QualType type = code_.getType();
    return type->isRealType() && !type->isEnumeralType() && !context_.isPromotableIntegerType(type);
  }

  /// Literals, named constants and macros. False if the code is none of these.
  bool change_constant() {
    if (const auto other = swapped(truths, text_)) {
      add(Form::value, other->str());
      return true;
    }
    const bool is_macro = code_.getBeginLoc().isMacroID() && clang::isValidAsciiIdentifier(text_);
    if (!is_macro && !isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CharacterLiteral,
                          clang::DeclRefExpr>(code_))
      return false;
    const auto* reference = dyn_cast<clang::DeclRefExpr>(&code_);
    clang::Expr::EvalResult result;
    if (!place_.read || !code_.getType()->isRealType() || !code_.EvaluateAsRValue(result, context_))
      return false;
    if (code_.getType()->isEnumeralType() || code_.getType()->isBooleanType() ||
        (reference != nullptr && isa<clang::EnumConstantDecl>(reference->getDecl())))
      return true;
    if (result.Val.isFloat()) change_real(result.Val.getFloat());
    if (result.Val.isInt()) change_integer(result.Val.getInt());
    return true;
  }

  void change_real(const llvm::APFloat& value) {
    if (value.isFinite())
      add(Form::value, grouped(text_.str() + (value.isZero() ? " + 1" : " * 2")));
  }

  void change_integer(const llvm::APSInt& value) {
    if (text_.starts_with("'")) {
      const auto next = static_cast<char>(value.getExtValue() % 127 + 1);
      add(Form::value, llvm::isPrint(next) && next != '\'' && next != '\\'
                           ? std::string{'\'', next, '\''}
                           : "'\\x" + llvm::toHex(llvm::StringRef(&next, 1)) + "'");
      return;
    }
    if (!is_wide_number() && !place_.promoted) return;
    const auto* parent = llvm::dyn_cast_or_null<clang::BinaryOperator>(place_.parent);
    const bool divides = parent != nullptr && parent->getOpcodeStr().find_first_of("/%") == 0;
    if (value != llvm::APSInt::getMaxValue(value.getBitWidth(), value.isUnsigned()))
      add(Form::value, neighbour(value, true));
    if (value > (divides ? 1 : 0)) add(Form::value, neighbour(value, false));
  }

  std::string neighbour(llvm::APSInt value, bool above) const {
    if (!llvm::isDigit(text_.front())) return grouped(text_.str() + (above ? " + 1" : " - 1"));
    const bool is_hex = text_.starts_with_insensitive("0x");
    const bool is_decimal = text_.front() != '0' || value.isZero();
    llvm::StringRef suffix = text_.drop_front(text_.rtrim("uUlLzZ").size());
    // In decimal, a large octal or binary literal would turn signed.
    return llvm::toString(above ? ++value : --value, is_decimal && !is_hex ? 10 : 16, false, true,
                          false) +
           suffix.str();
  }

  void change_comparison() {
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&code_)) {
      const std::optional<Parts> parts = cut_at(binary->getOperatorLoc());
      if (!parts || !binary->isComparisonOp() || binary->getType()->isVectorType()) return;
      add_swap(boundaries, *parts);
      // A loop that never runs is too easy to notice. One that stops a step early is not.
      if (place_.role == Role::loop_condition && binary->isRelationalOp() &&
          binary->getLHS()->getType()->isIntegerType() &&
          !binary->getLHS()->getType()->isEnumeralType())
        return stop_early(*binary, *parts);
      add_swap(negations, *parts);
    }
  }

  void stop_early(const clang::BinaryOperator& comparison, const Parts& parts) {
    if (parts.token == "<")
      add(Form::value, as_operand(parts.left, *comparison.getLHS()) + " + 1 <" + parts.right.str());
    if (parts.token == ">")
      add(Form::value,
          parts.left.str() + "> " + as_operand(parts.right, *comparison.getRHS()) + " + 1");
  }

  void change_binary_operator() {
    const auto* binary = dyn_cast<clang::BinaryOperator>(&code_);
    const std::optional<Parts> parts = binary ? cut_at(binary->getOperatorLoc()) : std::nullopt;
    if (!parts) return;
    const clang::QualType left = binary->getLHS()->getType();
    const clang::QualType right = binary->getRHS()->getType();
    const bool numbers = left->isArithmeticType() && right->isArithmeticType();
    if (numbers || (left->isPointerType() && right->isIntegerType())) add_swap(arithmetic, *parts);
    const auto other = swapped(logic, parts->token);
    if (!other || !(numbers || binary->isLogicalOp())) return;
    add(Form::value, grouped(beside(*binary, parts->left, *binary->getLHS()) + " " + other->str() +
                             " " + beside(*binary, parts->right, *binary->getRHS())));
  }

  /// An operand of `&&` or `&` needs parentheses only beside another operator of its family.
  static std::string beside(const clang::BinaryOperator& parent, llvm::StringRef text,
                            const clang::Expr& operand) {
    const auto* inner = dyn_cast<clang::BinaryOperator>(operand.IgnoreImplicit());
    const bool is_plain = inner != nullptr && parent.isLogicalOp() && inner->isComparisonOp();
    return is_plain ? text.trim().str() : as_operand(text, operand);
  }

  void change_unary_operator() {
    const auto* unary = dyn_cast<clang::UnaryOperator>(&code_);
    const std::optional<Parts> parts = unary ? cut_at(unary->getOperatorLoc()) : std::nullopt;
    if (!parts || !unary->getType()->isScalarType()) return;
    add_swap(steps, *parts);
    if (unary->getOpcode() == clang::UO_LNot) add(Form::truth, parts->right.trim().str());
    if (unary->getOpcode() == clang::UO_Minus || unary->getOpcode() == clang::UO_Not)
      if (unary->getSubExpr()->IgnoreImplicit()->getType()->isArithmeticType())
        add(Form::value, parts->right.trim().str());
  }

  void change_library_call() {
    const auto* call = dyn_cast<clang::CallExpr>(&code_);
    const auto* name =
        call ? dyn_cast<clang::DeclRefExpr>(call->getCallee()->IgnoreImplicit()) : nullptr;
    const clang::FunctionDecl* callee = name ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || !context_.getSourceManager().isInSystemHeader(callee->getLocation()))
      return;
    // After `using std::min;` there may be no `max` in sight.
    if (!callee->isExternC() && !(callee->isInStdNamespace() && name->hasQualifier())) return;
    const std::optional<Parts> parts = cut_at(name->getLocation());
    if (!parts) return;
    for (const Swap& twins : library_twins) add_swap({twins, {twins.to, twins.from}}, *parts);
    if (llvm::is_contained<llvm::StringRef>({"abs", "fabs", "labs", "llabs"}, parts->token) &&
        call->getNumArgs() == 1 &&
        context_.hasSameUnqualifiedType(call->getArg(0)->IgnoreImplicit()->getType(),
                                        call->getType()))
      add(Form::value, parts->right.trim().str());
  }

  /// Calls, flags and overloaded comparisons.
  void negate_condition() {
    const bool is_tested = place_.role == Role::condition || place_.role == Role::guard ||
                           place_.role == Role::loop_condition;
    const bool is_answer =
        place_.role == Role::returned && place_.read && code_.getType()->isBooleanType();
    if (is_tested || is_answer) add(Form::truth, "!" + as_operand(text_, code_));
  }

  void offset_result() {
    const auto* call = dyn_cast<clang::CallExpr>(&code_);
    if (call != nullptr && llvm::isa_and_nonnull<clang::CXXConversionDecl>(call->getCalleeDecl()))
      return;
    if (place_.role == Role::returned && place_.read && is_wide_number() &&
        !isa<clang::InitListExpr>(code_))
      add(Form::value, as_operand(text_, code_) + " + 1");
  }

  void drop_statement() {
    const auto* binary = dyn_cast<clang::BinaryOperator>(&code_);
    const auto* unary = dyn_cast<clang::UnaryOperator>(&code_);
    const bool has_effect = isa<clang::CallExpr>(code_) ||
                            (binary != nullptr && binary->isAssignmentOp()) ||
                            (unary != nullptr && unary->isIncrementDecrementOp());
    if (place_.role == Role::statement && has_effect && is_self_contained(text_))
      add(Form::dropped_expression, "");
  }

  const Place& place_;
  const clang::Expr& code_;
  const clang::ASTContext& context_;
  llvm::StringRef text_;
  std::vector<Replacement> found_;
};

}  // namespace

std::vector<Replacement> replacements_at(const Place& place, const clang::ASTContext& context) {
  if (const auto* expression = dyn_cast<clang::Expr>(place.code))
    return Mutator(place, *expression, context).run();
  return {{Form::dropped_jump, ""}};
}

}  // namespace metamorph::tool
