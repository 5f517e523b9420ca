#include "instrument/capture_probes.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Rewrite/Core/Rewriter.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "llvm/Support/xxhash.h"
#include "reader/constants.h"
#include "reader/places.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::FunctionDecl;
using clang::ParmVarDecl;
using clang::SourceLocation;

void find_definitions(const clang::Decl& declaration, std::vector<const FunctionDecl*>& found) {
  if (declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation()))
    return;
  if (const auto* befriending = dyn_cast<clang::FriendDecl>(&declaration)) {
    if (const clang::Decl* inner = befriending->getFriendDecl()) find_definitions(*inner, found);
  } else if (const auto* pattern = dyn_cast<clang::TemplateDecl>(&declaration)) {
    if (const clang::Decl* inner = pattern->getTemplatedDecl()) find_definitions(*inner, found);
  } else if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
    if (function->doesThisDeclarationHaveABody() && !function->isDefaulted() &&
        !function->isTemplateInstantiation() && function->getBody() != nullptr)
      found.push_back(function);
  } else if (const auto* scope = dyn_cast<clang::DeclContext>(&declaration)) {
    for (const clang::Decl* inner : scope->decls()) find_definitions(*inner, found);
  }
}

const clang::CompoundStmt& block_of(const FunctionDecl& function) {
  const clang::Stmt* body = function.getBody();
  if (const auto* coroutine = dyn_cast<clang::CoroutineBodyStmt>(body)) body = coroutine->getBody();
  if (const auto* attempt = dyn_cast<clang::CXXTryStmt>(body)) body = attempt->getTryBlock();
  return *clang::cast<clang::CompoundStmt>(body);
}

// The uses of parameters in one of a constructor's initialisers.
struct Uses {
  std::vector<const clang::DeclRefExpr*> references;
  bool has_lambda = false;

  void add(const clang::Stmt* statement) {
    if (statement == nullptr) return;
    has_lambda |= clang::isa<clang::LambdaExpr>(statement);
    const auto* reference = dyn_cast<clang::DeclRefExpr>(statement);
    if (reference && clang::isa<ParmVarDecl>(reference->getDecl())) references.push_back(reference);
    for (const clang::Stmt* child : statement->children()) add(child);
  }
};

// Whether an initialiser could move from it or modify it.
bool may_change(const clang::ValueDecl& parameter) {
  const clang::QualType type = parameter.getType();
  if (!type->getPointeeType().isNull()) return !type->getPointeeType().isConstQualified();
  return !type.isConstQualified() && !type.isTriviallyCopyableType(parameter.getASTContext());
}

// In the order in which they run, and only if the body may see other values than the caller gave.
std::vector<Uses> uses_before_body(const FunctionDecl& function) {
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function);
  if (constructor == nullptr) return {};
  std::vector<Uses> all;
  bool changes = false;
  for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
    Uses uses;
    if (initializer->isWritten()) uses.add(initializer->getInit());
    for (const clang::DeclRefExpr* use : uses.references) changes |= may_change(*use->getDecl());
    if (!uses.references.empty()) all.push_back(std::move(uses));
  }
  return changes ? all : std::vector<Uses>();
}

std::string name_of(const ParmVarDecl& parameter) {
  return parameter.getIdentifier() != nullptr
             ? parameter.getName().str()
             : fmt::format("metamorph_argument_{}", parameter.getFunctionScopeIndex());
}

std::string c_entry(const FunctionDecl& function, const std::string& key) {
  std::string addresses;
  for (const ParmVarDecl* parameter : function.parameters()) {
    const bool has_address = parameter->getStorageClass() != clang::SC_Register;
    addresses +=
        fmt::format(fmt::runtime(has_address ? "(const void*)&{0}, "
                                             : "(const void*)(__typeof__({0})[]){{{0}}}, "),
                    name_of(*parameter));
  }
  return fmt::format("metamorph_enter(0x{}ULL, 0, (const void*[]){{{}0}})", key, addresses);
}

std::string cxx_entry(const FunctionDecl& function, const std::string& key) {
  std::vector<std::string> arguments = {"0x" + key + "ULL",
                                        function.isTemplated() ? "true" : "false"};
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  if (method && method->isImplicitObjectMemberFunction() &&
      !clang::isa<clang::CXXConstructorDecl>(method))
    arguments.emplace_back("*this");
  for (const ParmVarDecl* parameter : function.parameters())
    arguments.push_back(name_of(*parameter) + (parameter->isParameterPack() ? "..." : ""));
  return fmt::format("::metamorph_probe::enter({})", fmt::join(arguments, ", "));
}

struct Insertion {
  SourceLocation at;
  std::string text;
};

