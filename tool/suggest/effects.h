// The effects that a change may have, with coefficients fitted to what was observed.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "metamorph/detail/observation.h"
#include "suggest/law.h"

namespace metamorph::tool::suggest {

using detail::Observation;

struct Hypothesis {
  Effect effect;
  /// 0 if the case bears it out exactly; else the relative difference of reals, or infinity.
  /// Nothing if its annotation would discard the case.
  std::function<std::optional<long double>(const Observation&)> error;
};

/// The strongest first.
std::vector<Hypothesis> hypotheses_for(const Subject& subject, const Change& change,
                                       llvm::ArrayRef<Observation> observations);

/// The shape of the two values that are compared.
const Shape& compared_shape(const Subject& subject, const Change& change);

}  // namespace metamorph::tool::suggest
