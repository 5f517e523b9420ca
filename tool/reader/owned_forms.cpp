// What a clause sees of each parameter, and how that becomes the argument.
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "fmt/core.h"
#include "reader/signature.h"
#include "reader/type_queries.h"

namespace metamorph::tool {
namespace {

using clang::QualType;

// C arrays inside become std::arrays, which a container can hold.
template <class Spell>
std::string as_value(QualType type, Spell spell) {
  const auto* array =
      llvm::dyn_cast_or_null<clang::ConstantArrayType>(type->getAsArrayTypeUnsafe());
  if (!array) return spell(type.getUnqualifiedType());
  return fmt::format("std::array<{}, {}>", as_value(array->getElementType(), spell),
                     array->getZExtSize());
}

void own(Slot& slot, QualType type, TypeNames& names) {
  slot.drawn = type;
  slot.owned = as_value(type, [&](QualType part) { return names.spell(part); });
  slot.shown_type = as_value(type, [&](QualType part) { return names.show(part); });
}

void wrap_owned(Slot& slot, const std::string& front, const std::string& back) {
  slot.owned = front + slot.owned + back;
  slot.shown_type = front + slot.shown_type + back;
}

void set_modified(Slot& slot, bool is_modified) { slot.is_modified = slot.writable = is_modified; }

bool is_null(const Span& input) {
  return input.tokens.size() == 1 && input.tokens[0].is_any({"nullptr", "NULL"});
}

bool is_braced(const Span& input) { return input.tokens.front().is("{"); }

bool yields_handle(const Span& input) {
  const Token& head = token_at(input.tokens, input.tokens.front().is("std") ? 2 : 0);
  return head.is_any({"ref", "unique_ptr", "shared_ptr", "make_unique", "make_shared"});
}

// The runtime's draws of numbers and standard types are values, so the code can be simpler.
bool is_plain_draw(const Span& input, QualType target) {
  return input.tokens.front().is("mt") &&
         (!target->isRecordType() || !standard_name(target).empty()) &&
         token_at(input.tokens, 2).is_any({"pick", "vector", "string", "bytes"});
}

bool is_polymorphic(QualType type) {
  return type->getAsCXXRecordDecl() && type->getAsCXXRecordDecl()->isPolymorphic();
}

// The elements of a string_view, a span, or another library's version of one.
QualType viewed_element(QualType type, clang::Sema& sema) {
  if (standard_name(type) == "basic_string_view") return type_arguments(type)[0].withConst();
  if (standard_name(type) == "span") return type_arguments(type)[0];
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (!record || !is_complete(type, sema) || !type->getAsCXXRecordDecl()->hasTrivialDestructor())
    return {};
  const std::string name = record->getName().lower();
  if (llvm::none_of(std::initializer_list<const char*>{"view", "span", "ref", "slice", "piece"},
                    [&](const char* ending) { return llvm::StringRef(name).ends_with(ending); }))
    return {};
  for (const clang::CXXConstructorDecl* constructor : public_constructors(type, sema))
    if (constructor->getNumParams() == 2 && is_count(constructor->getParamDecl(1)->getType()))
      if (const QualType first = constructor->getParamDecl(0)->getType();
          first->isPointerType() && !first->isVoidPointerType())
        return first->getPointeeType();
  return {};
}

bool is_optional_view(QualType type) {
  return standard_name(type) == "optional" &&
         standard_name(type_arguments(type)[0]) == "basic_string_view";
}

// The T of a class like Eigen::Ref<T>, which stands for a reference to it.
QualType referred_to(QualType type) {
  const std::vector<QualType> arguments = type_arguments(type);
  const bool is_reference = !arguments.empty() && arguments[0]->isRecordType() &&
                            type->getAsTagDecl()->getName() == "Ref";
  return is_reference ? arguments[0] : QualType();
}

class FormReader {
 public:
  FormReader(Signature& signature, std::size_t index)
      : signature_(signature),
        index_(index),
        slot_(signature.slots[index]),
        reading_(signature.reading),
        names_(reading_.names) {}

