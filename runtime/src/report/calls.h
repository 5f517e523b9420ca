// The pieces of text that the terminal's report and the JSON report share.
#pragma once

#include <string>

#include "run/result.h"

namespace metamorph::detail {

// As in `find_min({0, 1})`, abridged around where it differs from `other`.
std::string call_text(const companion::Function& function, const Call& call,
                      const Call* other = nullptr);

// What was running, as in "the follow-up call".
const char* phase_text(const Subject& subject, Phase phase);

// Relative to the current directory, if the file is under it.
std::string shown_path(const std::string& path);

// For a POSIX shell.
std::string replay_command(const std::string& token);

}  // namespace metamorph::detail
