// Receives what a check describes while it is watched or explained.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "check/evidence.h"
#include "values/compare.h"

namespace metamorph::detail {

struct Watch {
  // Gets the events of a check that is being explained.
  std::function<void(Event)> report;
  bool has_follow_up = true;
  // A failure's outputs are reported even if it was not being explained, in case it never recurs.
  bool reports_first_failure = false;

  // Of the current check, as far as it was asked to keep them.
  bool keeps_inputs = false, keeps_outputs = false;
  std::array<Call, 2> calls;
  std::array<const void*, 2> output_addresses{};
  Slack slack;  // what the condition allows between the outputs

  void begin_check(bool inputs, bool outputs, bool explaining);
};

extern Watch watch;

}  // namespace metamorph::detail
