#include "instrument/mutants_finder.h"

#include <map>
#include <set>
#include <utility>

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "instrument/mutants_operators.h"
#include "llvm/ADT/SetVector.h"
#include "reader/constants.h"

namespace metamorph::tool {
namespace {

using llvm::dyn_cast;

/// A comment with this word keeps mutants off its line.
constexpr llvm::StringLiteral opt_out = "NOMUTATE";

/// Every function outside system headers, with the instantiations of templates.
std::vector<clang::FunctionDecl*> functions_of(clang::ASTContext& context) {
  llvm::SetVector<clang::Decl*> decls;
  const auto add_all = [&](const auto& range) {
    for (clang::Decl* decl : range)
      if (!context.getSourceManager().isInSystemHeader(decl->getLocation())) decls.insert(decl);
  };
  add_all(context.getTranslationUnitDecl()->decls());
  std::vector<clang::FunctionDecl*> functions;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows while it is read.
  for (std::size_t i = 0; i < decls.size(); ++i) {
    clang::Decl* decl = decls[i];
    if (const auto* befriended = dyn_cast<clang::FriendDecl>(decl))
      decl = befriended->getFriendDecl();
    if (decl == nullptr || decl->isInvalidDecl()) continue;
    if (auto* function = dyn_cast<clang::FunctionDecl>(decl))
      functions.push_back(function);
    else if (const auto* generic = dyn_cast<clang::FunctionTemplateDecl>(decl))
      add_all(generic->specializations());
    else if (const auto* generic_class = dyn_cast<clang::ClassTemplateDecl>(decl))
      add_all(generic_class->specializations());
    else if (const auto* scope = dyn_cast<clang::DeclContext>(decl))
      add_all(scope->decls());
  }
  llvm::erase_if(functions, [](const auto* function) { return function->isDependentContext(); });
  return functions;
}

/// `types(...)` asks for instantiations that only the companion would otherwise make.
std::vector<const clang::FunctionDecl*> instantiate(clang::Sema& sema,
                                                    llvm::ArrayRef<std::string> annotated) {
  const std::set<std::string> symbols(annotated.begin(), annotated.end());
  std::vector<const clang::FunctionDecl*> found;
  for (clang::FunctionDecl* function : functions_of(sema.getASTContext())) {
    if (symbols.count(symbol_of(*function)) == 0) continue;
    if (function->isImplicitlyInstantiable() && !function->isDefined())
      sema.InstantiateFunctionDefinition(function->getLocation(), function, /*Recursive=*/true);
    found.push_back(function);
  }
  return found;
}

clang::FileID file_of_body(const clang::FunctionDecl& function) {
  const clang::SourceManager& sources = function.getASTContext().getSourceManager();
  const clang::Stmt* body = function.getBody();
  if (body == nullptr || sources.isInSystemHeader(body->getBeginLoc())) return {};
  return sources.getFileID(sources.getExpansionLoc(body->getBeginLoc()));
}

bool opts_out(const FileSpan& span, const clang::SourceManager& sources) {
  // The bound keeps the time linear in a file of one long line.
  constexpr std::size_t max_line_length = 1000;
  const llvm::StringRef rest = sources.getBufferData(span.file).substr(span.begin, max_line_length);
  return rest.split('\n').first.contains(opt_out);
}

/// A template's code is seen once for each instantiation, and a macro's argument once for each
/// use. A change must suit them all.
class Ballot {
 public:
  void add(const clang::FunctionDecl& function, clang::FileID file) {
    const clang::ASTContext& context = function.getASTContext();
    const clang::SourceManager& sources = context.getSourceManager();
    const clang::FileEntry* entry = sources.getFileEntryForID(file);
    if (entry == nullptr) return;
    const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
    const clang::FunctionDecl& written = pattern != nullptr ? *pattern : function;
    Mutant mutant;
    mutant.function = written.getQualifiedNameAsString();
    mutant.symbol = symbol_of(function);
    mutant.function_first_line = sources.getExpansionLineNumber(written.getBeginLoc());
    mutant.function_last_line = sources.getExpansionLineNumber(written.getEndLoc());
    const std::string path = entry->tryGetRealPathName().str();

    std::set<std::pair<const clang::Stmt*, const Site*>> counted;
    for (const Place& place : places_in(function)) {
      if (place.span.file != file || opts_out(place.span, sources)) continue;
      Site& site = sites_[{path, place.span.begin, place.span.end}];
      // An implicit call of a constructor or a conversion has the span of its operand.
      if (counted.count({place.parent, &site}) == 0) ++site.visits;
      counted.emplace(place.code, &site);
      mutant.line = sources.getLineNumber(file, place.span.begin);
      for (Replacement& replacement : replacements_at(place, context)) {
        mutant.change = {path, place.span.begin, place.span.end, replacement.form,
                         std::move(replacement.text)};
        ++site.votes.try_emplace(mutant.change, mutant, 0).first->second.second;
      }
    }
  }

