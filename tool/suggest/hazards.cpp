#include "suggest/hazards.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "reader/constants.h"
#include "reader/type_names.h"
#include "suggest/library.h"

namespace metamorph::tool::suggest {
namespace {

using clang::Decl;
using clang::dyn_cast;
using clang::FunctionDecl;
using clang::isa;
using clang::QualType;
using Node = CallGraph::Node;
using Types = llvm::SetVector<const clang::Type*>;

std::string quoted(const clang::NamedDecl& declaration) {
  const auto* member_of = dyn_cast<clang::CXXRecordDecl>(declaration.getDeclContext());
  if (member_of && is_standard(declaration)) return "'std::" + member_of->getNameAsString() + "'";
  return "'" + declaration.getQualifiedNameAsString() + "'";
}

const clang::CXXRecordDecl* class_of(const clang::Type& type) {
  const clang::CXXRecordDecl* record = type.getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record ? record->getDefinition() : nullptr;
}

// The types that these are made of or point to. The standard library's count by their arguments.
Types with_parts(llvm::ArrayRef<QualType> wholes) {
  Types types;
  const auto add = [&](QualType type) {
    if (!type.isNull()) types.insert(type.getCanonicalType()->getBaseElementTypeUnsafe());
  };
  llvm::for_each(wholes, add);
  for (std::size_t visited = 0; visited < types.size();) {
    const QualType type(types[visited++], 0);
    add(type->getPointeeType());
    llvm::for_each(type_arguments(type), add);
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (!record || !record->getDefinition() || is_standard(*record)) continue;
    for (const clang::FieldDecl* field : record->getDefinition()->fields()) add(field->getType());
    if (const clang::CXXRecordDecl* derived = class_of(*type))
      for (const clang::CXXBaseSpecifier& base : derived->bases()) add(base.getType());
  }
  return types;
}

bool may_lead_to_code(QualType whole) {
  return llvm::any_of(with_parts(whole), [](const clang::Type* type) {
    const clang::CXXRecordDecl* record = class_of(*type);
    return type->isFunctionType() || (record && record->isPolymorphic());
  });
}

bool prints_to_terminal(const clang::CallExpr& call) {
  const FunctionDecl* callee = call.getDirectCallee();
  if (!callee || !callee->getIdentifier() || !callee->isExternC() ||
      !writes_to_stream(callee->getName()))
    return false;
  return llvm::any_of(call.arguments(), [](const clang::Expr* argument) {
    const auto* name = dyn_cast<clang::DeclRefExpr>(argument->IgnoreParenImpCasts());
    return name && name->getDecl()->getIdentifier() && is_terminal(name->getDecl()->getName());
  });
}

class NodeReader {
 public:
  NodeReader(const Decl& declaration, const clang::SourceManager& sources)
      : sources_(sources), is_trusted_(is_standard(declaration)) {
    if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) read_function(*function);
    if (const auto* variable = dyn_cast<clang::VarDecl>(&declaration)) read_variable(*variable);
    if (const auto* record = dyn_cast<clang::CXXRecordDecl>(&declaration)) read_class(*record);
    while (!pending_.empty())
      if (const clang::Stmt* code = pending_.pop_back_val()) read_code(*code);
  }

  Node take() { return std::move(node_); }

 private:
  // What the standard library calls outside itself counts only if it is the user's code.
  void use(const Decl* used) {
    if (!used || (is_trusted_ && !is_standard(*used) && is_library(*used))) return;
    node_.uses.push_back(used->getCanonicalDecl());
  }

  bool is_library(const Decl& declaration) const {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    const Decl& first = *declaration.getCanonicalDecl();
    if (function && function->isDefined() && !function->isExternC()) return false;
    return first.isImplicit() || first.getLocation().isInvalid() ||
           sources_.isInSystemHeader(first.getLocation());
  }

  void use_class(QualType type) {
    if (!type.isNull()) use(class_of(*type));
  }

  static std::string standard_hazard(const clang::NamedDecl& declaration) {
    for (const auto* named = &declaration; named;
         named = dyn_cast<clang::NamedDecl>(named->getDeclContext())) {
      if (!named->getIdentifier()) continue;
      if (named->getName() == "path") break;
      if (is_standard_file_access(named->getName()))
        return "uses " + quoted(declaration) + ", which may touch files";
    }
    return "";
  }

