// One run of a test program, apart from GoogleTest: its options, its corpus and its results.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "choices/token.h"
#include "export/export.h"
#include "run/corpus.h"
#include "run/options.h"
#include "run/result.h"

namespace metamorph::detail {

class Session {
 public:
  // Throws UsageError, or std::system_error for a file that cannot be read.
  Session(Options options, bool colours);

  // All of them, or the one that a replay or a fuzzer's input is for.
  const std::vector<const Subject*>& subjects() const { return subjects_; }
  bool replays() const { return token_.has_value(); }

  // Prints what is not a failure, and returns the failures.
  std::vector<Problem> run(const Subject& subject);

  // Writes the files that were asked for.
  void finish() const;

 private:
  std::vector<Problem> read_corpus();
  void keep(const Result& result, const std::string& message);

  Options options_;
  bool colours_;
  std::vector<const Subject*> subjects_;
  std::optional<Token> token_;
  std::optional<std::string> fuzz_choices_;
  std::optional<Corpus> corpus_;

  struct Kept {
    const Subject* subject;
    bool failed;
    std::string json;
    DerivedCases derived;
  };
  std::vector<Kept> kept_;
};

}  // namespace metamorph::detail