struct Probe {
  std::vector<Insertion> insertions;
  std::string obstacle;
};

Probe probe_of(const FunctionDecl& function, const std::string& key) {
  const std::string entry =
      function.getLangOpts().CPlusPlus ? cxx_entry(function, key) : c_entry(function, key);
  const std::string at_once = fmt::format("METAMORPH_PROBE_AT_ONCE({})", entry);
  Probe probe;
  for (const ParmVarDecl* parameter : function.parameters()) {
    if (parameter->getIdentifier() == nullptr)
      probe.insertions.push_back({parameter->getLocation(), " " + name_of(*parameter) + " "});
  }
  if (const std::vector<Uses> early = uses_before_body(function); !early.empty()) {
    const Uses& first = early.front();
    if (first.has_lambda || first.references.size() > 1)
      return {{}, "its first initialiser may change one argument before another is read"};
    const SourceLocation at = first.references.front()->getLocation();
    const std::size_t length = first.references.front()->getDecl()->getName().size();
    probe.insertions.push_back({at, fmt::format("({}, ", at_once)});
    probe.insertions.push_back({at.getLocWithOffset(static_cast<int>(length)), ")"});
    return probe;
  }
  const bool allows_cleanup =
      !function.isConstexpr() && !clang::isa<clang::CoroutineBodyStmt>(function.getBody());
  const clang::CompoundStmt& block = block_of(function);
  // The inner block keeps first whatever must be, such as C's declarations and pragmas.
  probe.insertions.push_back(
      {block.getLBracLoc(),
       fmt::format("{{ {}; ", allows_cleanup ? "METAMORPH_PROBE(" + entry + ")" : at_once)});
  probe.insertions.push_back({block.getRBracLoc(), "}"});
  return probe;
}

class Prober : public clang::ASTConsumer {
 public:
  Prober(llvm::function_ref<bool(const std::string&)> is_wanted, Probing& result)
      : is_wanted_(is_wanted), result_(result) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    rewriter_.setSourceMgr(context.getSourceManager(), context.getLangOpts());
    std::vector<const FunctionDecl*> definitions;
    find_definitions(*context.getTranslationUnitDecl(), definitions);
    for (const FunctionDecl* function : definitions) ++bodies_[place_of_body(*function)];
    for (const FunctionDecl* function : definitions) {
      const std::string symbol = symbol_of(*function);
      if (is_wanted_(symbol)) result_.obstacles[symbol] = insert_probe(*function, symbol);
    }
    const clang::SourceManager& sources = context.getSourceManager();
    for (auto file = rewriter_.buffer_begin(); file != rewriter_.buffer_end(); ++file) {
      result_.files[real_path(sources, sources.getLocForStartOfFile(file->first))] =
          std::string(file->second.begin(), file->second.end());
    }
  }

 private:
  // A file that is included twice has one copy, so all its edits go to the first inclusion.
  SourceLocation in_first_inclusion(SourceLocation at) const {
    const clang::SourceManager& sources = rewriter_.getSourceMgr();
    const auto [file, offset] = sources.getDecomposedLoc(at);
    const clang::FileEntry* entry = sources.getFileEntryForID(file);
    return entry != nullptr ? sources.getComposedLoc(sources.translateFile(entry), offset) : at;
  }

  SourceLocation place_of_body(const FunctionDecl& function) const {
    return in_first_inclusion(block_of(function).getLBracLoc());
  }

  // Returns the obstacle, if there is one.
  std::string insert_probe(const FunctionDecl& function, const std::string& symbol) {
    if (bodies_[place_of_body(function)] > 1)
      return "its text is included more than once, and defines other functions too";
    const Probe probe = probe_of(function, probe_key(symbol));
    if (llvm::any_of(probe.insertions, [](const Insertion& one) { return !one.at.isFileID(); }))
      return "a macro writes its definition";
    for (const Insertion& insertion : probe.insertions)
      rewriter_.InsertText(in_first_inclusion(insertion.at), insertion.text);
    return probe.obstacle;
  }

  llvm::function_ref<bool(const std::string&)> is_wanted_;
  Probing& result_;
  clang::Rewriter rewriter_;
  std::map<SourceLocation, unsigned> bodies_;
};

}  // namespace

std::string probe_key(llvm::StringRef symbol) {
  return fmt::format("{:016x}", llvm::xxh3_64bits(symbol));
}

std::unique_ptr<clang::ASTConsumer> make_prober(
    llvm::function_ref<bool(const std::string& symbol)> is_wanted, Probing& result) {
  result = {};
  return std::make_unique<Prober>(is_wanted, result);
}

}  // namespace metamorph::tool
