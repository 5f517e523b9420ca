#include "suggest/definitions.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/parse.h"
#include "reader/constants.h"
#include "reader/type_names.h"
#include "suggest/edit.h"

namespace metamorph::tool::suggest {
namespace {

using clang::dyn_cast;
using clang::QualType;
using Kind = Shape::Kind;

// Ends the shapes of recursive types.
constexpr unsigned deepest_shape = 4;

Shape shape_of(QualType type, const clang::ASTContext& context, unsigned depth = 0);

Shape standard_shape(QualType type, const clang::ASTContext& context, unsigned depth) {
  const llvm::StringRef name = standard_name(type);
  const auto is_any = [&](std::initializer_list<llvm::StringRef> names) {
    return llvm::is_contained(names, name);
  };
  std::vector<Shape> parts;
  const std::vector<QualType> arguments = type_arguments(type);
  for (const QualType argument : llvm::ArrayRef(arguments).take_front(2))
    parts.push_back(shape_of(argument, context, depth + 1));
  const std::string spelling = type.getAsString();
  if (parts.empty()) return {Kind::other, spelling};
  if (is_any({"basic_string", "basic_string_view"}))
    return parts[0].is(Kind::character) ? sequence_of(parts[0]) : Shape{Kind::other, spelling};
  if (is_any({"vector", "span"})) return {Kind::list, "vector<" + parts[0].type + ">", {parts[0]}};
  if (is_any({"deque", "list"})) return {Kind::list, spelling, {parts[0]}};
  if (is_any({"array"})) return {Kind::array, spelling, {parts[0]}};
  if (is_any({"set", "multiset", "unordered_set"})) return {Kind::set, spelling, {parts[0]}};
  if (is_any({"optional"})) return {Kind::wrapper, spelling, {parts[0]}};
  if (is_any({"map", "unordered_map"})) return {Kind::wrapper, spelling, {parts[1]}};
  if (!is_any({"pair"})) return {Kind::other, spelling};
  parts[0].field = "first";
  parts[1].field = "second";
  return {Kind::record, spelling, parts};
}

// A class with private state has invariants, which a transformation of its fields would break.
Shape record_shape(const clang::RecordDecl& record, const std::string& spelling, unsigned depth) {
  const auto* cxx = dyn_cast<clang::CXXRecordDecl>(&record);
  if (record.isUnion() || (cxx && (!cxx->isAggregate() || cxx->getNumBases() > 0)))
    return {Kind::other, spelling};
  Shape shape{Kind::record, spelling};
  for (const clang::FieldDecl* field : record.fields()) {
    if (field->isBitField() || !field->getIdentifier() || field->getType().isConstQualified() ||
        field->getType()->isPointerType() || field->getType()->isReferenceType())
      return {Kind::other, spelling};
    shape.parts.push_back(shape_of(field->getType(), record.getASTContext(), depth + 1));
    shape.parts.back().field = field->getName().str();
  }
  return shape;
}

Shape shape_of(QualType type, const clang::ASTContext& context, unsigned depth) {
  type = type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  const std::string spelling = type.getAsString();
  if (depth > deepest_shape || type->isDependentType()) return {Kind::other, spelling};
  if (type->isBooleanType()) return {Kind::ordinal, "bool"};
  if (type->isEnumeralType()) return {Kind::ordinal, spelling};
  if (type == context.CharTy) return {Kind::character, spelling};
  if (type->isIntegerType() || type->isRealFloatingType()) {
    Shape number{type->isIntegerType() ? Kind::integer : Kind::real, spelling};
    number.bits = static_cast<unsigned>(context.getTypeSize(type));
    number.is_signed = !type->isUnsignedIntegerType();
    return number;
  }
  if (type->isPointerType()) {
    const QualType element =
        type->isVoidPointerType() ? QualType(context.UnsignedCharTy) : type->getPointeeType();
    return {Kind::pointer, spelling, {shape_of(element, context, depth + 1)}};
  }
  if (const clang::ConstantArrayType* array = context.getAsConstantArrayType(type))
    return {Kind::array, spelling, {shape_of(array->getElementType(), context, depth + 1)}};
  if (!standard_name(type).empty()) return standard_shape(type, context, depth);
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (!record || !record->getDefinition()) return {Kind::other, spelling};
  return record_shape(*record->getDefinition(), spelling, depth);
}

bool is_plain_function(const clang::FunctionDecl& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  if ((method && !method->isStatic()) || !function.getIdentifier() || function.isTemplated() ||
      function.isMain() || function.getReturnType()->isVoidType() ||
      function.getReturnType()->isPointerType() || function.getReturnType()->isReferenceType() ||
      llvm::is_contained({"basic_string_view", "span"}, standard_name(function.getReturnType())))
    return false;
  return llvm::all_of(function.parameters(), [](const clang::ParmVarDecl* parameter) {
    const QualType type = parameter->getType();
    return !type->isPointerType() &&
           (!type->isReferenceType() || type->getPointeeType().isConstQualified());
  });
}

class DefinitionReader : public clang::ASTConsumer {
 public:
  explicit DefinitionReader(Definitions& found) : found_(found = {}) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    CallGraph graph(context);
    add_members(*context.getTranslationUnitDecl(), graph);
    const clang::SourceManager& sources = context.getSourceManager();
    const llvm::StringRef text = sources.getBufferData(sources.getMainFileID());
    const unsigned first = first_declaration(context).value_or(text.size());
    found_.include_offset = include_offset(text, first);
    found_.has_macros_first = has_macros_before(sources, first);
  }

