#include "reader/records.h"

#include <algorithm>

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "fmt/core.h"
#include "reader/layout.h"
#include "reader/type_queries.h"
#include "reader/words.h"

namespace metamorph::tool {
namespace {

using clang::CXXConstructorDecl;
using clang::QualType;
using Drawing = TypeDescription::Drawing;

bool is_in_system_header(const clang::Decl& declaration) {
  return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

bool is_char_pointer(QualType type) {
  return type->isPointerType() && is_text_unit(type->getPointeeType());
}

// In an aggregate, a char pointer without a length beside it is a string.
bool is_address(llvm::ArrayRef<Member> members, std::size_t index, bool in_aggregate) {
  const QualType type(members[index].type->getBaseElementTypeUnsafe(), 0);
  if (type->isReferenceType()) return !in_aggregate;
  if (!type->isPointerType() || type->isFunctionPointerType()) return false;
  if (!in_aggregate || !is_char_pointer(type)) return true;
  return llvm::any_of(std::initializer_list<std::size_t>{index - 1, index + 1}, [&](std::size_t i) {
    if (i >= members.size()) return false;
    return is_count(members[i].type)
               ? names_length(members[i].field.name)
               : is_char_pointer(members[i].type) && names_end(members[i].field.name);
  });
}

bool is_assignable(const Member& member) {
  return !member.type.isConstQualified() && !member.type->isReferenceType() && !member.is_mutable &&
         member.field.kind != Field::Kind::bits && member.field.kind != Field::Kind::packed &&
         !(member.type->isRecordType() && !is_standard(*member.type->getAsRecordDecl()) &&
           llvm::any_of(
               member.type->getAsRecordDecl()->fields(),
               [](const clang::FieldDecl* field) { return field->getType().isConstQualified(); }));
}

// Whether the constructor plainly leaves a number unset, which would make every check flaky.
bool leaves_garbage(const CXXConstructorDecl& constructor) {
  const auto* definition = llvm::cast_or_null<CXXConstructorDecl>(constructor.getDefinition());
  if (!definition || !definition->isUserProvided() || definition->isDelegatingConstructor() ||
      !definition->hasTrivialBody() || !definition->param_empty())
    return false;
  return llvm::any_of(definition->getParent()->fields(), [&](const clang::FieldDecl* field) {
    return field->getType()->isScalarType() &&
           llvm::none_of(definition->inits(), [&](const clang::CXXCtorInitializer* initializer) {
             return initializer->getMember() == field;
           });
  });
}

class RecordReader {
 public:
  RecordReader(QualType type, clang::Sema& sema, TypeNames& names, TypeFacts& facts)
      : type_(type),
        record_(*type->getAsRecordDecl()),
        sema_(sema),
        names_(names),
        facts_(facts),
        description_(facts.description),
        layout_(layout_of(record_, names)) {}

  void read() {
    facts_.has_hidden_state = !is_aggregate(record_);
    facts_.equality = equality_of(type_, sema_);
    facts_.has_elements =
        has_both("data", "size") || has_both("begin", "end") || has_both("has_value", "value");
    if (!can_copy(type_, sema_)) facts_.forbid(copyable | plain);
    read_obscurity();
    read_members();
    read_template_arguments();
    if (is_iterator(type_, sema_)) facts_.refuse(drawable | comparable, "an iterator");
    if (!can_destroy(type_, sema_))
      facts_.refuse(drawable | copyable | plain, "a class without a public destructor");
    if (is_aggregate(record_)) return read_aggregate();
    read_class(*type_->getAsCXXRecordDecl());
  }

 private:
  bool has_both(llvm::StringRef first, llvm::StringRef second) const {
    return has_member(type_, first, sema_) && has_member(type_, second, sema_);
  }

  void read_obscurity() {
    for (std::size_t i = 0; i < layout_.members.size() && layout_.obscurity.empty(); ++i)
      if (is_address(layout_.members, i, is_aggregate(record_)))
        layout_.obscurity =
            fmt::format("a type whose field '{}' is a pointer", layout_.members[i].field.name);
    const auto* with_methods = type_->getAsCXXRecordDecl();
    if (with_methods && with_methods->isAbstract()) layout_.obscurity = "an abstract class";
    if (with_methods && with_methods->isPolymorphic()) facts_.forbid(plain);
    // The elements say more than the storage that holds them.
    if (facts_.has_elements && is_library_template()) layout_.obscurity = "another library's class";
    description_.opaque = !layout_.obscurity.empty();
    facts_.why_not_comparable = layout_.obscurity;
  }

  void read_members() {
    for (const Member& member : layout_.members) {
      if (!is_nameable(member.field.type)) description_.opaque = true;
      if (member.is_mutable) facts_.forbid(plain);
    }
    for (const Member& member : layout_.members) {
      // A class's mutable field is a cache or a lock, and no part of its value.
      const bool is_shown = !description_.opaque && !(member.is_mutable && facts_.has_hidden_state);
      unsigned decides = is_shown ? all_traits : copyable;
      if (member.is_copied_by_hand && standard_name(member.type) != "shared_ptr")
        decides &= ~copyable;
      if (is_shown) description_.fields.push_back(member.field);
      const bool is_base = member.field.kind == Field::Kind::base;
      if (decides != 0)
        facts_.parts.push_back({is_base ? "" : "." + member.field.name, member.type, decides});
    }
  }

  // A template declares its copy constructor and operators whether or not their bodies compile.
  void read_template_arguments() {
    const bool is_copied_by_hand = llvm::any_of(
        layout_.members, [](const Member& member) { return member.is_copied_by_hand; });
    for (const QualType argument : type_arguments(type_)) {
      if (!holds_value(argument)) continue;
      facts_.parts.push_back({"", argument, is_copied_by_hand ? unsigned{copyable} : 0U,
                              /*is_template_argument=*/true});
      if (lacks_equality(argument)) description_.equality = false;
      if (may_lack_printer(argument)) description_.printable = false;
    }
  }

  // Unlike a tag, a policy or an allocator.
  bool holds_value(QualType type) const {
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return type->isEnumeralType() ||
           (record && is_complete(type, sema_) && !type->getAsCXXRecordDecl()->isEmpty());
  }

  bool lacks_equality(QualType type) const {
    if (!type->isRecordType() || !holds_value(type)) return false;
    if (llvm::any_of(type_arguments(type), [&](QualType part) { return lacks_equality(part); }))
      return true;
    return !is_in_system_header(*type->getAsRecordDecl()) &&
           equality_of(type, sema_) == Equality::none;
  }

  bool may_lack_printer(QualType type) const {
    if (!holds_value(type) || standard_name(type).starts_with("basic_string") ||
        standard_name(type) == "complex")
      return false;
    if (!is_in_system_header(record_)) return true;
    return !is_in_system_header(*type->getAsTagDecl()) ||
           llvm::any_of(type_arguments(type),
                        [&](QualType part) { return may_lack_printer(part); });
  }

  void read_aggregate() {
    if (description_.opaque) return facts_.refuse(drawable, layout_.obscurity);
    for (const Member& member : layout_.members)
      if (member.field.kind == Field::Kind::array && !can_fill(member))
        return facts_.refuse(
            drawable, fmt::format("a type whose array '{}' cannot be assigned", member.field.name));
    description_.drawing = Drawing::braces;
    description_.initializer = layout_.initializer;
  }

  bool can_fill(const Member& array) const {
    const QualType element = record_.getASTContext().getBaseElementType(array.type);
    const clang::CXXRecordDecl* record = element->getAsCXXRecordDecl();
    return !element.isConstQualified() && can_move(type_, sema_) &&
           (!record || record->hasDefaultConstructor());
  }

  // Which of such a template's constructors compile, and which set the value, is known only to its
  // manual: Eigen's vector of three has one for four numbers, and one that sets nothing.
  bool is_library_template() const {
    if (!clang::isa<clang::ClassTemplateSpecializationDecl>(record_) || is_aggregate(record_))
      return false;
    const auto templates = llvm::count_if(record_.decls(), [](const clang::Decl* member) {
      return clang::isa<clang::FunctionTemplateDecl>(member) &&
             clang::isa<CXXConstructorDecl>(member->getAsFunction());
    });
    return is_in_system_header(record_) || templates > 3;
  }

  void read_class(const clang::CXXRecordDecl& record) {
    if (record.isAbstract()) return facts_.refuse(drawable, "an abstract class");
    const bool can_assign = !description_.opaque && can_move(type_, sema_) &&
                            llvm::all_of(layout_.members, is_assignable);
    if (!can_assign) facts_.forbid(loadable);
    std::vector<const CXXConstructorDecl*> constructors = public_constructors(type_, sema_);
    const bool is_open =
        can_assign && !layout_.members.empty() &&
        llvm::all_of(layout_.members, [](const Member& m) { return m.is_public; }) &&
        llvm::any_of(constructors, [](const CXXConstructorDecl* constructor) {
          return constructor->isDefaultConstructor();
        });
    llvm::erase_if(constructors, [&](const auto* constructor) { return !can_call(*constructor); });
    const bool takes_arguments = llvm::any_of(
        constructors, [](const auto* constructor) { return !constructor->param_empty(); });
    if (is_open && (!takes_arguments || is_library_template())) {
      description_.drawing = Drawing::assignment;
      return;
    }
    if (is_library_template()) return facts_.refuse(drawable, "another library's class template");
    std::sort(constructors.begin(), constructors.end(), [](const auto* a, const auto* b) {
      return std::pair(a->getNumParams(), a->getLocation()) <
             std::pair(b->getNumParams(), b->getLocation());
    });
    description_.drawing = Drawing::constructors;
    for (const CXXConstructorDecl* constructor : constructors) add_constructor(*constructor);
  }

  bool can_call(const CXXConstructorDecl& constructor) const {
    if (constructor.isCopyOrMoveConstructor() || constructor.isConsteval() ||
        constructor.isInvalidDecl() || leaves_garbage(constructor))
      return false;
    // `Text(const char*, size_t)` would read past the end.
    const auto parameters = constructor.parameters();
    return llvm::none_of(parameters, [&](const clang::ParmVarDecl* parameter) {
      return parameter->getType()->isPointerType() &&
             (!parameter->getType()->getPointeeType().isConstQualified() ||
              llvm::any_of(parameters, [&](const clang::ParmVarDecl* other) {
                return other != parameter && (is_size(*other) || names_end(other->getName()));
              }));
    });
  }

  static bool is_size(const clang::ParmVarDecl& parameter) {
    const QualType type = parameter.getType().getNonReferenceType();
    const llvm::StringRef name = parameter.getName();
    return is_count(type) && (names_length(name) || names_dimension(name) ||
                              (is_size_type(type) && !names_position(name)));
  }

  // Whether an object may allocate in proportion to a constructor's argument.
  bool may_allocate() const { return !type_.isTriviallyCopyableType(record_.getASTContext()); }

  void add_constructor(const CXXConstructorDecl& constructor) {
    Constructor arguments;
    std::vector<QualType> types;
    for (const clang::ParmVarDecl* parameter : constructor.parameters()) {
      const QualType declared = parameter->getType();
      const QualType type = declared.getNonReferenceType();
      ConstructorArgument argument{fmt::format("mt_{}", arguments.size()),
                                   names_.spell(type.getUnqualifiedType())};
      if (!is_nameable(argument.type) || type->isArrayType()) return;
      if (declared->isLValueReferenceType())
        argument.binding = type.isConstQualified() ? ConstructorArgument::Binding::constant
                                                   : ConstructorArgument::Binding::modifiable;
      argument.is_size =
          may_allocate() && (is_size(*parameter) || sizes_member(constructor, *parameter));
      arguments.push_back(argument);
      types.push_back(type);
    }
    description_.constructors.push_back(arguments);
    facts_.constructor_arguments.push_back(types);
  }

  // As `vertices` does in `Graph(int vertices) : edges_(vertices) {}` or `edges_.resize(vertices)`.
  static bool sizes_member(const CXXConstructorDecl& constructor,
                           const clang::ParmVarDecl& parameter) {
    const clang::FunctionDecl* pattern = constructor.getTemplateInstantiationPattern();
    const auto* definition =
        llvm::cast_or_null<CXXConstructorDecl>((pattern ? pattern : &constructor)->getDefinition());
    if (!is_count(parameter.getType()) || !definition || !definition->getBody() ||
        definition->getNumParams() != constructor.getNumParams())
      return false;
    const clang::ParmVarDecl& own = *definition->getParamDecl(parameter.getFunctionScopeIndex());
    return allocates_by(*definition->getBody(), own, false) ||
           llvm::any_of(definition->inits(), [&](const clang::CXXCtorInitializer* initializer) {
             const clang::FieldDecl* field = initializer->getMember();
             return initializer->getInit() &&
                    allocates_by(*initializer->getInit(), own,
                                 field && !field->getType()->isScalarType());
           });
  }

  static bool allocates_by(const clang::Stmt& statement, const clang::ParmVarDecl& count,
                           bool in_allocation) {
    if (const auto* use = clang::dyn_cast<clang::DeclRefExpr>(&statement))
      return in_allocation && use->getDecl() == &count;
    in_allocation |=
        clang::isa<clang::CXXNewExpr, clang::CXXMemberCallExpr, clang::ForStmt, clang::WhileStmt>(
            statement);
    return !clang::isa<clang::CXXThrowExpr>(statement) &&
           llvm::any_of(statement.children(), [&](const clang::Stmt* child) {
             return child && allocates_by(*child, count, in_allocation);
           });
  }

  QualType type_;
  const clang::RecordDecl& record_;
  clang::Sema& sema_;
  TypeNames& names_;
  TypeFacts& facts_;
  TypeDescription& description_;
  Layout layout_;
};

}  // namespace

void read_record(QualType type, clang::Sema& sema, TypeNames& names, TypeFacts& facts) {
  RecordReader(type, sema, names, facts).read();
}

}  // namespace metamorph::tool
