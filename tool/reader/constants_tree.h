// Flattens code, and folds its largest constant expressions.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "clang/AST/APValue.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "reader/constants_scan.h"

namespace metamorph::tool {

class FoldedTree {
 public:
  struct Node {
    const clang::Stmt* code = nullptr;
    std::size_t parent = 0;  ///< A root is its own parent.
    /// Set on the top of a constant expression only. It is an integer or a real.
    const clang::APValue* value = nullptr;
    bool folded = false;      ///< It is, or is inside, an expression with a value.
    bool in_message = false;  ///< Its strings tell of a failure: no input is compared with them.
    bool incomplete = false;  ///< An operand, such as `__LINE__`, was left out.
  };

  FoldedTree(ConstantScanner& scanner, llvm::ArrayRef<const clang::Stmt*> roots);

  /// In the order of the source, each before its children.
  llvm::ArrayRef<Node> nodes() const { return nodes_; }

  const clang::APValue* value_of(const clang::Stmt& code) const { return by_code_.lookup(&code); }

 private:
  void flatten(const clang::ASTContext& context, llvm::ArrayRef<const clang::Stmt*> roots);
  void fold(ConstantScanner& scanner);

  std::vector<Node> nodes_;
  std::deque<clang::APValue> values_;
  llvm::DenseMap<const clang::Stmt*, const clang::APValue*> by_code_;
};

/// Whether a function's body is a few statements, with no loop and no call.
bool is_short_and_straight(const clang::Stmt& body);

}  // namespace metamorph::tool
