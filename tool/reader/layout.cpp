#include "reader/layout.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "reader/tokens.h"

namespace metamorph::tool {
namespace {

// As in `union { float x, r, s; }`: several names for one value.
bool is_one_value(const clang::RecordDecl& alternatives) {
  return !alternatives.field_empty() &&
         llvm::all_of(alternatives.fields(), [&](const clang::FieldDecl* field) {
           return field->getType()->isArithmeticType() && !field->isBitField() &&
                  field->getASTContext().hasSameType(field->getType(),
                                                     alternatives.field_begin()->getType());
         });
}

bool has_own_copy_constructor(const clang::RecordDecl& record) {
  const auto* with_methods = clang::dyn_cast<clang::CXXRecordDecl>(&record);
  return with_methods && llvm::any_of(with_methods->ctors(), [](const auto* constructor) {
           return constructor->isCopyConstructor() && constructor->isUserProvided();
         });
}

class Flattener {
 public:
  Flattener(const clang::RecordDecl& record, TypeNames& names)
      : names_(names), is_aggregate_(is_aggregate(record)) {
    layout_.initializer = add_record(record, {});
  }

  Layout take() { return std::move(layout_); }

 private:
  struct Within {
    std::string qualifier;  ///< `::Base::`
    bool is_public = true;
    bool is_copied_by_hand = false;
  };

  Initializer add_record(const clang::RecordDecl& record, Within within) {
    Initializer braces;
    within.is_copied_by_hand |= has_own_copy_constructor(record);
    if (const auto* derived = clang::dyn_cast<clang::CXXRecordDecl>(&record))
      for (const clang::CXXBaseSpecifier& base : derived->bases())
        braces.parts.push_back(add_base(base, within));
    if (record.isUnion() && !is_one_value(record))
      layout_.obscurity = record.isAnonymousStructOrUnion() ? "a type with a union" : "a union";
    for (const clang::FieldDecl* field : record.fields()) {
      if (!field->isUnnamedBitField()) braces.parts.push_back(add_field(*field, within));
      if (record.isUnion() && layout_.obscurity.empty()) break;
    }
    return braces;
  }

  Initializer add_base(const clang::CXXBaseSpecifier& base, Within within) {
    const clang::CXXRecordDecl& record = *base.getType()->getAsCXXRecordDecl();
    if (record.isEmpty() || standard_name(base.getType()) == "enable_shared_from_this") return {};
    if (!bases_.insert(&record).second) {
      if (!base.isVirtual()) layout_.obscurity = "a class that has one base twice";
      return {};
    }
    within.is_public &= base.getAccessSpecifier() == clang::AS_public;
    // Braces cannot reach into a base that has constructors.
    if (is_standard(record) || (is_aggregate_ && !is_aggregate(record)))
      return add({Field::Kind::base, record.getNameAsString(), "", ""}, base.getType(), within);
    within.qualifier = names_.qualified(record) + "::";
    return add_record(record, within);
  }

  Initializer add_field(const clang::FieldDecl& declaration, Within within) {
    const clang::QualType type = declaration.getType();
    within.is_public &=
        !llvm::is_contained({clang::AS_private, clang::AS_protected}, declaration.getAccess());
    if (declaration.isAnonymousStructOrUnion()) return add_record(*type->getAsRecordDecl(), within);
    const std::string name = names_.own_name(declaration);
    Field field{Field::Kind::plain, name, within.qualifier + name, ""};
    if (declaration.isBitField()) {
      field.kind = Field::Kind::bits;
      field.bits = declaration.getBitWidth()
                       ->EvaluateKnownConstInt(declaration.getASTContext())
                       .getZExtValue();
    } else if (is_packed(declaration)) {
      field.kind = Field::Kind::packed;
      if (type->isArrayType()) layout_.obscurity = "a packed type with an array";
    } else if (type->isArrayType()) {
      field.kind = Field::Kind::array;
    }
    if (type->isIncompleteArrayType()) layout_.obscurity = "a type with a flexible array";
    Initializer initializer = add(field, type, within);
    layout_.members.back().is_mutable = declaration.isMutable();
    return initializer;
  }

  static bool is_packed(const clang::FieldDecl& field) {
    return (field.hasAttr<clang::PackedAttr>() || field.getParent()->hasAttr<clang::PackedAttr>() ||
            field.getParent()->hasAttr<clang::MaxFieldAlignmentAttr>()) &&
           !field.getType()->isIncompleteType() &&
           !field.getASTContext().getTypeAlignInChars(field.getType()).isOne();
  }

  Initializer add(Field field, clang::QualType type, const Within& within) {
    field.type = names_.spell(type.getUnqualifiedType());
    while (!taken_.insert(field.name).second) field.name += '_';
    layout_.members.push_back({field, type, within.is_public, false, within.is_copied_by_hand});
    return {static_cast<int>(layout_.members.size()) - 1, {}};
  }

  TypeNames& names_;
  bool is_aggregate_;
  Layout layout_;
  Names taken_;
  llvm::SmallPtrSet<const clang::CXXRecordDecl*, 4> bases_;
};

}  // namespace

bool is_aggregate(const clang::RecordDecl& record) {
  const auto* with_methods = clang::dyn_cast<clang::CXXRecordDecl>(&record);
  return !with_methods || with_methods->isAggregate();
}

Layout layout_of(const clang::RecordDecl& record, TypeNames& names) {
  return Flattener(record, names).take();
}

}  // namespace metamorph::tool
