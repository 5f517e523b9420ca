#include "reader/c_interface.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroInfo.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "reader/macros.h"
#include "reader/places.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::QualType;

class Redeclarer {
 public:
  Redeclarer(const std::string& scope, CHeaders& headers, Reading& reading)
      : headers_(headers), reading_(reading), context_(reading.context), names_(reading.names) {
    interface_.scope = scope;
  }

  void add_word(const std::string& word) {
    if (const clang::MacroInfo* macro = find_macro(reading_.preprocessor, word))
      if (!is_cxx_only_keyword(word) && !headers_.provide(macro->getDefinitionLoc()))
        interface_.macros.push_back({word, definition_of(reading_.preprocessor, *macro)});
    for (const clang::NamedDecl* declaration : reading_.index.find(word))
      if (!headers_.provide(*declaration) && seen_.insert(declaration->getCanonicalDecl()).second)
        add(*declaration->getMostRecentDecl());
  }

  CInterface finish() {
    // Defining one type may name further ones.
    std::size_t next = 0;
    while (next < names_.redeclared().size()) define(*names_.redeclared()[next++]);
    for (const auto* lines : {&announcements_, &records_, &others_})
      llvm::append_range(interface_.declarations, *lines);
    interface_.includes = headers_.include_lines();
    return interface_;
  }

 private:
  void add(const clang::NamedDecl& declaration) {
    if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&declaration))
      add_typedef(*alias);
    else if (clang::isa<clang::EnumConstantDecl>(declaration))
      names_.qualified(*clang::cast<clang::EnumDecl>(declaration.getDeclContext()));
    else if (const auto* value = dyn_cast<clang::ValueDecl>(&declaration))
      add_export(*value);
    else if (clang::isa<clang::TagDecl>(declaration))
      names_.qualified(declaration);
  }

  void add_typedef(const clang::TypedefNameDecl& alias) {
    const std::string type = names_.spell(alias.getUnderlyingType());
    if (is_nameable(type) && type != names_.qualified(alias))
      others_.push_back(fmt::format("using {} = {};", names_.own_name(alias), type));
  }

  void add_export(const clang::ValueDecl& value) {
    const std::string type = names_.spell(value.getType());
    const auto* variable = dyn_cast<clang::VarDecl>(&value);
    const auto* function = dyn_cast<clang::FunctionDecl>(&value);
    if (!is_nameable(type) || (variable && variable->getTLSKind() != clang::VarDecl::TLS_None) ||
        (function && function->isMain()))
      return;
    const clang::FunctionDecl* definition = function ? function->getDefinition() : nullptr;
    const std::string pointer = fmt::format("{}_{}", interface_.scope, value.getName().str());
    interface_.exports.push_back({value.getNameAsString(), pointer,
                                  definition && definition->isInlined() &&
                                      definition->isExternallyVisible() &&
                                      !definition->isInlineDefinitionExternallyVisible()});
    others_.push_back(fmt::format("extern \"C\" {}* const {};", type, pointer));
    others_.push_back(fmt::format("static auto& {} = *{};", names_.own_name(value), pointer));
  }

  void define(const clang::TagDecl& tag) {
    if (!defined_.insert(tag.getCanonicalDecl()).second) return;
    const clang::TagDecl* definition = tag.getDefinition();
    const std::string name = names_.own_name(definition ? *definition : tag);
    if (const auto* enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(definition))
      return announcements_.push_back(enum_text(*enumeration, name));
    announcements_.push_back(fmt::format("{} {};", tag.isUnion() ? "union" : "struct", name));
    const auto* record = llvm::dyn_cast_or_null<clang::RecordDecl>(definition);
    if (!record || record->isInvalidDecl()) return;
    const std::string text = record_text(*record, name + " ", "");
    const auto* packing = record->getAttr<clang::MaxFieldAlignmentAttr>();
    if (packing)
      records_.push_back(fmt::format("#pragma pack(push, {})", packing->getAlignment() / 8));
    records_.push_back(text);
    if (packing) records_.emplace_back("#pragma pack(pop)");
    records_.push_back(
        fmt::format("static_assert(sizeof({} {}) == {}, \"C lays this type out otherwise\");",
                    record->getKindName().str(), name,
                    context_.getTypeSizeInChars(type_of(*record)).getQuantity()));
  }

  std::string enum_text(const clang::EnumDecl& enumeration, const std::string& name) {
    std::vector<std::string> constants;
    for (const clang::EnumConstantDecl* constant : enumeration.enumerators())
      constants.push_back(fmt::format("{} = {}", names_.own_name(*constant),
                                      llvm::toString(constant->getInitVal(), 10)));
    return fmt::format("enum {} : {} {{ {} }};", name, names_.spell(enumeration.getIntegerType()),
                       fmt::join(constants, ", "));
  }

  std::string layout_attributes(const clang::Decl& declaration) const {
    std::string text = declaration.hasAttr<clang::PackedAttr>() ? " __attribute__((packed))" : "";
    if (const unsigned bits = declaration.getMaxAlignment())
      text += fmt::format(" __attribute__((aligned({})))", bits / 8);
    return text;
  }

  std::string record_text(const clang::RecordDecl& record, const std::string& name,
                          const std::string& indent) {
    std::string text = fmt::format("{}{} {}{{\n", indent, record.getKindName().str(), name);
    for (const clang::FieldDecl* field : record.fields())
      text += (field->isAnonymousStructOrUnion()
                   ? record_text(*field->getType()->getAsRecordDecl(), "", indent + "  ")
                   : indent + "  " + field_text(*field)) +
              "\n";
    return fmt::format("{}{}}}{};", text, indent, layout_attributes(record));
  }

  std::string field_text(const clang::FieldDecl& field) {
    QualType type = field.getType();
    std::string declarator = names_.own_name(field);
    for (; type->isArrayType(); type = context_.getAsArrayType(type)->getElementType()) {
      const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type);
      declarator += fmt::format("[{}]", array ? array->getZExtSize() : 0);
    }
    if (field.isBitField())
      declarator +=
          " : " + llvm::toString(field.getBitWidth()->EvaluateKnownConstInt(context_), 10);
    const std::string spelling = names_.spell(type);
    if (const clang::TagDecl* held = type->getAsTagDecl(); held && !headers_.provide(*held))
      define(*held);
    return fmt::format("{} {}{};", spelling, declarator, layout_attributes(field));
  }

  CHeaders& headers_;
  Reading& reading_;
  const clang::ASTContext& context_;
  TypeNames& names_;
  CInterface interface_;
  llvm::SmallPtrSet<const clang::Decl*, 16> seen_, defined_;
  std::vector<std::string> announcements_, records_, others_;
};

}  // namespace

