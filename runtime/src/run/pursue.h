// From a failure to a counterexample: confirms it, shrinks it, and explains the result.
#pragma once

#include <functional>

#include "run/options.h"
#include "run/result.h"

namespace metamorph::detail {

struct Pursuit {
  const Subject& subject;
  double timeout;
  double shrink_time;
  // Shows the failure as it was found, if shrinking takes long.
  // It hands the failure back, since a copy of a large one is costly.
  std::function<Counterexample(Counterexample)> show_early;
};

// `again` runs the case in which `first` failed.
Counterexample pursue(const Pursuit& pursuit, Request again, const Reply& first);

Counterexample counterexample_of(const Subject& subject, Reply explained);

}  // namespace metamorph::detail
