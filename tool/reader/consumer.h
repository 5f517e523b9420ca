// The one entry to the reader, for the plugin and the command line alike.
#pragma once

#include <functional>
#include <memory>

#include "model/source.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
}  // namespace clang

namespace metamorph::tool {

struct ReaderOptions {
  /// Also fills SourceModel::untested, and describes the types of those functions.
  bool read_untested = false;
};

/// Call it from CreateASTConsumer. It reports mistakes through the instance's diagnostics, and
/// calls `done` at the end of the source, while the AST still lives.
///
/// `done` is not called after a mistake, a fatal error, or an error that touches an annotated
/// declaration. Other errors do not stop it, so a caller that tolerates them should pass
/// -ferror-limit=0. Several sources may be read at once, each on its own thread.
std::unique_ptr<clang::ASTConsumer> make_reader(clang::CompilerInstance& compiler,
                                                std::function<void(SourceModel)> done,
                                                ReaderOptions options = {});

}  // namespace metamorph::tool
