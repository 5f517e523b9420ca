// Every draw is made of these primitives. The runtime answers them at random, from a recorded tape,
// from a corpus value or from a fuzzer's bytes, so one piece of code draws, replays and loads a
// type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../description.h"

namespace metamorph::detail {

__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

enum class Phase : std::uint8_t {
  draw,
  precondition,
  source_call,
  when,
  follow_up_precondition,
  follow_up_call,
  then
};

// What the templates test on every check. All flags are off in the hot loop.
struct State {
  bool tracing;           // scopes must be announced
  bool given;             // the parameter being drawn comes from a given case
  bool watching_inputs;   // inputs must be described
  bool watching_outputs;  // outputs must be described
  bool explaining;        // this run is for a report
  bool passed;            // `then` was reached, and true
  volatile Phase* phase;  // where the parent process can read it after a crash
};
extern State state;

// As a maximum length: the default domain decides.
inline constexpr std::size_t any_length = ~std::size_t{0};

[[noreturn]] void discard(const char* reason);
// Called in a handler. Discards the case, unless the exception is the runtime's own.
[[noreturn]] void constructor_threw();

std::int64_t choose_signed(std::int64_t low, std::int64_t high);
std::uint64_t choose_unsigned(std::uint64_t low, std::uint64_t high);
UnsignedWide choose_wide(bool is_signed);
bool choose_bool();
// Discards the case if `count` is 0.
std::size_t choose_index(std::size_t count);
std::int64_t choose_enumerator(const Described::Enumerator* enumerators, std::size_t count);

// `single` keeps the result exact as a float.
double choose_real(double low, double high, bool single);
double choose_default_real(bool single);
double choose_any_real(bool single);
long double choose_long_real();

// An empty alphabet stands for the default one.
std::string choose_text(std::size_t min, std::size_t max, std::string_view alphabet);
// Element i is to be swapped with element result[i], for each i from 1 upwards.
const std::uint32_t* choose_swaps(std::size_t count);

// A sequence is opened, each item is drawn in a scope of its own, and the sequence is closed.
std::size_t open_sequence(std::size_t min, std::size_t max);
bool open_optional(bool may_be_empty);
void close_sequence();
// Draws all items of an open sequence at once, each over the whole range of its type.
void choose_integers(void* items, std::size_t count, std::size_t width, bool is_signed);

void trace_item();
void trace_field(const char* name);
void trace_record(std::uint32_t label);
void trace_tuple(std::size_t size);
void trace_close();

inline void open_item() {
  if (state.tracing) trace_item();
}
inline void open_field(const char* name) {
  if (state.tracing) trace_field(name);
}
// Records of one type share a label, so that shrinking can put a subtree in its parent's place.
inline void open_record(std::uint32_t label) {
  if (state.tracing) trace_record(label);
}
inline void open_tuple(std::size_t size) {
  if (state.tracing) trace_tuple(size);
}
inline void close_scope() {
  if (state.tracing) trace_close();
}

// Shrinking leaves what is drawn in this scope alone, because only the given value is known to be
// valid.
void open_frozen(std::uint32_t label);
// Calls `attempt` on random choices that are no part of the case, until it does not discard.
void draw_aside(void (*attempt)(void*), void* context);

}  // namespace metamorph::detail
