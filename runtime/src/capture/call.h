// Turns one call of a probed function into a line of a corpus.
#pragma once

#include <metamorph/capture/recorder.h>

#include <string>
#include <vector>

namespace metamorph::capture {

struct Recording {
  std::string line;                // empty if the call cannot be recorded
  std::vector<std::string> notes;  // for the user
  bool was_too_large = false;
};

Recording record(const Recorder& recorder, const void* const* arguments);

}  // namespace metamorph::capture
