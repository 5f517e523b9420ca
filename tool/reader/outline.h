// What the tokens of `when` and `then` tell, short of compiling them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "reader/tokens.h"

namespace metamorph::tool {

/// The variables that the statements declare at their top level. `values` name no type.
std::vector<const Token*> declared_variables(Tokens statements, const Names& values);

/// Whether the word at `index` is being declared, at any depth.
bool is_declared_at(Tokens tokens, std::size_t index);

/// What is known of the user's functions, by name. Each gives nothing for an unknown one.
struct Effects {
  std::function<std::optional<bool>(llvm::StringRef name, std::size_t argument)> function_modifies;
  std::function<std::optional<bool>(llvm::StringRef name)> method_modifies;
};

/// Whether the statements assign to one of the parameters, or hand it to something that may.
bool modifies_any(Tokens statements, const Names& parameters, const Effects& effects);

struct Sides {
  Tokens left;
  llvm::StringRef symbol;
  Tokens right;
};

/// The two sides, if the condition is surely one comparison. `values` name no template.
std::optional<Sides> sides_of(Tokens condition, const Names& values);

/// X, for `abs(after - before) < X` and its like.
std::optional<Tokens> tolerance_of(const Sides& sides);

}  // namespace metamorph::tool