  void read_function(const FunctionDecl& function) {
    if (is_trusted_) node_.hazard = standard_hazard(function);
    if (function.isReplaceableGlobalAllocationFunction() && !function.isDefined()) return;
    if (!is_trusted_ && is_library(function) && function.getIdentifier() &&
        !isa<clang::CXXMethodDecl>(function) && read_library_function(function))
      return;
    const FunctionDecl* definition = function.getDefinition();
    if (!definition) {
      // A template's member is instantiated only if something calls it.
      node_.is_undefined = !is_trusted_ && !function.isImplicit() && !function.isDefaulted() &&
                           !function.isPureVirtual() && !function.isDeleted() &&
                           !has_defined_pattern(function);
      return;
    }
    if (!is_trusted_ && (definition->isInvalidDecl() || definition->isTemplated()))
      node_.hazard = "reaches " + quoted(function) + ", whose callees cannot be seen";
    pending_.push_back(definition->getBody());
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition))
      for (const clang::CXXCtorInitializer* initializer : constructor->inits())
        pending_.push_back(initializer->getInit());
  }

  static bool has_defined_pattern(const FunctionDecl& function) {
    const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
    return pattern && pattern->isDefined() && !function.isUsed();
  }

  // Returns whether its name and header settle the matter.
  bool read_library_function(const FunctionDecl& function) {
    const llvm::StringRef name = function.getName();
    if (const char* effect = effect_of_c_function(name)) {
      node_.hazard = "calls " + quoted(function) + ", which may " + effect;
      return true;
    }
    return is_harmless_c_function(
        name, sources_.getFilename(sources_.getExpansionLoc(function.getLocation())),
        function.getBuiltinID() != 0);
  }

  void read_variable(const clang::VarDecl& variable) {
    if (is_trusted_) {
      node_.hazard = standard_hazard(variable);
      return;
    }
    const clang::Expr* value = variable.getAnyInitializer();
    const QualType type = variable.getType();
    const bool is_fixed = value && type.isConstant(variable.getASTContext()) &&
                          (type->isFunctionPointerType() || !type->isPointerType());
    if (!is_fixed && may_lead_to_code(type))
      node_.hazard = "uses " + quoted(variable) + ", through which it may call anything";
    pending_.push_back(value);
  }

  // What may run once an object exists, without any code that names it.
  void read_class(const clang::CXXRecordDecl& declaration) {
    const clang::CXXRecordDecl& record = *declaration.getDefinition();
    use(record.getDestructor());
    for (const clang::CXXMethodDecl* method : record.methods())
      if (method->isVirtual()) use(method);
    for (const clang::FieldDecl* field : record.fields()) use_class(field->getType());
    for (const clang::CXXBaseSpecifier& base : record.bases()) use_class(base.getType());
  }

  void use_named(const clang::ValueDecl* named) {
    const auto* variable = dyn_cast<clang::VarDecl>(named);
    if (isa<FunctionDecl>(named) ||
        (variable && variable->hasGlobalStorage() && !variable->isStaticLocal()))
      use(named);
  }

  void read_code(const clang::Stmt& code) {
    if (const auto* call = dyn_cast<clang::CallExpr>(&code); call && prints_to_terminal(*call))
      return llvm::append_range(pending_, call->arguments());
    llvm::append_range(pending_, code.children());
    if (!is_trusted_ && isa<clang::AsmStmt>(code)) node_.hazard = "runs assembly code";
    if (!is_trusted_ && isa<clang::RecoveryExpr>(code))
      node_.hazard = "reaches code that Clang cannot compile";
    if (const auto* statement = dyn_cast<clang::DeclStmt>(&code))
      for (const Decl* local : statement->decls())
        if (const auto* cleanup = local->getAttr<clang::CleanupAttr>())
          use(cleanup->getFunctionDecl());
    if (const auto* expression = dyn_cast<clang::Expr>(&code)) read_expression(*expression);
  }

  void read_expression(const clang::Expr& code) {
    if (code.isPRValue()) use_class(code.getType());
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&code)) use_named(name->getDecl());
    if (const auto* member = dyn_cast<clang::MemberExpr>(&code)) use_named(member->getMemberDecl());
    if (const auto* made = dyn_cast<clang::CXXConstructExpr>(&code)) use(made->getConstructor());
    if (const auto* made = dyn_cast<clang::CXXInheritedCtorInitExpr>(&code))
      use(made->getConstructor());
    if (const auto* made = dyn_cast<clang::CXXNewExpr>(&code)) use(made->getOperatorNew());
    if (const auto* ended = dyn_cast<clang::CXXDeleteExpr>(&code)) {
      use(ended->getOperatorDelete());
      use_class(ended->getDestroyedType());
    }
    if (const auto* given = dyn_cast<clang::CXXDefaultArgExpr>(&code))
      pending_.push_back(given->getExpr());
    if (const auto* given = dyn_cast<clang::CXXDefaultInitExpr>(&code))
      pending_.push_back(given->getExpr());
    if (const auto* list = dyn_cast<clang::InitListExpr>(&code))
      pending_.push_back(list->getArrayFiller());
    if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&code))
      if (!is_trusted_ && cast->getType()->isFunctionPointerType() &&
          llvm::is_contained({clang::CK_BitCast, clang::CK_IntegralToPointer}, cast->getCastKind()))
        node_.hazard = "casts an address to a function, so it may call anything";
  }

  const clang::SourceManager& sources_;
  bool is_trusted_;
  Node node_;
  llvm::SmallVector<const clang::Stmt*> pending_;
};