bool CHeaders::provide(clang::SourceLocation location) {
  location = sources_.getExpansionLoc(location);
  if (location.isInvalid() || sources_.isWrittenInBuiltinFile(location)) return true;
  clang::FileID outermost;
  for (; location.isValid(); location = sources_.getIncludeLoc(sources_.getFileID(location))) {
    const clang::FileID file = sources_.getFileID(sources_.getExpansionLoc(location));
    const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file);
    if (entry && (sources_.isInSystemHeader(location) || helpers_.includes(*entry)))
      outermost = file;
  }
  if (outermost.isValid()) used_.insert(outermost);
  return outermost.isValid();
}

bool CHeaders::provide(const clang::Decl& declaration) {
  return llvm::any_of(declaration.redecls(), [&](const clang::Decl* one) {
    return (!one->isImplicit() || clang::isa<clang::TagDecl>(one)) && provide(one->getLocation());
  });
}

std::vector<std::string> CHeaders::include_lines() const {
  std::vector<std::string> lines;
  for (const clang::FileID file : used_) {
    const clang::SourceLocation directive = sources_.getIncludeLoc(file);
    const llvm::StringRef written =
        directive.isFileID() ? sources_.getCharacterData(directive) : "";
    const std::string line =
        "#include " +
        (written.starts_with("<")
             ? written.take_front(written.find('>') + 1).str()
             : '"' + absolute_path(sources_, sources_.getFileEntryRefForID(file)->getName()) + '"');
    const llvm::StringRef text = sources_.getBufferData(file);
    const bool knows_cxx = text.contains("__cplusplus") || text.contains("BEGIN_DECLS");
    lines.push_back(knows_cxx ? line : "extern \"C\" {\n" + line + "\n}");
  }
  return lines;
}

CInterface read_c_interface(const Names& words, const std::string& scope, CHeaders& headers,
                            Reading& reading) {
  Redeclarer redeclarer(scope, headers, reading);
  for (const std::string& word : words) redeclarer.add_word(word);
  return redeclarer.finish();
}

}  // namespace metamorph::tool
