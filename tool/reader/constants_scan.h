// Finds the constants in one function's code, or in one variable's initialiser.
#pragma once

#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "model/constants.h"

namespace clang {
class ASTContext;
class CXXRecordDecl;
class Decl;
class FunctionDecl;
class NamedDecl;
class Stmt;
}  // namespace clang

namespace metamorph::tool {

/// Never recurses, and evaluates each constant expression once, so time is linear in the code.
class ConstantScanner {
 public:
  explicit ConstantScanner(clang::ASTContext& context) : context_(context) {}

  /// Adds the code's constants. Returns the functions and variables that it uses, outside system
  /// headers.
  std::vector<const clang::NamedDecl*> scan(llvm::ArrayRef<const clang::Stmt*> code,
                                            Constants& constants);

  /// The class's operators and constructors, which a library template may call.
  llvm::ArrayRef<const clang::NamedDecl*> callbacks_of(const clang::CXXRecordDecl& record);

  bool is_system(const clang::Decl& decl) const;

  /// Whether evaluating a call of this function takes a time bounded by the length of its body.
  bool is_cheap_to_fold(const clang::FunctionDecl& function);

  clang::ASTContext& context() const { return context_; }

 private:
  clang::ASTContext& context_;
  llvm::DenseMap<const clang::FunctionDecl*, bool> cheap_to_fold_;
  llvm::DenseMap<const clang::CXXRecordDecl*, std::vector<const clang::NamedDecl*>> callbacks_;
};

}  // namespace metamorph::tool
