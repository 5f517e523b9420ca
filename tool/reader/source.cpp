#include "reader/source.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "fmt/core.h"
#include "llvm/Support/xxhash.h"
#include "reader/c_interface.h"
#include "reader/constants.h"
#include "reader/functions.h"
#include "reader/generators.h"
#include "reader/macros.h"
#include "reader/places.h"

namespace metamorph::tool {
namespace {

using clang::dyn_cast;
using clang::FunctionDecl;

bool defines_main(const clang::ASTContext& context) {
  const auto* main = context.getTranslationUnitDecl()
                         ->lookup(&context.Idents.get("main"))
                         .find_first<FunctionDecl>();
  return main && main->isDefined();
}

// A clause may draw, print or compare whatever a word in it stands for.
void describe_named(const clang::NamedDecl& declaration, TypeGraph& types) {
  if (const auto* pattern = dyn_cast<clang::ClassTemplateDecl>(&declaration)) {
    std::vector<clang::QualType> instantiated;
    for (const clang::ClassTemplateSpecializationDecl* special : pattern->specializations())
      if (special->hasDefinition()) instantiated.push_back(type_of(*special));
    for (const clang::QualType type : instantiated) types.describe(type);
    return;
  }
  if (declaration.isTemplated()) return;
  clang::QualType type;
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration))
    type = function->getReturnType();
  else if (const auto* value = dyn_cast<clang::ValueDecl>(&declaration))
    type = value->getType();
  else if (const auto* named_type = dyn_cast<clang::TypeDecl>(&declaration))
    type = type_of(*named_type);
  if (type.isNull() || type->isUndeducedType() || type->isDependentType()) return;
  types.describe(type->getPointeeType().isNull() ? type : type->getPointeeType());
}

class SourceReader {
 public:
  SourceReader(clang::Sema& sema, Diagnostics& diagnostics, SourceModel& model,
               std::vector<AnnotatedFunction> annotated)
      : sema_(sema),
        diagnostics_(diagnostics),
        model_(model),
        annotated_(std::move(annotated)),
        helpers_(sema.getPreprocessor(), diagnostics),
        index_(sema.Context),
        c_headers_(sema.getSourceManager(), helpers_),
        c_scope_(fmt::format("mt_c_{:08x}", llvm::xxh3_64bits(model.path) >> 32)) {}

  /// Returns the tested functions.
  std::vector<const FunctionDecl*> read(const ReaderOptions& options) {
    std::vector<bool> is_well_formed;
    for (const AnnotatedFunction& function : annotated_) {
      const std::size_t errors_before = diagnostics_.errors();
      syntaxes_.push_back(parse_syntax(function, diagnostics_));
      for (const Span& header : syntaxes_.back().includes) helpers_.include(header);
      is_well_formed.push_back(diagnostics_.errors() == errors_before);
    }
    const Generators generators(sema_, helpers_);
    TypeNames names(sema_.Context, [&](const clang::Decl& declaration) {
      return model_.is_c && !c_headers_.provide(declaration) ? c_scope_ : "";
    });
    TypeGraph types(sema_, names, [&](clang::QualType type) { return generators.cover(type); });
    Reading reading{sema_, sema_.Context, sema_.getPreprocessor(), diagnostics_, helpers_, index_,
                    names, types};

    for (std::size_t i = 0; i < annotated_.size(); ++i)
      if (is_well_formed[i]) read_annotated(annotated_[i], syntaxes_[i], options, reading);
    if (options.read_untested) read_unannotated(reading);
    if (diagnostics_.errors() == 0) finish(reading);
    return tested_;
  }

 private:
  bool is_defined_in_source(const FunctionDecl& function) const {
    const FunctionDecl* definition = function.getDefinition();
    return definition && !definition->isInvalidDecl() &&
           sema_.getSourceManager().isInMainFile(definition->getLocation());
  }

  void read_annotated(const AnnotatedFunction& annotated, const Syntax& syntax,
                      const ReaderOptions& options, Reading& reading) {
    if (syntax.tests().empty()) return read_without_tests(annotated, syntax, options, reading);
    for (ReadFunction& read : read_tested(annotated, syntax, reading)) {
      tested_.push_back(read.declaration);
      add_words(*read.declaration, read.function);
      model_.functions.push_back(std::move(read.function));
    }
  }

