#include "reader/placement.h"

#include <algorithm>
#include <map>

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "fmt/core.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::isa;

// The declarations of the files that hold macro annotations, by position.
class Positions {
 public:
  Positions(const std::deque<Annotation>& annotations, const clang::ASTContext& context)
      : sources_(context.getSourceManager()) {
    for (const Annotation& annotation : annotations)
      if (annotation.is_macro) files_[sources_.getFileID(annotation.at)];
    if (files_.empty()) return;
    add_members(*context.getTranslationUnitDecl());
  }

  clang::Decl* declaration_after(const Annotation& macro) {
    const Entries& entries = files_[sources_.getFileID(macro.at)];
    const unsigned start = sources_.getFileOffset(sources_.getExpansionLoc(macro.name));
    const auto next =
        std::find_if(entries.lower_bound(start), entries.end(), [&](const auto& entry) {
          return comes_before(sources_, macro.name, entry.second->getLocation());
        });
    if (next == entries.end()) return nullptr;
    const bool in_reach = macro.limit.isInvalid() || sources_.isBeforeInTranslationUnit(
                                                         next->second->getLocation(), macro.limit);
    return in_reach ? next->second : nullptr;
  }

 private:
  /// By the offset of the name, or of the end of the macro that holds the name.
  using Entries = std::multimap<unsigned, clang::Decl*>;

  void add_members(const clang::DeclContext& context) {
    for (clang::Decl* declaration : context.noload_decls()) add(declaration);
  }

  void add(clang::Decl* declaration) {
    if (const auto* befriended = dyn_cast<clang::FriendDecl>(declaration))
      declaration = befriended->getFriendDecl();
    if (const auto* pattern = llvm::dyn_cast_or_null<clang::RedeclarableTemplateDecl>(declaration))
      declaration = pattern->getTemplatedDecl();
    if (!declaration || declaration->isImplicit() || declaration->getLocation().isInvalid()) return;
    const clang::SourceLocation end =
        sources_.getExpansionRange(declaration->getLocation()).getEnd();
    const auto file = files_.find(sources_.getFileID(end));
    if (file != files_.end() && !is_part_of_next(*declaration))
      file->second.emplace(sources_.getFileOffset(end), declaration);
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl>(declaration) ||
        (file != files_.end() && isa<clang::RecordDecl>(declaration)))
      add_members(*clang::cast<clang::DeclContext>(declaration));
  }

  // As in `extern "C" struct node* first(void)`.
  static bool is_part_of_next(const clang::Decl& declaration) {
    if (const auto* linkage = dyn_cast<clang::LinkageSpecDecl>(&declaration))
      return !linkage->hasBraces();
    const auto* tag = dyn_cast<clang::TagDecl>(&declaration);
    return tag && !tag->isThisDeclarationADefinition() && !tag->isFreeStanding();
  }

  const clang::SourceManager& sources_;
  std::map<clang::FileID, Entries> files_;
};

void report_misplaced(const Annotation& annotation, const clang::Decl* declaration,
                      Diagnostics& diagnostics) {
  const auto* named = llvm::dyn_cast_or_null<clang::NamedDecl>(declaration);
  if (!named || named->getDeclName().isEmpty())
    return diagnostics.error(annotation.at,
                             fmt::format("{} must stand in front of a function's declaration, in a "
                                         "namespace or a class",
                                         annotation.spelling()));
  diagnostics.error(annotation.at, fmt::format("{} must stand on a function, and '{}' is not one",
                                               annotation.spelling(), named->getNameAsString()));
  diagnostics.note(named->getLocation(), "declared here");
}

}  // namespace

bool comes_before(const clang::SourceManager& sources, clang::SourceLocation macro,
                  clang::SourceLocation token) {
  if (token.isInvalid()) return false;
  const clang::SourceLocation use = sources.getExpansionLoc(macro);
  if (use == sources.getExpansionLoc(token)) return sources.isBeforeInTranslationUnit(macro, token);
  return sources.isBeforeInTranslationUnit(use, sources.getFileLoc(token));
}

std::vector<AnnotatedFunction> place_annotations(std::deque<Annotation>& annotations,
                                                 clang::ASTContext& context,
                                                 Diagnostics& diagnostics) {
  Positions positions(annotations, context);
  std::vector<AnnotatedFunction> functions;
  llvm::DenseMap<const clang::Decl*, std::size_t> indices;
  // A header without a guard shows the same annotation again.
  std::set<std::tuple<const clang::Decl*, const char*, std::string>> seen;
  for (Annotation& annotation : annotations) {
    if (annotation.is_macro) annotation.declarations = {positions.declaration_after(annotation)};
    if (annotation.declarations.empty()) report_misplaced(annotation, nullptr, diagnostics);
    for (clang::Decl* declaration : annotation.declarations) {
      clang::FunctionDecl* function = declaration ? declaration->getAsFunction() : nullptr;
      if (!function) {
        report_misplaced(annotation, declaration, diagnostics);
        continue;
      }
      const clang::Decl* key = function->getCanonicalDecl();
      const char* text = context.getSourceManager().getCharacterData(annotation.at);
      if (!seen.emplace(key, text, annotation.spelling() + annotation.text).second) continue;
      const auto [index, is_new] = indices.try_emplace(key, functions.size());
      if (is_new) functions.emplace_back();
      AnnotatedFunction& declarations = functions[index->second];
      if (declarations.empty() || declarations.back().function != function)
        declarations.push_back({function, {}});
      declarations.back().annotations.push_back(&annotation);
    }
  }
  return functions;
}

}  // namespace metamorph::tool
