// clang++ -fplugin=libmetamorph_plugin.so -fplugin-arg-metamorph-out=DIR -c stats.cpp
//
// Without `out` it only checks the annotations. `stem=NAME` names the generated files.
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "emitter/files.h"
#include "reader/consumer.h"

namespace metamorph::tool {
namespace {

void report(clang::DiagnosticsEngine& engine, const std::string& message) {
  engine.Report(engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "metamorph: %0"))
      << message;
}

class Plugin : public clang::PluginASTAction {
  // By then the object code is made, so nothing that the reader asks of Clang can change it.
  ActionType getActionType() override { return AddAfterMainAction; }

  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>& arguments) override {
    for (llvm::StringRef argument : arguments) {
      if (argument.consume_front("out="))
        folder_ = argument;
      else if (argument.consume_front("stem="))
        stem_ = argument;
      else
        report(compiler.getDiagnostics(),
               "unknown plugin argument '" + argument.str() + "'; use out=DIR or stem=NAME");
    }
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    return make_reader(
        compiler, [&compiler, folder = folder_, stem = stem_](const SourceModel& model) {
          if (folder.empty()) return;
          if (llvm::Error error = write_generated(model, folder, stem).takeError())
            report(compiler.getDiagnostics(), "cannot write " + llvm::toString(std::move(error)));
        });
  }

  std::string folder_;
  std::string stem_;
};

const clang::FrontendPluginRegistry::Add<Plugin> registration("metamorph",
                                                              "generate metamorphic tests");

}  // namespace
}  // namespace metamorph::tool
