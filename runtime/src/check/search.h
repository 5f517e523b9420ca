// Tries a relation's given cases and then drawn ones, until one fails or the plan is met.
#pragma once

#include <functional>

#include "check/cases.h"
#include "check/request.h"

namespace metamorph::detail {

using Reporter = std::function<void(Event)>;

// Does what the request asks, in this process.
Answer answer(Cases& cases, const Request& request, const Reporter& report);

}  // namespace metamorph::detail
