#include "reader/constants_scan.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "reader/constants_tree.h"

namespace metamorph::tool {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::isa;

/// A longer string is a message or a document, and no input is compared with it.
constexpr unsigned max_text_length = 256;

std::optional<std::int64_t> bit_pattern(const llvm::APSInt& value) {
  if (value.isSigned()) return value.trySExtValue();
  if (!value.isIntN(64)) return std::nullopt;
  return static_cast<std::int64_t>(value.getZExtValue());
}

std::string to_utf8(llvm::ArrayRef<llvm::UTF32> code_points) {
  std::string text;
  return llvm::convertUTF32ToUTF8String(code_points, text) ? text : std::string();
}

/// The x for which `x operation constant` gives `result`, in wrapping arithmetic.
std::optional<std::uint64_t> solve(clang::BinaryOperatorKind operation, std::int64_t constant,
                                   std::int64_t result) {
  const auto operand = static_cast<std::uint64_t>(constant);
  const auto goal = static_cast<std::uint64_t>(result);
  switch (operation) {
    case clang::BO_Add:
      return goal - operand;
    case clang::BO_Sub:
      return goal + operand;
    case clang::BO_Xor:
      return goal ^ operand;
    case clang::BO_Div:
      return goal * operand;
    case clang::BO_Mul:
      return constant > 0 ? std::optional<std::uint64_t>(result / constant) : std::nullopt;
    case clang::BO_Shr:
      return operand < 64 ? std::optional(goal << operand) : std::nullopt;
    default:
      return std::nullopt;
  }
}

/// Any integer up to this is tried as a length anyway.
constexpr std::int64_t max_guessed_length = 1024;

bool is_length(const clang::Expr& code) {
  const auto* call = dyn_cast<clang::CallExpr>(code.IgnoreParenCasts());
  const auto* reference = dyn_cast<clang::DeclRefExpr>(code.IgnoreParenCasts());
  const clang::NamedDecl* named = call != nullptr        ? call->getDirectCallee()
                                  : reference != nullptr ? reference->getDecl()
                                                         : nullptr;
  if (named == nullptr || named->getIdentifier() == nullptr) return false;
  return llvm::is_contained({"size", "ssize", "length", "len", "strlen", "count", "n"},
                            named->getName());
}

class Scan {
 public:
  Scan(ConstantScanner& scanner, llvm::ArrayRef<const clang::Stmt*> code, Constants& constants)
      : scanner_(scanner), tree_(scanner, code), constants_(constants) {}

  std::vector<const clang::NamedDecl*> run() {
    for (const FoldedTree::Node& node : tree_.nodes()) {
      if (node.value != nullptr) add_value(*llvm::cast<clang::Expr>(node.code), *node.value);
      if (const auto* text = dyn_cast<clang::StringLiteral>(node.code)) {
        if (!node.in_message) add_string(*text);
      } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(node.code)) {
        if (binary->isComparisonOp()) add_comparison(*binary);
      } else if (!node.folded) {
        add_uses(*node.code);
      }
    }
    end_word();
    return used_.takeVector();
  }

 private:
  // Every draw favours 0, 1 and -1 already.
  void add_integer(std::int64_t value) {
    if (value < -1 || value > 1) constants_.add_integer(value);
  }