 private:
  static std::optional<unsigned> offset_of(const clang::SourceManager& sources,
                                           clang::SourceLocation location) {
    const auto [file, offset] = sources.getDecomposedExpansionLoc(location);
    return file == sources.getMainFileID() ? std::optional(offset) : std::nullopt;
  }

  static std::optional<unsigned> first_declaration(const clang::ASTContext& context) {
    for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls())
      if (const auto offset = offset_of(context.getSourceManager(), declaration->getBeginLoc()))
        return offset;
    return std::nullopt;
  }

  bool has_macros_before(const clang::SourceManager& sources, unsigned first) const {
    unsigned limit = ~0U;
    for (const auto& [symbol, definition] : found_.by_symbol)
      limit = std::min(limit, definition.offset.value_or(first));
    for (unsigned i = 0; i < sources.local_sloc_entry_size(); ++i) {
      const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(i);
      if (!entry.isFile() || !entry.getFile().getName().ends_with("metamorph/annotations.h"))
        continue;
      clang::SourceLocation at = entry.getFile().getIncludeLoc();
      while (at.isValid() && !offset_of(sources, at))
        at = sources.getIncludeLoc(sources.getFileID(sources.getExpansionLoc(at)));
      if (at.isValid() && offset_of(sources, at) < limit) return true;
    }
    return false;
  }

  void add_members(const clang::DeclContext& scope, CallGraph& graph) {
    for (const clang::Decl* member : scope.decls()) {
      if (const auto* befriended = dyn_cast<clang::FriendDecl>(member))
        member = befriended->getFriendDecl();
      if (!member || member->isImplicit() ||
          !offset_of(member->getASTContext().getSourceManager(), member->getLocation()))
        continue;
      if (const clang::FunctionDecl* function = member->getAsFunction()) {
        if (function->doesThisDeclarationHaveABody()) add(*function, *member, graph);
      } else if (const auto* pattern = dyn_cast<clang::ClassTemplateDecl>(member)) {
        add_members(*pattern->getTemplatedDecl(), graph);
      } else if (const auto* inner = dyn_cast<clang::DeclContext>(member)) {
        add_members(*inner, graph);
      }
    }
  }

  // `whole` begins with the function's `template`, if it has one.
  void add(const clang::FunctionDecl& function, const clang::Decl& whole, CallGraph& graph) {
    const clang::ASTContext& context = function.getASTContext();
    const clang::SourceManager& sources = context.getSourceManager();
    Definition definition;
    llvm::raw_string_ostream name(definition.name);
    clang::PrintingPolicy policy = context.getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    function.printQualifiedName(name, policy);
    definition.line = sources.getExpansionLineNumber(function.getLocation());
    if (function.getLocation().isFileID())
      definition.offset = offset_of(sources, whole.getBeginLoc());
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
    if (method && method->isImplicitObjectMemberFunction() &&
        !clang::isa<clang::CXXConstructorDecl>(method)) {
      definition.parameters.push_back(shape_of(type_of(*method->getParent()), context));
      definition.parameter_names.emplace_back("self");
    }
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      definition.parameters.push_back(shape_of(parameter->getType(), context));
      definition.parameter_names.push_back(parameter->getNameAsString());
    }
    definition.result = shape_of(function.getReturnType(), context);
    definition.is_plain_function = is_plain_function(function);
    definition.reach = graph.reach_of(function);
    found_.by_symbol.emplace(symbol_of(function), std::move(definition));
  }

  Definitions& found_;
};

}  // namespace

llvm::Expected<Definitions> read_definitions(const Source& source) {
  Definitions found;
  const Parse parsed = parse(
      source, [&](clang::CompilerInstance&) { return std::make_unique<DefinitionReader>(found); },
      SystemBodies::parse);
  if (!parsed.complete)
    return failure("cannot read " + short_path(source.path) + ":\n" + parsed.diagnostics);
  return found;
}

}  // namespace metamorph::tool::suggest
