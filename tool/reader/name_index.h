// The user's declarations by name, in any scope: a first guess at what a word in a clause means.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTContext;
class DeclContext;
class FunctionDecl;
class NamedDecl;
}  // namespace clang

namespace metamorph::tool {

class NameIndex {
 public:
  /// For C it also holds what system headers declare, because the C++ side must include them.
  explicit NameIndex(const clang::ASTContext& context);

  llvm::ArrayRef<clang::NamedDecl*> find(llvm::StringRef name) const;
  /// Every function declaration, in the order of the source.
  const std::vector<clang::FunctionDecl*>& functions() const { return functions_; }

  /// Each gives nothing for an unknown name.
  std::optional<bool> function_modifies(llvm::StringRef name, std::size_t argument) const;
  std::optional<bool> method_modifies(llvm::StringRef name) const;

 private:
  struct Entry {
    std::vector<clang::NamedDecl*> declarations;
    bool is_function = false;
    bool has_const_method = false;
    bool has_other_method = false;
    std::vector<bool> modified_arguments;
  };

  void add_members(const clang::DeclContext& scope);
  void add(clang::NamedDecl& declaration);

  const clang::ASTContext& context_;
  llvm::StringMap<Entry> entries_;
  std::vector<clang::FunctionDecl*> functions_;
};

}  // namespace metamorph::tool
