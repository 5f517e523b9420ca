// Messages between a test program and its worker. Both are the same executable, so plain data is
// sent as it lies in memory.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "check/evidence.h"
#include "check/request.h"

namespace metamorph::detail {

// What a worker sends: events, then an answer. Its first answer only says that it is ready.
struct Message {
  bool is_answer = false;
  Event event{};
  Answer answer{};
};

// Each lists its parts once, for both directions.
template <class Wire>
void parts(Wire& wire, Value& value) {
  wire(value.kind, value.shape, value.width, value.is_unsigned, value.has_own_equality);
  if (value.kind == Value::Kind::real) wire(value.real);
  if (value.kind != Value::Kind::real) wire(value.integer);
  wire(value.name, value.type, value.text, value.items, value.types, value.construction);
}
template <class Wire>
void parts(Wire& wire, CppType& type) {
  wire(type.name, type.facts);
}
template <class Wire>
void parts(Wire& wire, Event& event) {
  wire(event.kind, event.index, event.text, event.values, event.result, event.tolerance);
}
template <class Wire>
void parts(Wire& wire, GivenCase& given) {
  wire(given.inputs, given.rest);
}
template <class Wire>
void parts(Wire& wire, DiscardCount& discards) {
  wire(discards.reason, discards.count);
}
template <class Wire>
void parts(Wire& wire, Request& request) {
  Plan& plan = request.plan;
  wire(plan.seed, plan.cases, plan.seconds, plan.corpus, plan.skips_given, plan.wants_points,
       plan.most_derived);
  // The tape goes through shared memory, as it may be large and is sent for each shrinking step.
  wire(request.replayed.given, request.replayed.example);
  wire(request.kind, request.position, request.bytes, request.explains, request.checks_leaks);
}
template <class Wire>
void parts(Wire& wire, Message& message) {
  Answer& answer = message.answer;
  wire(message.is_answer, message.event);
  wire(answer.outcome.kind, answer.outcome.phase, answer.outcome.cause, answer.outcome.detail);
  wire(answer.discards, answer.input_never_changed, answer.output_never_varied,
       answer.constant_output, answer.fixed_object);
}

// `Self` has copy(address, size), which writes or reads those bytes.
template <class Self>
class Wire {
 public:
  template <class... Parts>
  void operator()(Parts&... each) {
    (transfer(each), ...);
  }

 private:
  Self& self() { return static_cast<Self&>(*this); }

  template <class Sequence>
  void transfer_items(Sequence& items) {
    auto size = static_cast<std::uint32_t>(items.size());
    transfer(size);
    items.resize(size);
    if constexpr (std::is_trivially_copyable_v<typename Sequence::value_type>) {
      if (size > 0) self().copy(items.data(), size * sizeof items[0]);
    } else {
      for (auto& item : items) transfer(item);
    }
  }

  void transfer(std::string& text) { transfer_items(text); }
  template <class T>
  void transfer(std::vector<T>& items) {
    transfer_items(items);
  }
  template <class T>
  void transfer(T& object) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      self().copy(&object, sizeof object);
    } else {
      parts(*this, object);
    }
  }
};

template <class T>
std::string serialise(const T& object) {
  struct Writer : Wire<Writer> {
    std::string bytes;
    void copy(const void* from, std::size_t size) {
      bytes.append(static_cast<const char*>(from), size);
    }
  } writer;
  // Writing changes nothing.
  writer(const_cast<T&>(object));
  return std::move(writer.bytes);
}

template <class T>
void deserialise(std::string_view bytes, T& object) {
  struct Reader : Wire<Reader> {
    std::string_view left;
    void copy(void* to, std::size_t size) {
      left.remove_prefix(left.copy(static_cast<char*>(to), size));
    }
  } reader;
  reader.left = bytes;
  reader(object);
}

// Both say whether the other end was still there.
bool send_frame(int socket, std::string_view bytes);
std::optional<std::string> receive_frame(int socket);

}  // namespace metamorph::detail