  std::vector<Mutant> unanimous() const {
    std::vector<Mutant> mutants;
    for (const auto& [key, site] : sites_)
      for (const auto& [change, vote] : site.votes)
        if (vote.second >= site.visits) mutants.push_back(vote.first);
    return mutants;
  }

 private:
  struct Site {
    unsigned visits = 0;
    std::map<Change, std::pair<Mutant, unsigned>> votes;
  };
  std::map<std::tuple<std::string, unsigned, unsigned>, Site> sites_;
};

/// Through macros, two expressions can overlap without one holding the other.
std::vector<Mutant> properly_nested(const std::map<Change, const Mutant*>& sorted) {
  std::vector<Mutant> kept;
  std::vector<const Change*> open;
  for (const auto& [change, mutant] : sorted) {
    while (!open.empty() && (open.back()->file != change.file || open.back()->end <= change.begin))
      open.pop_back();
    if (!open.empty() && open.back()->end < change.end) continue;
    open.push_back(&change);
    kept.push_back(*mutant);
  }
  return kept;
}

}  // namespace

SourceMutants find_mutants(clang::Sema& sema, llvm::ArrayRef<std::string> annotated) {
  clang::ASTContext& context = sema.getASTContext();
  const std::vector<const clang::FunctionDecl*> roots = instantiate(sema, annotated);
  std::set<clang::FileID> files{context.getSourceManager().getMainFileID()};
  for (const clang::FunctionDecl* root : roots) files.insert(file_of_body(*root));
  files.erase(clang::FileID());

  Ballot ballot;
  for (const clang::FunctionDecl* function : functions_of(context))
    if (function->doesThisDeclarationHaveABody() && files.count(file_of_body(*function)) != 0)
      ballot.add(*function, file_of_body(*function));
  return {ballot.unanimous(), harvest_constants(context, roots)};
}

std::vector<Mutant> reachable_mutants(llvm::ArrayRef<SourceMutants> sources,
                                      llvm::ArrayRef<std::string> annotated) {
  std::set<std::string> reached(annotated.begin(), annotated.end());
  std::vector<std::string> pending(reached.begin(), reached.end());
  while (!pending.empty()) {
    const std::string symbol = std::move(pending.back());
    pending.pop_back();
    for (const SourceMutants& source : sources)
      if (const auto found = source.calls.find(symbol); found != source.calls.end())
        for (const std::string& callee : found->second.symbols)
          if (reached.insert(callee).second) pending.push_back(callee);
  }
  std::map<Change, const Mutant*> sorted;
  for (const SourceMutants& source : sources)
    for (const Mutant& mutant : source.mutants)
      if (reached.count(mutant.symbol) != 0) sorted.emplace(mutant.change, &mutant);
  return properly_nested(sorted);
}

}  // namespace metamorph::tool
