// For generated code: the steps of one check, around the user's `when` and `then`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "../comparisons.h"
#include "../transformations.h"
#include "storage.h"
#include "types.h"

namespace metamorph::detail {

enum class Side : std::uint8_t { source, follow_up };

void watch_inputs(Side side, Shown inputs);
void watch_output(Side side, Shown output);
// Makes the draws since the start of the case come out the same once more.
void restart_draws();
void trace_source_end();
// Returns whether the outputs should be described as evidence.
bool condition_failed();
std::size_t sample_count();

}  // namespace metamorph::detail

namespace metamorph::companion {

using detail::Redraw;

enum class Calls : std::uint8_t { one, two };

// The example that is this check's source, or -1.
extern int current_example;
inline int example_index() { return current_example; }
inline bool explaining() { return detail::state.explaining; }

// Counts a discard against a precondition, and returns false.
bool miss(int precondition);
[[noreturn]] void unequal_lengths(const char* buffer, std::size_t size, const char* length,
                                  detail::Wide wanted);
void explain_variable(const char* name, detail::Shown value);
void note_absolute_tolerance(double tolerance);

inline namespace {

template <class Length>
void require_length(const char* buffer, std::size_t size, const char* length, Length wanted) {
  if (static_cast<detail::Wide>(size) != static_cast<detail::Wide>(wanted)) {
    unequal_lengths(buffer, size, length, static_cast<detail::Wide>(wanted));
  }
}

template <class T>
void show_variable(const char* name, const T& value) {
  if constexpr (!std::is_function_v<T>) explain_variable(name, detail::shown(value));
}

template <class Left, class Right>
void show_sides(const Left& left, const char* comparison, const Right& right) {
  detail::explain_comparison(comparison, detail::state.passed, detail::shown(left),
                             detail::shown(right), 0);
}

template <class T>
void tolerate(const T& tolerance) {
  if constexpr (std::is_arithmetic_v<T>) {
    if (detail::state.watching_outputs) note_absolute_tolerance(static_cast<double>(tolerance));
  }
}

template <class Inputs, auto Call, auto Admits, auto Example, auto Offer>
class Check {
 public:
  using Output = decltype(Call(std::declval<Inputs&>()));
  using OutputValue = std::remove_reference_t<Output>;

  explicit Check(Calls calls) : source_(draw()) {
    if constexpr (!is_in_place) {
      if (calls == Calls::two) {
        follow_up_.fill([&] { return second_source(); });
        inputs_ = &*follow_up_;
      }
    }
    if (detail::state.tracing) detail::trace_source_end();
    if constexpr (is_set<Offer>) {
      detail::redraw_hook = {inputs_, [](void* inputs, Redraw& target) {
                               Offer(*static_cast<Inputs*>(inputs), target);
                             }};
    }
  }
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;
  ~Check() {
    if constexpr (is_set<Offer>) detail::redraw_hook = {};
  }

  // Each returns false if a precondition discards the case.
  bool call_source() {
    if (!call(detail::Side::source, source_, before_)) return false;
    *detail::state.phase = detail::Phase::when;
    return true;
  }
  bool call_follow_up() {
    if (!call(detail::Side::follow_up, *inputs_, after_)) return false;
    *detail::state.phase = detail::Phase::then;
    return true;
  }

  Inputs& inputs() { return *inputs_; }
  OutputValue& before() { return *before_; }
  OutputValue& after() { return *after_; }

  // Returns whether the two sides of the condition should be shown.
  bool judge(bool condition) {
    detail::state.passed = condition;
    if (!condition && detail::condition_failed()) {
      detail::watch_output(detail::Side::source, detail::shown(before()));
      if (after_.filled()) detail::watch_output(detail::Side::follow_up, detail::shown(after()));
    }
    return detail::state.explaining;
  }

  // A real in an example is written in decimal, so its last bits may differ from the result's.
  void expect(const OutputValue& expected) {
    bool matches = detail::equal(before(), expected, detail::Exact{});
    if constexpr (!detail::has_own_equality<std::remove_cv_t<OutputValue>>()) {
      matches = matches || detail::equal(before(), expected, detail::Near{-1, 0});
    }
    if (judge(matches)) companion::show_sides(before(), "returns", expected);
  }

  // Converting 1.5 or 300 to the output's type could make a wrong example right.
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number> &&
                                                   std::is_integral_v<OutputValue>>>
  void expect(Number expected) {
    using Common = decltype(before() + expected);
    if (judge(static_cast<Common>(before()) == static_cast<Common>(expected)))
      companion::show_sides(before(), "returns", expected);
  }

 private:
  template <auto Hook>
  static constexpr bool is_set = !std::is_null_pointer_v<decltype(Hook)>;

  // The call leaves plain inputs as they were, and a plain output does not refer to them, so `when`
  // can have the source's own.
  static constexpr bool is_in_place =
      Inputs::mt_plain && !std::is_reference_v<Output> && detail::has<Output>(detail::plain);

  static Inputs draw() {
    if constexpr (is_set<Example>) {
      if (current_example >= 0) return Example(current_example);
    }
    return Inputs{};
  }

  Inputs second_source() {
    if constexpr (Inputs::mt_plain) {
      return source_;
    } else {
      detail::restart_draws();
      return draw();
    }
  }

  static void describe(detail::Value& value, const void* inputs) {
    detail::set_record(value, "");
    static_cast<const Inputs*>(inputs)->mt_each([&](const char* name, const auto& input) {
      detail::describe(detail::add_field(value, name), input);
    });
  }

  static bool call(detail::Side side, Inputs& inputs, detail::Slot<Output>& output) {
    if (detail::state.watching_inputs) detail::watch_inputs(side, {&inputs, describe});
    if constexpr (is_set<Admits>) {
      *detail::state.phase = side == detail::Side::source ? detail::Phase::precondition
                                                          : detail::Phase::follow_up_precondition;
      if (!Admits(inputs)) return false;
    }
    *detail::state.phase =
        side == detail::Side::source ? detail::Phase::source_call : detail::Phase::follow_up_call;
    output.fill([&]() -> Output { return Call(inputs); });
    if (detail::state.watching_outputs) detail::watch_output(side, detail::shown(*output));
    return true;
  }

  Inputs source_;
  detail::Slot<Inputs> follow_up_;
  Inputs* inputs_ = &source_;
  detail::Slot<Output> before_, after_;
};

template <class Inputs, auto Call>
auto call_repeatedly(Inputs& inputs) {
  std::vector<detail::Bare<decltype(Call(inputs))>> outputs;
  const std::size_t count = detail::sample_count();
  outputs.reserve(count);
  while (outputs.size() < count) outputs.push_back(Call(inputs));
  return outputs;
}

template <class Inputs, auto Call, auto Admits, auto Example, auto Offer>
using SampledCheck = Check<Inputs, call_repeatedly<Inputs, Call>, Admits, Example, Offer>;

}  // namespace
}  // namespace metamorph::companion