  void add_value(const clang::Expr& code, const clang::APValue& value) {
    if (value.isFloat()) {
      llvm::APFloat real = value.getFloat();
      bool inexact = false;
      real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &inexact);
      if (real.isFiniteNonZero()) constants_.add_real(real.convertToDouble());
      // In `n * rate > 5000` the input may well be the integer.
      if (real.isInteger() && std::abs(real.convertToDouble()) < 0x1p63 &&
          code.IgnoreParenCasts()->getType()->isIntegerType())
        add_integer(static_cast<std::int64_t>(real.convertToDouble()));
      return;
    }
    const std::optional<std::int64_t> integer = bit_pattern(value.getInt());
    if (!integer) return;
    add_integer(*integer);
    const clang::Expr* written = code.IgnoreParenCasts();
    if (*integer == 0) return;
    const auto* character = dyn_cast<clang::CharacterLiteral>(written);
    if (character != nullptr && character->getKind() > clang::CharacterLiteralKind::Ascii)
      add_text(to_utf8(character->getValue()));
    else if (character != nullptr || written->getType()->isCharType())
      add_text(std::string(1, static_cast<char>(*integer)));
  }

  void add_text(llvm::StringRef text) {
    if (!text.empty()) constants_.add_text(text);
  }

  void add_string(const clang::StringLiteral& literal) {
    if (literal.getLength() > max_text_length) return;
    if (literal.getCharByteWidth() == 1) return add_text(literal.getString());
    std::vector<llvm::UTF32> units;
    for (unsigned i = 0; i < literal.getLength(); ++i) units.push_back(literal.getCodeUnit(i));
    add_text(to_utf8(units));
  }

  std::optional<std::int64_t> integer_of(const clang::Expr& code) const {
    const clang::APValue* value = tree_.value_of(code);
    return value != nullptr && value->isInt() ? bit_pattern(value->getInt()) : std::nullopt;
  }

  void add_comparison(const clang::BinaryOperator& comparison) {
    const clang::Expr* variable = comparison.getLHS();
    std::optional<std::int64_t> goal = integer_of(*comparison.getRHS());
    if (!goal) {
      goal = integer_of(*variable);
      variable = comparison.getRHS();
    }
    if (!goal) return;
    if (*goal > max_guessed_length && is_length(*variable)) constants_.add_size(*goal);
    // `x / 100 - 7 == 475` points at 48200.
    while (const auto* step = dyn_cast<clang::BinaryOperator>(variable->IgnoreParenCasts())) {
      const bool swapped =
          tree_.value_of(*step->getLHS()) != nullptr &&
          llvm::is_contained({clang::BO_Add, clang::BO_Mul, clang::BO_Xor}, step->getOpcode());
      const auto constant = integer_of(swapped ? *step->getLHS() : *step->getRHS());
      const auto solution = constant ? solve(step->getOpcode(), *constant, *goal) : std::nullopt;
      if (!solution) return;
      goal = static_cast<std::int64_t>(*solution);
      add_integer(*goal);
      variable = swapped ? step->getRHS() : step->getLHS();
    }
    if (comparison.isEqualityOp()) add_letter(*variable->IgnoreParenCasts(), *goal);
  }

  /// `s[i] == 'P' && s[i + 1] == 'K'` spells "PK".
  void add_letter(const clang::Expr& element, std::int64_t letter) {
    const clang::Expr* index = nullptr;
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&element))
      index = subscript->getRHS();
    if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&element))
      if (call->getOperator() == clang::OO_Subscript && call->getNumArgs() == 2)
        index = call->getArg(1);
    if (index == nullptr || !element.getType()->isCharType()) return;
    const auto* sum = dyn_cast<clang::BinaryOperator>(index->IgnoreParenCasts());
    if (sum != nullptr && sum->getOpcode() == clang::BO_Add) index = sum->getRHS();
    const auto position = static_cast<std::uint64_t>(integer_of(*index).value_or(0));
    if (position != word_end_) end_word();
    word_ += static_cast<char>(letter);
    word_end_ = position + 1;
  }

  void end_word() {
    if (word_.size() > 1 && word_.size() <= max_text_length) add_text(word_);
    word_.clear();
  }

  void add_uses(const clang::Stmt& code) {
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&code)) {
      use(*reference->getDecl());
    } else if (const auto* member = dyn_cast<clang::MemberExpr>(&code)) {
      use(*member->getMemberDecl());
    } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&code)) {
      use(*construction->getConstructor());
    } else if (const auto* overloads = dyn_cast<clang::OverloadExpr>(&code)) {
      for (const clang::NamedDecl* candidate : overloads->decls())
        if (const clang::FunctionDecl* function = candidate->getUnderlyingDecl()->getAsFunction())
          use(*function);
    }
  }

  void use(const clang::ValueDecl& decl) {
    if (decl.isInvalidDecl() || !seen_.insert(&decl).second) return;
    if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
      if (scanner_.is_system(decl)) return use_callbacks(*function);
      if (!function->isTrivial()) used_.insert(&decl);
      return;
    }
    add_sizes(decl.getType().getNonReferenceType());
    const auto* variable = dyn_cast<clang::VarDecl>(&decl);
    const auto* field = dyn_cast<clang::FieldDecl>(&decl);
    const bool has_own_code =
        (variable != nullptr && variable->hasGlobalStorage() && !variable->isStaticLocal()) ||
        (field != nullptr && field->hasInClassInitializer());
    if (has_own_code && !scanner_.is_system(decl)) used_.insert(&decl);
  }

  /// A library template, such as `std::sort` or `std::make_unique`, calls back into the operators
  /// and constructors of the classes that it is given.
  void use_callbacks(const clang::FunctionDecl& library_function) {
    llvm::SmallVector<const clang::CXXRecordDecl*> classes;
    const auto add_class = [&](const clang::CXXRecordDecl* record) {
      if (record != nullptr && seen_.insert(record).second) classes.push_back(record);
    };
    const auto add_arguments = [&](const clang::TemplateArgumentList& arguments) {
      for (const clang::TemplateArgument& argument : arguments.asArray())
        if (argument.getKind() == clang::TemplateArgument::Type)
          add_class(argument.getAsType().getNonReferenceType()->getAsCXXRecordDecl());
    };
    add_class(dyn_cast<clang::CXXRecordDecl>(library_function.getDeclContext()));
    if (const auto* arguments = library_function.getTemplateSpecializationArgs())
      add_arguments(*arguments);
    while (!classes.empty()) {
      const clang::CXXRecordDecl& record = *classes.pop_back_val();
      if (!scanner_.is_system(record))
        used_.set_union(scanner_.callbacks_of(record));
      else if (const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&record))
        add_arguments(instance->getTemplateArgs());
    }
  }

  /// The 64 of `char[64]`, `std::array<int, 64>` and `std::bitset<64>`.
  void add_sizes(clang::QualType type) {
    while (const auto* array = scanner_.context().getAsConstantArrayType(type)) {
      add_integer(static_cast<std::int64_t>(array->getZExtSize()));
      type = array->getElementType();
    }
    const auto* instance =
        dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    if (instance == nullptr) return;
    for (const clang::TemplateArgument& argument : instance->getTemplateArgs().asArray())
      if (argument.getKind() == clang::TemplateArgument::Integral)
        add_integer(bit_pattern(argument.getAsIntegral()).value_or(0));
  }

  ConstantScanner& scanner_;
  FoldedTree tree_;
  Constants& constants_;
  llvm::SmallPtrSet<const clang::Decl*, 16> seen_;
  llvm::SetVector<const clang::NamedDecl*, std::vector<const clang::NamedDecl*>> used_;
  std::string word_;
  std::uint64_t word_end_ = 0;
};

}  // namespace

