// Given cases on disk, as JSON Lines. docs/corpus.md describes the format.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "run/result.h"

namespace metamorph::detail {

struct CorpusLine {
  std::string file;
  int line;
  std::string signature{}, relation{};  // either may be empty
  Value inputs{};
  Tape rest{};  // from a saved failure's token
};

class Corpus {
 public:
  // Starts with the cases that were captured for this program when it was built, if any.
  Corpus();

  // Reads every *.jsonl, or the one file that is named. A folder that does not exist yet is empty.
  void read_folder(const std::filesystem::path& folder);
  void read_text(const std::string& file, std::string_view text);

  // Lines that could not be read.
  const std::vector<Problem>& problems() const { return problems_; }
  // What is passed over, such as the lines for a function that this program does not have.
  std::vector<Problem> notes() const;

  // Adds a problem for each of the function's lines that does not fit its parameters.
  std::vector<const CorpusLine*> lines_for(const companion::Function& function,
                                           std::vector<Problem>& problems) const;

 private:
  void read_line(CorpusLine line, std::string_view text);

  std::map<std::string, std::vector<CorpusLine>, std::less<>> by_function_;
  std::vector<Problem> problems_, notes_;
  std::set<std::filesystem::path> files_;
};

// The fields that every line starts with.
Value corpus_line(const Subject& subject);

// Adds a line to the function's file, unless it is there. Other processes may be doing the same.
void save_failure(const std::filesystem::path& corpus, const Subject& subject,
                  const Counterexample& failure);

}  // namespace metamorph::detail