// The constructors, comparisons and printers that the runtime may call for a class.
void add_runtime_calls(const clang::CXXRecordDecl& record, llvm::SetVector<const Decl*>& reached,
                       std::vector<QualType>& drawn) {
  reached.insert(record.getCanonicalDecl());
  for (const clang::CXXConstructorDecl* constructor : record.ctors()) {
    if (constructor->getAccess() != clang::AS_public) continue;
    reached.insert(constructor->getCanonicalDecl());
    for (const clang::ParmVarDecl* one : constructor->parameters()) drawn.push_back(one->getType());
  }
  clang::ASTContext& context = record.getASTContext();
  std::vector<clang::DeclarationName> names{&context.Idents.get("PrintTo")};
  for (const auto symbol :
       {clang::OO_Equal, clang::OO_EqualEqual, clang::OO_Less, clang::OO_LessLess})
    names.push_back(context.DeclarationNames.getCXXOperatorName(symbol));
  const auto takes_it = [&](const clang::ParmVarDecl* parameter) {
    return class_of(*parameter->getType().getNonReferenceType()) == &record;
  };
  for (const clang::DeclarationName name : names)
    for (const clang::DeclContext* scope :
         {static_cast<const clang::DeclContext*>(&record), record.getEnclosingNamespaceContext()})
      for (const clang::NamedDecl* found : scope->lookup(name))
        if (const auto* function = dyn_cast<FunctionDecl>(found))
          if (scope == &record || llvm::any_of(function->parameters(), takes_it))
            reached.insert(function->getCanonicalDecl());
}

llvm::SetVector<const Decl*> roots_of(const FunctionDecl& function) {
  llvm::SetVector<const Decl*> roots;
  roots.insert(function.getCanonicalDecl());
  std::vector<QualType> drawn;
  for (const clang::ParmVarDecl* one : function.parameters()) drawn.push_back(one->getType());
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&function); method && !method->isStatic())
    drawn.push_back(type_of(*method->getParent()));
  drawn.push_back(function.getReturnType());
  while (!drawn.empty())
    for (const clang::Type* type : with_parts(std::exchange(drawn, {})))
      if (const clang::CXXRecordDecl* record = class_of(*type))
        if (!is_standard(*record) && !roots.contains(record->getCanonicalDecl()))
          add_runtime_calls(*record, roots, drawn);
  return roots;
}

}  // namespace

Reach CallGraph::reach_of(const FunctionDecl& function) {
  Reach reach;
  llvm::SetVector<const Decl*> reached = roots_of(function);
  for (std::size_t i = 0; i < reached.size() && reach.hazard.empty(); ++i) {
    const auto [entry, is_new] = nodes_.try_emplace(reached[i]);
    Node& node = entry->second;
    if (is_new) node = NodeReader(*reached[i], context_.getSourceManager()).take();
    reach.hazard = node.hazard;
    if (const auto* callee = dyn_cast<FunctionDecl>(reached[i]); callee && node.is_undefined)
      reach.undefined.emplace(symbol_of(*callee), quoted(*callee));
    reached.insert(node.uses.begin(), node.uses.end());
  }
  return reach;
}

}  // namespace metamorph::tool::suggest
