#include "harness.h"

#include "check/search.h"
#include "isolation/system.h"
#include "shrink/shrinker.h"

namespace metamorph::harness {
namespace {

using detail::Outcome;
using detail::Request;

const Property* current = nullptr;

void check() {
  detail::state.passed = (*current)();
  if (!detail::state.passed) detail::was_judged_false = true;
}

class Bench {
 public:
  explicit Bench(const Property& property, const companion::Constants& constants = {})
      : function_{"suite", "function",      "",      "",       "", 0, {}, {},
                  {},      {&relation_, 1}, nullptr, constants},
        cases_(subject_, *progress_) {
    current = &property;
  }

  Outcome ask(const Request& request) {
    return detail::answer(cases_, request, [](const detail::Event& /*unused*/) {}).outcome;
  }
  Outcome search(std::uint64_t seed, std::uint64_t cases) {
    return ask({Request::Kind::search, {seed, cases, 0, {}}});
  }
  Outcome rerun(std::uint64_t seed, std::uint64_t position) {
    return ask({Request::Kind::rerun, {seed, 0, 0, {}}, position});
  }
  Outcome replay(const detail::Tape& tape) {
    return ask({Request::Kind::replay, {}, 0, {false, -1, tape}});
  }

  std::uint64_t position() const { return progress_->position; }
  detail::Tape tape() const { return progress_->recorded().tape; }

 private:
  companion::Relation relation_{"property", "", 0, nullptr, "", check, 0, 0, 0, 0};
  companion::Function function_;
  detail::Subject subject_{&function_, &relation_, 0, 0, "property"};
  detail::SharedProgress progress_;
  detail::Cases cases_;
};

Property passing(const std::function<void()>& act) {
  return [&act] { return act(), true; };
}

constexpr std::uint64_t default_cases = 100'000;

}  // namespace

void for_cases(std::uint64_t count, const std::function<void()>& act) {
  const Outcome outcome = Bench(passing(act)).search(1, count);
  if (outcome.failed()) throw std::runtime_error(outcome.detail);
}

detail::Tape record(std::uint64_t index, const std::function<void()>& act) {
  const Property property = passing(act);
  Bench bench(property);
  bench.rerun(1, index);
  return bench.tape();
}

void replay(const detail::Tape& tape, const std::function<void()>& act) {
  Bench(passing(act)).replay(tape);
}

bool finds(const Property& property, std::uint64_t seed, const companion::Constants& constants) {
  return Bench(property, constants).search(seed, default_cases).kind == Outcome::Kind::violated;
}

std::optional<std::size_t> find_and_shrink(const Property& property, std::uint64_t seed) {
  Bench bench(property);
  if (!bench.search(seed, default_cases).failed() || !bench.rerun(seed, bench.position()).failed())
    return std::nullopt;
  const detail::Evaluate evaluate = [&](const detail::Tape& tape) {
    return bench.replay(tape).failed() ? std::optional(bench.tape()) : std::nullopt;
  };
  const detail::Shrunk shrunk = detail::shrink(bench.tape(), evaluate, [] { return false; });
  bench.replay(shrunk.tape);
  return shrunk.evaluations;
}

bool discards(const std::function<void()>& act) {
  return Bench(passing(act)).rerun(1, 0).kind == Outcome::Kind::discarded;
}

}  // namespace metamorph::harness
