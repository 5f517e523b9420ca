#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace metamorph::tool::report {

struct Call {
  llvm::json::Object inputs;
  std::optional<llvm::json::Value> output;  // Absent if the call did not return.
};

struct Sides {
  llvm::json::Value left = nullptr, right = nullptr;
  std::string comparison;
};

struct Counterexample {
  Call source;
  std::optional<Call> follow_up;
  llvm::json::Object drawn;
  std::optional<Sides> sides;
  std::vector<std::string> notes, steps;
  std::string detail, printed, command;
};

// How many source inputs had `from` to `to` elements.
struct SizeRange {
  std::uint64_t from = 0, to = 0, count = 0;
};

struct Relation {
  std::string test, file;
  std::uint64_t line = 0;
  std::string verdict, when, then, message;
  std::vector<std::string> seeds;
  std::uint64_t checks = 0, discarded = 0;
  std::vector<SizeRange> sizes;
  std::vector<std::array<double, 2>> outputs;  // Pairs of before and after.
  std::optional<Counterexample> counterexample;

  bool held() const { return verdict == "held"; }
};

struct Mutant {
  std::string function, file;
  std::uint64_t line = 0;
  std::string change, outcome;
  std::vector<std::string> killed_by;
  std::string original, mutated;  // The source line without and with the change.
};

// Whether `metamorph mutate` found that a relation catches only what others catch.
struct Worth {
  std::string test;
  bool adds_nothing = false;
};

// What test programs and `metamorph mutate` wrote.
struct Results {
  std::vector<Relation> relations;
  std::vector<Mutant> mutants;
  std::vector<Worth> worths;
};

llvm::Expected<Results> parse_results(llvm::StringRef json);

// Gives one entry for each relation, failures first, whatever the order of `parts`.
Results merge(std::vector<Results> parts);

}  // namespace metamorph::tool::report
