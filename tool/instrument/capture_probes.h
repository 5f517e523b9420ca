// Writes a probe into a copy of each wanted function that a source defines.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class ASTConsumer;
}  // namespace clang

namespace metamorph::tool {

/// What stands for a symbol in a probe, in its recorder and in the log: 16 hexadecimal digits.
std::string probe_key(llvm::StringRef symbol);

struct Probing {
  std::map<std::string, std::string> files;      ///< Rewritten texts, by real path.
  std::map<std::string, std::string> obstacles;  ///< By symbol; empty for one that has its probe.
};

/// A probe adds no line, so `__LINE__` keeps its value. System headers are left alone.
std::unique_ptr<clang::ASTConsumer> make_prober(
    llvm::function_ref<bool(const std::string& symbol)> is_wanted, Probing& result);

}  // namespace metamorph::tool
