// The two-sample test behind mt::same_distribution.
#pragma once

namespace metamorph::detail {

// The most that one comparison risks a false alarm. A billion of them risk one in a million.
inline constexpr double searching_risk = 1e-15;
// A failure that was found at the edge of the first must still fail when it is run again. This
// raises no new alarm: it only decides whether one that was raised is called flaky.
inline constexpr double confirming_risk = 1e-4;

extern double distribution_risk;

}  // namespace metamorph::detail
