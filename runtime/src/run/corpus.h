// Given cases on disk, as JSON Lines. docs/corpus.md describes the format.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "run/result.h"

namespace metamorph::detail {

inline constexpr int corpus_format = 1;

struct CorpusLine {
  std::string file;
  int line;
  std::string signature{}, relation{};  // either may be empty
  Value inputs{};
  Tape rest{};  // from a saved failure's token
};

class Corpus {
 public:
  // Reads every *.jsonl. A folder that does not exist yet is empty.
  void read_folder(const std::filesystem::path& folder);
  void read_text(const std::string& file, std::string_view text);

  // Lines that could not be read.
  const std::vector<Problem>& problems() const { return problems_; }
  // The first line for each function that this program does not have.
  std::vector<Problem> strangers() const;

  // Adds a problem for each of the function's lines that does not fit its parameters.
  std::vector<const CorpusLine*> lines_for(const companion::Function& function,
                                           std::vector<Problem>& problems) const;

 private:
  void read_line(CorpusLine line, std::string_view text);

  std::map<std::string, std::vector<CorpusLine>, std::less<>> by_function_;
  std::vector<Problem> problems_;
};

// The fields that every line starts with.
Value corpus_line(const Subject& subject);

// Adds a line to the function's file, unless it is there. Other processes may be doing the same.
void save_failure(const std::filesystem::path& folder, const Subject& subject,
                  const Counterexample& failure);

}  // namespace metamorph::detail
