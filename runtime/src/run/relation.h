// Runs one relation to its verdict, in each of the ways that a test program can be asked to.
#pragma once

#include <functional>
#include <string>

#include "choices/token.h"
#include "run/corpus.h"
#include "run/options.h"
#include "run/result.h"

namespace metamorph::detail {

struct RelationRun {
  const Subject& subject;
  const Options& options;
  const Corpus& corpus;
  std::function<void(const Result&)> show_early;
};

Result search_relation(const RelationRun& run);
Result run_fuzz_input(const RelationRun& run, const std::string& choices);
// In this process.
Result replay_relation(const RelationRun& run, const Token& token);

}  // namespace metamorph::detail
