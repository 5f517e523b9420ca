// Whether it is safe to call a function with made-up arguments.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "llvm/ADT/DenseMap.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
}  // namespace clang

namespace metamorph::tool::suggest {

/// What a call may lead to, as far as one source shows.
struct Reach {
  std::string hazard;                            ///< Completes "it ..."; empty if there is none.
  std::map<std::string, std::string> undefined;  ///< Names by symbol. Other sources may have them.
};

/// Any function that code mentions counts as called, and so does every virtual member of a class
/// that it makes. An indirect call can then only surprise through a variable that others may set.
class CallGraph {
 public:
  explicit CallGraph(const clang::ASTContext& context) : context_(context) {}

  /// Covers what the runtime calls too, to make, compare and print the arguments and the result.
  Reach reach_of(const clang::FunctionDecl& function);

  /// What one function, variable or class uses itself.
  struct Node {
    std::string hazard;
    bool is_undefined = false;
    std::vector<const clang::Decl*> uses;
  };

 private:
  const clang::ASTContext& context_;
  llvm::DenseMap<const clang::Decl*, Node> nodes_;
};

}  // namespace metamorph::tool::suggest
