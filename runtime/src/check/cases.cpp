#include "check/cases.h"

#include <unistd.h>

#include "check/watch.h"
#include "choices/byte_chooser.h"
#include "choices/tape_chooser.h"

extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();  // NOLINT: LeakSanitizer's name

namespace metamorph::detail {

Cases::Cases(const Subject& subject, Progress& progress)
    : subject_(subject),
      progress_(progress),
      checker_(subject),
      recorder_{progress.tape.data(), &progress.tape_size, progress.tape.size()},
      outer_phase_(std::exchange(state.phase, &progress.phase)) {
  stream.random.set_hints(hints_for(*subject.function));
}

// Draws outside a check, as in a user's own test, go back to plain chance.
Cases::~Cases() {
  state = {};
  state.phase = outer_phase_;
  stream.origin = {&stream.random};
  stream.chooser = &stream.random;
}

// Not from the test's name, whose /0 a worker does not know.
std::uint64_t Cases::own_seed(std::uint64_t seed) const {
  return scramble(seed + hash_name(subject_.function->suite, nullptr)) ^
         hash_name(subject_.relation->name, nullptr);
}

void Cases::end_if_leaked() {
  constexpr int leak_sanitizer_status = 23;
  if (__lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() != 0)
    _exit(leak_sanitizer_status);
}

Cases::Kind Cases::run(Origin origin, int example, Attention attention) {
  origin.recorder = &recorder_;
  // An input's domain is unknown, so a given value may not be shrunk out of it.
  origin.frozen = origin.given && subject_.has_input();
  progress_.given = origin.given;
  progress_.example = companion::current_example = example;
  stream.begin(origin);
  watch.begin_check(attention.inputs, attention.outputs, attention.explains);
  const Kind kind = checker_.run();
  companion::current_example = -1;
  if (checks_leaks) end_if_leaked();
  return kind;
}

Cases::Kind Cases::drawn(std::uint64_t seed, std::uint64_t index, Attention attention) {
  stream.random.start(own_seed(seed), index);
  return run({&stream.random}, -1, attention);
}

Cases::Kind Cases::replayed(const Case& replayed, Attention attention) {
  TapeChooser tape(replayed.tape);
  const bool has_example = replayed.example < static_cast<int>(subject_.function->examples.size());
  return run({&tape, nullptr, replayed.given}, has_example ? replayed.example : -1, attention);
}

Cases::Kind Cases::from_value(const Value& inputs, Chooser& rest, Attention attention) {
  ValueChooser values(inputs);
  return run({&rest, &values, true}, -1, attention);
}

Cases::Kind Cases::loaded(const GivenCase& given, Attention attention) {
  TapeChooser tape(given.rest);
  return from_value(given.inputs, tape, attention);
}

Cases::Kind Cases::read(std::string_view bytes, Attention attention) {
  ByteChooser chooser(bytes);
  return run({&chooser}, -1, attention);
}

Cases::Kind Cases::given(const Plan& plan, std::uint64_t trial,
                         const std::function<Attention()>& attend,
                         const std::function<void(Kind)>& done) {
  const std::size_t examples = subject_.function->examples.size(), count = given_count(plan),
                    index = trial % count;
  const std::uint64_t steps =
      subject_.relation->when != nullptr && !subject_.has_input() ? longest_chain : 1;
  Kind kind = Kind::passed;
  for (std::uint64_t step = 0; step < steps && kind == Kind::passed; ++step) {
    // An odd stride gives each trial of a short run another style.
    stream.random.start(~own_seed(plan.seed) + step,
                        RandomChooser::first_full_size + trial / count * 65 + index);
    Attention attention = attend();
    attention.inputs |= steps > 1;
    if (step > 0) {
      if (!watch.calls[1].inputs) break;
      const Value source = std::move(*watch.calls[1].inputs);
      kind = from_value(source, stream.random, attention);
      // `when` may make what cannot be loaded, and that only ends the chain.
      if (kind == Kind::misfit) return Kind::passed;
    } else if (index < examples) {
      kind = run({&stream.random}, static_cast<int>(index), attention);
    } else if (const GivenCase& given = plan.corpus[index - examples];
               trial < count && !given.rest.empty()) {
      kind = loaded(given, attention);
    } else {
      kind = from_value(given.inputs, stream.random, attention);
    }
    done(kind);
  }
  return kind;
}

}  // namespace metamorph::detail
