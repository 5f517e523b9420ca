// The relations in this program, and their names as tests.
#pragma once

#include <metamorph/registry.h>

#include <cstdint>
#include <string>
#include <vector>

#include "choices/random_chooser.h"

namespace metamorph::detail {

struct Subject {
  const companion::Function* function;
  const companion::Relation* relation;
  std::size_t function_index, relation_index;  // the same in every process of the program
  std::string name;                            // the relation's, with /0, /1 if it is shared

  std::string test() const { return std::string(function->suite) + "." + name; }
  std::uint32_t key() const;
  bool has(unsigned flag) const { return (relation->flags & flag) != 0; }
  bool has_input() const;
  // The examples, and then the corpus. A worker and its parent both number given cases by this.
  std::size_t given_count(std::size_t corpus_size) const {
    return function->examples.size() + (has(companion::checks_examples) ? 0 : corpus_size);
  }
};

// Each annotation once, in the order of the sources.
const std::vector<Subject>& all_subjects();
// For a worker, which need not pay for naming them all.
Subject subject_at(std::size_t function_index, std::size_t relation_index);

Hints hints_for(const companion::Function& function);

}  // namespace metamorph::detail
