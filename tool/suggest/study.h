// What is learnt about one function, stage by stage.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "suggest/law.h"
#include "suggest/trial.h"

namespace metamorph::tool::suggest {

struct Suspect {
  std::string annotation;
  double failure_share = 0;
  RelationResult failure;  ///< Shrunk.
};

struct Study {
  explicit Study(const Subject& studied);
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  const Subject& subject;
  const Conditions conditions;
  const std::vector<Change> changes;
  std::string skipped;

  // From `survey`.
  std::string rejects;         ///< The exception with which it refuses an input.
  Mask domain = 0;             ///< What it needs of its inputs so as not to crash, throw or hang.
  std::string outside_domain;  ///< What happened otherwise.
  std::vector<Law> laws, near_misses;

  // From `confirm`.
  std::vector<Law> suggestions;
  std::vector<Suspect> suspects;

  /// The annotations that its relations need.
  Words setup() const;
  /// Those and the suggestions; nothing if there is no suggestion.
  Words annotations() const;
};

using Studies = std::deque<Study>;

/// Finds each function's domain, applies each change to a sample of it, and guesses at laws.
llvm::Error survey(Workshop& workshop, Studies& studies);

/// Checks the best guesses as the annotations that the user would get, on other seeds.
llvm::Error confirm(Workshop& workshop, Studies& studies);

/// How a check went wrong, completing "it ...".
std::string mishap(const RelationResult& failure);

}  // namespace metamorph::tool::suggest
