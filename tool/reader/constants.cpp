#include "reader/constants.h"

#include <utility>
#include <vector>

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include "reader/constants_scan.h"

namespace metamorph::tool {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// A table keeps its first numbers only, to leave room for those of the code around it.
constexpr std::size_t max_table_numbers = 64;

const clang::FunctionDecl& pattern_of(const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  return pattern != nullptr ? *pattern : function;
}

/// Keeps apart the file-local names of different files.
std::string file_suffix(const clang::NamedDecl& decl) {
  if (decl.isExternallyVisible()) return {};
  const clang::SourceManager& sources = decl.getASTContext().getSourceManager();
  const clang::FileID file =
      sources.getFileID(sources.getExpansionLoc(decl.getCanonicalDecl()->getLocation()));
  const clang::FileEntry* entry = sources.getFileEntryForID(file);
  if (entry == nullptr) return {};
  return "@" + llvm::utohexstr(llvm::xxh3_64bits(entry->tryGetRealPathName()));
}

/// The name of an unnamed type holds a path, which JSON may be unable to hold.
std::string valid_utf8(const std::string& name) {
  return llvm::json::isUTF8(name) ? name : llvm::json::fixUTF8(name);
}

std::string symbol_of_any(const clang::NamedDecl& decl) {
  if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl)) return symbol_of(*function);
  const auto* variable = dyn_cast<clang::VarDecl>(&decl);
  if (variable != nullptr && variable->isExternC()) return decl.getNameAsString();
  return valid_utf8(decl.getQualifiedNameAsString()) + file_suffix(decl);
}

class Harvester {
 public:
  explicit Harvester(clang::ASTContext& context) : context_(context), scanner_(context) {}

  void add_annotated(const clang::FunctionDecl& function) {
    reach(function);
    // The object's state often comes from constants in its constructors.
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
    if (method == nullptr || method->isStatic()) return;
    for (const clang::CXXConstructorDecl* constructor : method->getParent()->ctors())
      if (!constructor->isImplicit()) late_links_.emplace_back(&function, constructor);
  }