  void read() {
    const QualType type = slot_.declared;
    const QualType value = type.getNonReferenceType();
    if (const QualType array = fixed_array(); !array.isNull()) return read_array(array);
    if (type->isPointerType() && !type->isFunctionPointerType()) return read_pointer();
    if (const QualType element = viewed_element(value, reading_.sema);
        !element.isNull() && !slot_.is_self)
      return read_view(value, element);
    if (const QualType target = referred_to(value);
        !target.isNull() && !slot_.is_self && is_borrower(value) && can_copy(target, reading_.sema))
      return read_reference_class(target);
    if (type->isReferenceType() && value->isPointerType() && is_text_unit(value->getPointeeType()))
      return read_string_reference(value);
    if (is_optional_view(value) && !(type->isReferenceType() && !value.isConstQualified()))
      return read_optional_view(value);
    if (value->isFunctionType()) {
      own(slot_, reading_.context.getPointerType(value), names_);
      slot_.target = names_.spell(value);
      slot_.passing = Passing::reference;
      slot_.holding = Holding::either;
    } else if (type->isReferenceType()) {
      read_indirect(type->isLValueReferenceType() ? Passing::reference : Passing::rvalue_reference);
    } else {
      read_value();
    }
  }

 private:
  // The array of `T (&p)[3]` or `T p[3]`.
  QualType fixed_array() const {
    if (!slot_.declaration || (slot_.input_syntax && is_null(*slot_.input_syntax))) return {};
    const QualType type = slot_.declaration->getOriginalType().getNonReferenceType();
    return type->isConstantArrayType() ? type : QualType();
  }

  void read_array(QualType array) {
    own(slot_, array, names_);
    slot_.passing = Passing::array;
    slot_.target = names_.spell(array);
    set_modified(slot_, !array.isConstant(reading_.context));
  }

  void read_pointer() {
    const QualType target = slot_.declared->getPointeeType();
    if (slot_.input_syntax && is_null(*slot_.input_syntax)) {
      own(slot_, reading_.context.NullPtrTy, names_);
      slot_.passing = Passing::null;
      return;
    }
    const bool is_opaque = !target->isVoidType() && !is_complete(target, reading_.sema);
    const std::size_t errors_before = reading_.diagnostics.errors();
    if (!slot_.input && !is_opaque) require_buffer(signature_, index_);
    if (reading_.diagnostics.errors() > errors_before) return;
    if (target->isConstantArrayType()) return read_array(target);
    if (!is_text_unit(target)) return read_indirect(Passing::pointer);
    own_as_sequence(slot_, target, names_);
    slot_.passing = Passing::c_string;
    set_modified(slot_, !target.isConstQualified());
  }

  void read_view(QualType view, QualType element) {
    const std::vector<clang::TemplateArgument> arguments = template_arguments(view);
    const bool is_span = standard_name(view) == "span";
    if (is_span && !arguments[1].getAsIntegral().isAllOnes()) {
      own(slot_, element, names_);
      wrap_owned(slot_, "std::array<",
                 fmt::format(", {}>", arguments[1].getAsIntegral().getZExtValue()));
      slot_.address_matters = true;
    } else if (is_span) {
      own(slot_, element, names_);
      wrap_owned(slot_, "std::vector<", ">");
    } else {
      own_as_sequence(slot_, element, names_);
    }
    slot_.passing = Passing::view;
    slot_.target = names_.spell(view.getUnqualifiedType());
    slot_.is_cursor = slot_.declared->isLValueReferenceType() && !view.isConstQualified() &&
                      !slot_.address_matters;
    set_modified(slot_, !element.isConstQualified() || slot_.is_cursor);
  }

  void read_string_reference(QualType pointer) {
    own_as_sequence(slot_, pointer->getPointeeType(), names_);
    slot_.passing = Passing::c_string;
    slot_.target = names_.spell(pointer.getUnqualifiedType());
    slot_.is_cursor = !pointer.isConstQualified();
    set_modified(slot_, slot_.is_cursor || !pointer->getPointeeType().isConstQualified());
  }

  void read_optional_view(QualType optional) {
    own_as_sequence(slot_, type_arguments(type_arguments(optional)[0])[0], names_);
    wrap_owned(slot_, "std::optional<", ">");
  }

  void read_reference_class(QualType target) {
    own(slot_, target, names_);
    slot_.passing = Passing::reference;
    set_modified(slot_, !target.isConstQualified());
  }

  void read_indirect(Passing passing) {
    const QualType target = slot_.declared->getPointeeType();
    own(slot_, target, names_);
    slot_.passing = passing;
    slot_.target = names_.spell(target);
    slot_.writable = !target.isConstant(reading_.context);
    slot_.is_modified = slot_.writable && passing != Passing::rvalue_reference;

    const bool is_unownable = !can_move(target, reading_.sema) || is_polymorphic(target);
    const bool is_resource = target->isRecordType() && !reading_.types.has(target, copyable) &&
                             !reading_.types.has(target, drawable);
    slot_.is_handle =
        is_unownable || is_resource || (slot_.input_syntax && yields_handle(*slot_.input_syntax));
    if (!slot_.input_syntax || is_braced(*slot_.input_syntax)) return;
    if (is_unownable || is_borrower(target))
      slot_.holding = Holding::kept;
    else if (!is_plain_draw(*slot_.input_syntax, target) &&
             (target->isRecordType() || passing == Passing::pointer ||
              yields_handle(*slot_.input_syntax)))
      slot_.holding = Holding::either;
    if (is_borrower(target) && passing == Passing::reference && !slot_.writable)
      slot_.passing = Passing::value;
  }