std::vector<const clang::NamedDecl*> ConstantScanner::scan(llvm::ArrayRef<const clang::Stmt*> code,
                                                           Constants& constants) {
  return Scan(*this, code, constants).run();
}

llvm::ArrayRef<const clang::NamedDecl*> ConstantScanner::callbacks_of(
    const clang::CXXRecordDecl& record) {
  const auto [entry, is_new] = callbacks_.try_emplace(&record);
  std::vector<const clang::NamedDecl*>& callbacks = entry->second;
  if (!is_new || !record.hasDefinition()) return callbacks;
  const auto add = [&](const clang::Decl* decl) {
    const clang::FunctionDecl* function = decl != nullptr ? decl->getAsFunction() : nullptr;
    if (function != nullptr && !function->isImplicit() &&
        (function->isOverloadedOperator() || isa<clang::CXXConstructorDecl>(function)))
      callbacks.push_back(function);
  };
  for (const clang::Decl* member : record.getDefinition()->decls()) {
    const auto* befriended = dyn_cast<clang::FriendDecl>(member);
    add(befriended != nullptr ? befriended->getFriendDecl() : member);
  }
  for (const clang::OverloadedOperatorKind kind : {clang::OO_Less, clang::OO_EqualEqual})
    for (const clang::NamedDecl* decl : record.getEnclosingNamespaceContext()->lookup(
             context_.DeclarationNames.getCXXOperatorName(kind)))
      if (const auto* function = dyn_cast<clang::FunctionDecl>(decl))
        if (function->getNumParams() > 0 &&
            function->getParamDecl(0)->getType().getNonReferenceType()->getAsCXXRecordDecl() ==
                record.getDefinition())
          add(function);
  return callbacks;
}

bool ConstantScanner::is_system(const clang::Decl& decl) const {
  const clang::SourceLocation place = decl.getLocation();
  const auto* function = dyn_cast<clang::FunctionDecl>(&decl);
  return place.isInvalid() || context_.getSourceManager().isInSystemHeader(place) ||
         (function != nullptr && function->getBuiltinID() != 0);
}

bool ConstantScanner::is_cheap_to_fold(const clang::FunctionDecl& function) {
  if (!function.isConstexpr() || function.isInvalidDecl()) return false;
  const auto [entry, is_new] = cheap_to_fold_.try_emplace(&function, false);
  if (is_new && function.hasBody()) entry->second = is_short_and_straight(*function.getBody());
  return entry->second;
}

}  // namespace metamorph::tool