  void add_linkable_definitions() {
    std::vector<const clang::DeclContext*> scopes{context_.getTranslationUnitDecl()};
    while (!scopes.empty()) {
      const clang::DeclContext* scope = scopes.back();
      scopes.pop_back();
      for (const clang::Decl* decl : scope->decls()) {
        if (decl->isImplicit() || scanner_.is_system(*decl)) continue;
        if (const auto* generic = dyn_cast<clang::TemplateDecl>(decl))
          decl = generic->getTemplatedDecl();
        if (decl == nullptr || decl->isInvalidDecl()) continue;
        if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(decl))
          scopes.push_back(llvm::cast<clang::DeclContext>(decl));
        else
          add_if_linkable(*decl);
      }
    }
  }

  ConstantGraph finish() {
    scan_pending();
    for (const auto& [from, to] : late_links_) link(*from, *to);
    scan_pending();
    return std::move(graph_);
  }

 private:
  void add_if_linkable(const clang::Decl& decl) {
    if (const auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
      if (variable->hasInit() && !variable->isInline() && variable->isExternallyVisible())
        reach(*variable);
      return;
    }
    const auto* function = dyn_cast<clang::FunctionDecl>(&decl);
    if (function == nullptr || !function->doesThisDeclarationHaveABody()) return;
    // A virtual call may land in any overrider.
    if (const auto* method = dyn_cast<clang::CXXMethodDecl>(function))
      add_as_overrider(*method->getCanonicalDecl());
    // A template in the main file may be instantiated explicitly for other files.
    const bool shared_template =
        function->isTemplated() && !context_.getSourceManager().isInMainFile(decl.getLocation());
    if (!function->isInlined() && !shared_template && function->isExternallyVisible())
      reach(*function);
  }

  void add_as_overrider(const clang::CXXMethodDecl& overrider) {
    llvm::SmallVector<const clang::CXXMethodDecl*> bases(overrider.overridden_methods());
    llvm::SmallPtrSet<const clang::CXXMethodDecl*, 4> seen;
    while (!bases.empty()) {
      const clang::CXXMethodDecl* base = bases.pop_back_val();
      if (!seen.insert(base).second) continue;
      late_links_.emplace_back(base, &overrider);
      llvm::append_range(bases, base->overridden_methods());
    }
  }

  void reach(const clang::NamedDecl& decl) {
    if (reached_.insert(decl.getCanonicalDecl()).second) pending_.push_back(&decl);
  }

  void link(const clang::NamedDecl& from, const clang::NamedDecl& to) {
    reach(to);
    std::vector<std::string>& symbols = graph_[symbol(from)].symbols;
    if (symbols.size() >= max_reached_symbols) return;
    const std::string& target = symbol(to);
    if (!llvm::is_contained(symbols, target)) symbols.push_back(target);
  }

  /// The reference lasts until the next call.
  const std::string& symbol(const clang::NamedDecl& decl) {
    const auto* function = dyn_cast<clang::FunctionDecl>(&decl);
    const clang::NamedDecl& named = function != nullptr ? pattern_of(*function) : decl;
    std::string& known = symbols_[named.getCanonicalDecl()];
    if (known.empty()) known = symbol_of_any(named);
    return known;
  }

  void scan_pending() {
    while (!pending_.empty()) {
      const clang::NamedDecl& decl = *pending_.back();
      pending_.pop_back();
      const std::vector<const clang::Stmt*> code = code_of(decl);
      if (code.empty()) continue;
      Constants& constants = graph_[symbol(decl)].constants;
      for (const clang::NamedDecl* used : scanner_.scan(code, constants)) link(decl, *used);
      if (isa<clang::FunctionDecl>(decl)) continue;
      constants.integers.resize(std::min(constants.integers.size(), max_table_numbers));
      constants.reals.resize(std::min(constants.reals.size(), max_table_numbers));
    }
  }

  static std::vector<const clang::Stmt*> code_of(const clang::NamedDecl& decl) {
    std::vector<const clang::Stmt*> code;
    if (const auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
      code.push_back(variable->getAnyInitializer());
    } else if (const auto* field = dyn_cast<clang::FieldDecl>(&decl)) {
      code.push_back(field->getInClassInitializer());
    } else if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
      // A template that this source does not instantiate still has its literals.
      const clang::FunctionDecl* definition = nullptr;
      if (!function->hasBody(definition) && !pattern_of(*function).hasBody(definition)) return {};
      if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition))
        for (const clang::CXXCtorInitializer* initializer : constructor->inits())
          code.push_back(initializer->getInit());
      code.push_back(definition->getBody());
    }
    llvm::erase(code, nullptr);
    return code;
  }

  clang::ASTContext& context_;
  ConstantScanner scanner_;
  ConstantGraph graph_;
  std::vector<const clang::NamedDecl*> pending_;
  /// Made last, so that what a function's own code mentions comes first.
  std::vector<std::pair<const clang::NamedDecl*, const clang::NamedDecl*>> late_links_;
  llvm::DenseSet<const clang::Decl*> reached_;
  llvm::DenseMap<const clang::Decl*, std::string> symbols_;
};

}  // namespace

std::string symbol_of(const clang::FunctionDecl& function) {
  const clang::FunctionDecl& pattern = pattern_of(function);
  if (pattern.isExternC()) return pattern.getNameAsString();
  std::string symbol = pattern.getQualifiedNameAsString() + "(";
  llvm::ListSeparator comma;
  if (const auto* type = pattern.getType()->getAs<clang::FunctionProtoType>())
    for (const clang::QualType parameter : type->param_types()) {
      symbol += llvm::StringRef(comma);
      symbol += parameter.getCanonicalType().getUnqualifiedType().getAsString(
          pattern.getASTContext().getPrintingPolicy());
    }
  return valid_utf8(symbol) + ")" + file_suffix(pattern);
}

ConstantGraph harvest_constants(clang::ASTContext& context,
                                llvm::ArrayRef<const clang::FunctionDecl*> annotated) {
  Harvester harvester(context);
  for (const clang::FunctionDecl* function : annotated) harvester.add_annotated(*function);
  harvester.add_linkable_definitions();
  return harvester.finish();
}

}  // namespace metamorph::tool