  void read_value() {
    const QualType type = slot_.declared;
    own(slot_, type, names_);
    if (is_borrower(type) && slot_.input_syntax && !is_braced(*slot_.input_syntax)) {
      const std::vector<QualType> viewed = type_arguments(type);
      slot_.holding = Holding::kept;
      slot_.writable = true;
      slot_.is_modified = !viewed.empty() && viewed[0]->isObjectType() &&
                          !viewed[0].isConstQualified() &&
                          type->getAsTagDecl()->getName().ends_with_insensitive("span");
      return;
    }
    if (reading_.types.has(type, copyable)) return;
    slot_.writable = true;
    // A shared_ptr is copied, so that what the call does to its target can be seen.
    if (standard_name(type) == "shared_ptr")
      slot_.is_modified = !type_arguments(type)[0].isConstQualified();
    else if (!can_copy(type, reading_.sema) || !type.isTriviallyCopyableType(reading_.context))
      slot_.passing = Passing::rvalue_reference;
    slot_.is_handle = true;
  }

  // A class like gsl::span or llvm::function_ref points into what it is made from, so the input
  // must be kept, and converted only for the call.
  bool is_borrower(QualType type) const {
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (!record || is_standard(*record) || reading_.types.has(type, drawable)) return false;
    const llvm::StringRef name = record->getName();
    return name.ends_with("Ref") || name.ends_with("_ref") || name.ends_with_insensitive("span") ||
           name.ends_with_insensitive("view");
  }

  Signature& signature_;
  std::size_t index_;
  Slot& slot_;
  Reading& reading_;
  TypeNames& names_;
};

bool is_sequence(const Slot& slot) {
  return llvm::is_contained({Passing::view, Passing::buffer, Passing::iterator}, slot.passing);
}

void require_drawable(const Signature& signature, const Slot& slot) {
  Reading& reading = signature.reading;
  if (slot.input || reading.types.has(slot.drawn, drawable)) return;
  const Obstacle obstacle = reading.types.obstacle(slot.drawn, drawable);
  const std::string part = slot.name + (is_sequence(slot) ? "[0]" : "") + obstacle.path;
  const std::string type = reading.names.show(obstacle.type);
  std::string remedy = fmt::format("mt::input({}, ...)", slot.name);
  if (obstacle.why == "an iterator" || slot.declared->isVoidPointerType())
    remedy = fmt::format("mt::buffer({}, ...) or {}", slot.name, remedy);
  else if (obstacle.type->isRecordType() && can_move(obstacle.type, reading.sema))
    remedy += fmt::format(", or specialise metamorph::Generator<{}>", type);
  signature.refuse(
      slot, fmt::format("cannot draw '{}': {}'{}' is {}; give it a value with {}", slot.name,
                        part == slot.name ? "" : fmt::format("in '{}', ", part), type, obstacle.why,
                        remedy));
}

}  // namespace

void own_as_sequence(Slot& slot, QualType element, TypeNames& names) {
  own(slot, element, names);
  if (!is_text_unit(element))
    wrap_owned(slot, "std::vector<", ">");
  else if (element->isCharType())
    slot.owned = slot.shown_type = "std::string";
  else
    wrap_owned(slot, "std::basic_string<", ">");
}

void read_owned_forms(Signature& signature) {
  for (const auto& [index, slot] : llvm::enumerate(signature.slots)) {
    if (!is_nameable(slot.type)) {
      signature.refuse(slot, fmt::format("'{}' has type '{}', which a test cannot name; annotate a "
                                         "wrapper that takes a named type or a flat mt::buffer",
                                         slot.name, signature.reading.names.show(slot.declared)));
      continue;
    }
    if (slot.hidden()) continue;
    if (!slot.buffer_syntax) FormReader(signature, index).read();
    if (slot.drawn.isNull()) continue;
    if (standard_name(slot.drawn) == "initializer_list")
      signature.refuse(slot, fmt::format("'{}' is a std::initializer_list, which cannot be made at "
                                         "run time; annotate a wrapper that takes a std::vector",
                                         slot.name));
    else
      require_drawable(signature, slot);
    signature.reading.types.describe(slot.drawn);
  }
}

}  // namespace metamorph::tool
