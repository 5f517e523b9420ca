#pragma once

#include <metamorph/detail/choices.h>

#include <cstdint>
#include <string>

namespace metamorph::detail {

// How one check ended.
struct Outcome {
  enum class Kind : std::uint8_t { passed, discarded, misfit, violated, threw, crashed, timed_out };

  Kind kind = Kind::passed;
  Phase phase = Phase::draw;
  std::string cause{};   // the exception's type or the signal: what shrinking must keep
  std::string detail{};  // for people

  bool failed() const { return kind >= Kind::violated; }
  bool is_same_failure(const Outcome& other) const {
    // A fault that the follow-up meets, a smaller source may meet itself.
    const auto place = [](Phase at) {
      return at == Phase::follow_up_call ? Phase::source_call : at;
    };
    return kind == other.kind && cause == other.cause && place(phase) == place(other.phase);
  }
};

}  // namespace metamorph::detail
