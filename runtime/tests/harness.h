// Runs a property, which is a function that draws and says whether all is well, as the search
// and the shrinker run a relation, but in this process.
#pragma once

#include <metamorph/companion.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "choices/tape.h"
#include "values/print.h"

namespace metamorph::harness {

using Property = std::function<bool()>;

// Calls `act` in each of the first drawn cases. It may discard.
void for_cases(std::uint64_t count, const std::function<void()>& act);

// The choices that `act` makes in one case, and running it again on them.
detail::Tape record(std::uint64_t index, const std::function<void()>& act);
void replay(const detail::Tape& tape, const std::function<void()>& act);

bool finds(const Property& property, std::uint64_t seed,
           const companion::Constants& constants = {});

// Ends with a run of the property on the smallest failing case. Gives the evaluations it took.
std::optional<std::size_t> find_and_shrink(const Property& property, std::uint64_t seed);

bool discards(const std::function<void()>& act);

namespace {

template <class T>
std::string printed(const T& object) {
  return detail::print(detail::value_of(detail::shown(object)));
}

}  // namespace
}  // namespace metamorph::harness
