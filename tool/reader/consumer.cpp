#include "reader/consumer.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "reader/attribute.h"
#include "reader/collector.h"
#include "reader/precompiled.h"
#include "reader/source.h"

namespace metamorph::tool {
namespace {

class Reader : public clang::ASTConsumer {
 public:
  Reader(clang::CompilerInstance& compiler, std::function<void(SourceModel)> done,
         ReaderOptions options)
      : compiler_(compiler),
        done_(std::move(done)),
        options_(options),
        diagnostics_(compiler.getDiagnostics()),
        collector_(compiler.getPreprocessor(), diagnostics_),
        route_(compiler.getPreprocessor(), collector_) {}

  void HandleTranslationUnit(clang::ASTContext& /*context*/) override {
    // After a fatal error Clang reports nothing more, so a mistake would pass in silence.
    // It records that error only when the next diagnostic begins.
    compiler_.getDiagnostics().setLastDiagnosticIgnored(true);
    if (compiler_.getDiagnostics().hasFatalErrorOccurred()) return;
    refuse_precompiled_annotations(compiler_, diagnostics_);
    SourceModel model =
        read_source(compiler_.getSema(), collector_.finish(), diagnostics_, options_);
    if (diagnostics_.errors() == 0) done_(std::move(model));
  }

 private:
  clang::CompilerInstance& compiler_;
  std::function<void(SourceModel)> done_;
  ReaderOptions options_;
  Diagnostics diagnostics_;
  Collector collector_;
  AttributeRoute route_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> make_reader(clang::CompilerInstance& compiler,
                                                std::function<void(SourceModel)> done,
                                                ReaderOptions options) {
  return std::make_unique<Reader>(compiler, std::move(done), options);
}

}  // namespace metamorph::tool
