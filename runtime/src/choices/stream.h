// Routes the draws of the current case to a chooser, and records them if asked.
#pragma once

#include <cstddef>

#include "choices/random_chooser.h"
#include "choices/tape.h"
#include "choices/value_chooser.h"

namespace metamorph::detail {

// Room for a tape, in memory that may outlive the process.
struct Recorder {
  Choice* choices;
  std::size_t* size;
  std::size_t capacity;
};

// Where a case's choices come from.
struct Origin {
  Chooser* chooser;
  ValueChooser* values = nullptr;  // if set, it answers for the parameters that can be loaded
  bool given = false;              // those parameters are drawn by type, not from their inputs
  bool frozen = false;             // and must not be shrunk
  const Recorder* recorder = nullptr;
};

struct Stream {
  RandomChooser random;  // answers directly while nothing is traced
  Origin origin{&random};
  Chooser* chooser = &random;

  // For the hot loop, after random.start(). It relies on a call of begin() with `random` alone.
  void begin_untraced() { state.tracing = random.needs_scopes(); }
  void begin(const Origin& from);

  void record(const Choice& choice) const {
    if (origin.recorder != nullptr) append(choice);
  }
  void open(const Scope& scope) const;
  void close() const;

 private:
  void append(const Choice& choice) const;
};

extern Stream stream;

// Destroys what was made to live until the end of the check.
void release_check_storage();
extern bool has_check_storage;

}  // namespace metamorph::detail
