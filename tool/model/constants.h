// The constants that a function's code mentions. Draws favour them and their neighbours.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"

namespace metamorph::tool {

/// The most constants of each kind that a function keeps.
inline constexpr std::size_t max_constants = 256;
/// The most functions and variables that the search from one function looks at.
inline constexpr std::size_t max_reached_symbols = 1024;

/// Distinct values, nearest to the function first. Unsigned integers are kept as bit patterns.
struct Constants {
  std::vector<std::int64_t> integers;
  std::vector<double> reals;
  std::vector<std::string> texts;
  /// Those of the integers that a length is compared with, and too large to try on a guess.
  std::vector<std::int64_t> sizes;

  /// Each of these ignores a value that is present, or that would exceed `max_constants`.
  void add_integer(std::int64_t value);
  void add_real(double value);
  void add_text(llvm::StringRef value);
  void add_size(std::int64_t value);

  bool empty() const { return integers.empty() && reals.empty() && texts.empty() && sizes.empty(); }
};

/// What one function or variable mentions itself.
struct Mentions {
  Constants constants;
  std::vector<std::string> symbols;
};

/// One source's functions and variables, by symbol.
using ConstantGraph = std::map<std::string, Mentions>;

/// The constants of `symbol` and of everything that it reaches in any of the graphs.
Constants reachable_constants(llvm::ArrayRef<const ConstantGraph*> graphs, llvm::StringRef symbol);

/// The constants of `all` that are not in `known`.
Constants without(const Constants& all, const Constants& known);

llvm::json::Value toJSON(const ConstantGraph& graph);
/// With this, llvm::json reads a whole ConstantGraph.
bool fromJSON(const llvm::json::Value& json, Mentions& mentions, llvm::json::Path path);

}  // namespace metamorph::tool