  // A header may describe a function whose relations are elsewhere; a source has no such excuse.
  void read_without_tests(const AnnotatedFunction& annotated, const Syntax& syntax,
                          const ReaderOptions& options, Reading& reading) {
    const FunctionDecl& function = *annotated.front().function;
    const Annotation& first = *annotated.front().annotations.front();
    if (!is_defined_in_source(function) && !sema_.getSourceManager().isInMainFile(first.at)) return;
    if (options.read_untested)
      add_untested(annotated, syntax, reading);
    else if (!syntax.clauses.empty() || !syntax.types.empty())
      diagnostics_.warning(first.at, fmt::format("'{}' has no relation and no example with a "
                                                 "result, so nothing tests it",
                                                 function.getNameAsString()));
  }

  void read_unannotated(Reading& reading) {
    llvm::SmallPtrSet<const FunctionDecl*, 16> annotated;
    for (const AnnotatedFunction& function : annotated_)
      annotated.insert(function.front().function->getCanonicalDecl());
    for (FunctionDecl* function : index_.functions())
      if (function->doesThisDeclarationHaveABody() && is_defined_in_source(*function) &&
          !function->isDefaulted() && !annotated.contains(function->getCanonicalDecl()))
        add_untested({{function, {}}}, {}, reading);
  }

  void add_untested(const AnnotatedFunction& annotated, const Syntax& syntax, Reading& reading) {
    model_.untested.push_back(read_untested(annotated, syntax, reading));
    add_words(*annotated.front().function, model_.untested.back().function);
  }

  void add_words(const FunctionDecl& declaration, Function& function) {
    if (model_.is_c) {
      function.namespaces = {{c_scope_}};
      words_.insert(declaration.getNameAsString());
    }
    for (const std::string& word : function.user_names)
      if (llvm::none_of(function.parameters,
                        [&](const Parameter& one) { return one.name == word; }))
        words_.insert(word);
  }

  void finish(Reading& reading) {
    words_.insert(helpers_.words().begin(), helpers_.words().end());
    for (const std::string& word : words_)
      for (const clang::NamedDecl* declaration : index_.find(word))
        if (!sema_.getSourceManager().isInSystemHeader(declaration->getLocation()))
          describe_named(*declaration, reading.types);
    model_.types = reading.types.descriptions();
    model_.helpers = helpers_.headers();
    model_.helper_files = helpers_.files();
    if (model_.is_c)
      model_.c = read_c_interface(with_macros(words_), c_scope_, c_headers_, reading);
    else
      model_.hidden_macros = intrusive_macros(sema_.getPreprocessor());
  }

  Names with_macros(const Names& words) const {
    Names all;
    for (const std::string& word : words) add_with_macros(sema_.getPreprocessor(), word, {}, all);
    return all;
  }

  clang::Sema& sema_;
  Diagnostics& diagnostics_;
  SourceModel& model_;
  std::vector<AnnotatedFunction> annotated_;
  std::vector<Syntax> syntaxes_;
  Helpers helpers_;
  NameIndex index_;
  CHeaders c_headers_;
  std::string c_scope_;
  Names words_;
  std::vector<const FunctionDecl*> tested_;
};

}  // namespace

SourceModel read_source(clang::Sema& sema, std::deque<Annotation>& annotations,
                        Diagnostics& diagnostics, const ReaderOptions& options) {
  const clang::SourceManager& sources = sema.getSourceManager();
  SourceModel model;
  model.path = absolute_path(
      sources, sources.getBufferName(sources.getLocForStartOfFile(sources.getMainFileID())));
  model.is_c = !sema.getLangOpts().CPlusPlus;
  model.defines_main = defines_main(sema.Context);
  std::vector<const FunctionDecl*> tested;
  if (!annotations.empty() || options.read_untested)
    tested = SourceReader(sema, diagnostics, model,
                          place_annotations(annotations, sema.Context, diagnostics))
                 .read(options);
  if (diagnostics.errors() == 0) model.constants = harvest_constants(sema.Context, tested);
  return model;
}

}  // namespace metamorph::tool
