#include "reader/generators.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "reader/snippets.h"

namespace metamorph::tool {
namespace {

template <class Found>
Found* find_in(const clang::DeclContext& scope, llvm::StringRef name) {
  return scope.lookup(&scope.getParentASTContext().Idents.get(name)).find_first<Found>();
}

}  // namespace

const clang::NamespaceDecl* runtime_namespace(const clang::ASTContext& context) {
  return find_in<clang::NamespaceDecl>(*context.getTranslationUnitDecl(), "metamorph");
}

Generators::Generators(clang::Sema& sema, const Helpers& helpers) {
  read_source(sema.Context);
  for (const Tokens type : helpers.generated_types()) read_helper(sema, type);
}

bool Generators::cover(clang::QualType type) const {
  if (types_.contains(type.getCanonicalType().getTypePtr())) return true;
  const clang::TagDecl* tag = type->getAsTagDecl();
  return tag && names_.count(tag->getName().str()) > 0;
}

void Generators::read_source(const clang::ASTContext& context) {
  const clang::NamespaceDecl* runtime = runtime_namespace(context);
  auto* generator = runtime ? find_in<clang::ClassTemplateDecl>(*runtime, "Generator") : nullptr;
  if (!generator) return;
  for (const clang::ClassTemplateSpecializationDecl* full : generator->specializations())
    if (full->isExplicitSpecialization())
      types_.insert(full->getTemplateArgs()[0].getAsType().getCanonicalType().getTypePtr());
  llvm::SmallVector<clang::ClassTemplatePartialSpecializationDecl*> partials;
  generator->getPartialSpecializations(partials);
  for (const clang::ClassTemplatePartialSpecializationDecl* partial : partials)
    if (const auto* family =
            partial->getTemplateArgs()[0].getAsType()->getAs<clang::TemplateSpecializationType>())
      names_.insert(family->getTemplateName().getAsTemplateDecl()->getNameAsString());
}

void Generators::read_helper(clang::Sema& sema, Tokens type) {
  const Silence silence(sema.getDiagnostics());
  const clang::SourceManager& sources = sema.getSourceManager();
  const auto end = [&](const Token& /*token*/) {
    return sources.getLocForEndOfFile(sources.getMainFileID());
  };
  const auto parsed = parse_type(
      sema, {type, end, sema.Context.getTranslationUnitDecl(), /*ends_with_angle=*/true});
  if (parsed && parsed->getArgument().getKind() == clang::TemplateArgument::Type) {
    types_.insert(parsed->getArgument().getAsType().getCanonicalType().getTypePtr());
    return;
  }
  const Tokens name = type.take_until([](const Token& token) { return token.is_any({"<", ">"}); });
  if (!name.empty()) names_.insert(name.back().text.str());
}

}  // namespace metamorph::tool
