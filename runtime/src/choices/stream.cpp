// The scopes of a case: its two parts, its parameters, and what is drawn on the side.
#include "choices/stream.h"

#include <fmt/format.h>
#include <metamorph/companion.h>

#include "choices/interruptions.h"

namespace metamorph::detail {

Stream stream;

namespace {

Phase phase_outside_checks = Phase::draw;

// Draws from another chooser for a while, without recording.
class Detour {
 public:
  Detour(Chooser& chooser, bool given) {
    stream.origin = {&chooser};
    stream.chooser = &chooser;
    state.tracing = true;
    state.given = given;
  }
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;
  ~Detour() {
    stream.origin = origin_;
    stream.chooser = chooser_;
    state.tracing = was_tracing_;
    state.given = was_given_;
  }

 private:
  Origin origin_ = stream.origin;
  Chooser* chooser_ = stream.chooser;
  bool was_tracing_ = state.tracing, was_given_ = state.given;
};

Choice::Kind kind_of(Scope::Role role) {
  if (role == Scope::Role::frozen) return Choice::Kind::frozen;
  return role == Scope::Role::record || role == Scope::Role::tuple ? Choice::Kind::structure
                                                                   : Choice::Kind::group;
}

}  // namespace

State state{false, false, false, false, false, false, &phase_outside_checks};

void Stream::begin(const Origin& from) {
  origin = from;
  chooser = from.chooser;
  state.tracing = true;
  state.given = false;
  if (origin.recorder != nullptr) *origin.recorder->size = 0;
  open({Scope::Role::part});
}

void Stream::append(const Choice& choice) const {
  const Recorder& recorder = *origin.recorder;
  // Scopes close in destructors, which must not throw. The tape is balanced later.
  if (*recorder.size == recorder.capacity && choice.kind == Choice::Kind::close) return;
  if (*recorder.size == recorder.capacity) {
    throw Mistake{{}, fmt::format("a case may make at most {} choices", recorder.capacity)};
  }
  recorder.choices[*recorder.size] = choice;
  ++*recorder.size;
}

void Stream::open(const Scope& scope) const {
  chooser->open(scope);
  if (origin.recorder == nullptr) return;
  const auto label = scope.name != nullptr
                         ? static_cast<std::uint32_t>(hash_name(scope.name, nullptr))
                         : scope.label;
  append(Choice::scope(kind_of(scope.role), label));
}

void Stream::close() const {
  chooser->close();
  record({});
}

void trace_item() { stream.open({Scope::Role::item}); }
void trace_field(const char* name) { stream.open({Scope::Role::field, name}); }
void trace_record(std::uint32_t label) { stream.open({Scope::Role::record, nullptr, label}); }
void trace_tuple(std::size_t size) { stream.open({Scope::Role::tuple, nullptr, 0, size}); }
void open_frozen(std::uint32_t label) { stream.open({Scope::Role::frozen, nullptr, label}); }
void trace_close() { stream.close(); }

void trace_parameter(const char* name, bool can_load) {
  const Origin& origin = stream.origin;
  stream.open({Scope::Role::parameter, name});
  if (!can_load || !origin.given) return;
  if (origin.values != nullptr) {
    origin.values->open({Scope::Role::parameter, name});
    stream.chooser = origin.values;
  }
  if (origin.frozen) open_frozen(0);
  state.given = true;
}

void trace_parameter_end() {
  const Origin& origin = stream.origin;
  if (std::exchange(state.given, false)) {
    if (origin.frozen) stream.close();
    if (origin.values != nullptr) origin.values->close();
    stream.chooser = origin.chooser;
  }
  stream.close();
}

void trace_source_end() {
  if (stream.origin.values != nullptr) stream.origin.values->finish();
  stream.close();
  stream.open({Scope::Role::part});
}

void restart_draws() {
  stream.origin.chooser->restart();
  if (stream.origin.values != nullptr) stream.origin.values->restart();
  if (state.tracing) stream.begin(Origin(stream.origin));
}

void draw_aside(void (*attempt)(void*), void* context) {
  constexpr std::uint64_t most_attempts = 1000;
  RandomChooser random;
  {
    const Detour detour(random, false);
    for (std::uint64_t index = 0; index < most_attempts; ++index) {
      random.start(0, index);
      try {
        return attempt(context);
      } catch (const Discard&) {
        continue;
      }
    }
  }
  stream.chooser->refuse(
      "a class that has a metamorph::Generator, or a constructor that accepts drawn arguments");
}

void rebuild(Shown original, void (*load)(void*), void* context) {
  const Value value = value_of(original);
  ValueChooser values(value);
  const Detour detour(values, true);
  load(context);
}

}  // namespace metamorph::detail
