// Runs Clang's parser over one source, whichever compiler its flags were meant for.
#pragma once

#include <memory>
#include <string>

#include "driver/source.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
}  // namespace clang

namespace metamorph::tool {

using ConsumerFactory =
    llvm::function_ref<std::unique_ptr<clang::ASTConsumer>(clang::CompilerInstance&)>;

/// The bodies in system headers take much of a parse, and few consumers look at them.
enum class SystemBodies { skip, parse };

struct Parse {
  bool complete = false;        ///< The whole source was read, though it may have errors.
  std::string diagnostics;      ///< Clang's errors and the consumer's diagnostics, ready to print.
  std::string own_diagnostics;  ///< The consumer's alone.
  Words user_files;             ///< Absolute. The source and the headers that it read.
  Words system_files;
};

/// Prints nothing, and may run on several threads at once. If a header is missing it starts over,
/// with a new consumer and the user's compiler's own headers.
Parse parse(const Source& source, ConsumerFactory make_consumer,
            SystemBodies bodies = SystemBodies::skip);

}  // namespace metamorph::tool
