#include "capture/call.h"

#include <fmt/format.h>
#include <metamorph/capture/limits.h>

#include <algorithm>

#include "run/corpus_format.h"
#include "values/json.h"

namespace metamorph::capture {

using detail::Value;

struct Call {
  const void* const* arguments;
  Value inputs;
  std::vector<std::string> notes;
  bool lacks_input = false;
};

namespace {

// Describing is recursive, and runs on whatever stack the user's thread has.
constexpr std::size_t most_stack = std::size_t{128} << 10;
// A line and its inputs are two levels themselves.
constexpr std::size_t deepest_input = detail::deepest_json - 2;
constexpr const char* too_deep = "is cyclic, or nested too deeply";

struct Refusal {
  std::string why;
  bool is_for_size = false;
};

// Stops the description of an argument that is too large, or that never ends.
class Budget {
 public:
  explicit Budget(const char* name) : name_(name), start_(stack_position()) {
    current_ = this;
    detail::before_part = [] { current_->spend(); };
  }
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget() { detail::before_part = nullptr; }

 private:
  static std::uintptr_t stack_position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  }

  void spend() {
    if (++parts_ > most_parts)
      throw Refusal{fmt::format("'{}' has more than {} parts", name_, most_parts), true};
    if (start_ > stack_position() + most_stack)
      throw Refusal{fmt::format("'{}' {}", name_, too_deep), true};
  }

  static inline thread_local Budget* current_ = nullptr;
  const char* name_;
  std::uintptr_t start_;
  std::size_t parts_ = 0;
};

std::size_t depth_of(const Value& value) {
  std::size_t depth = 0;
  for (const Value& item : value.items) depth = std::max(depth, depth_of(item));
  return depth + 1;
}

std::string line_of(const Recorder& recorder, Call& call) {
  if (call.lacks_input && call.inputs.items.empty()) return "";
  Value line = detail::corpus_line(recorder.name, recorder.signature);
  add_field(line, "inputs", std::move(call.inputs));
  std::string text = to_json(line);
  if (text.size() > longest_line)
    throw Refusal{fmt::format("its arguments take more than {} bytes", longest_line), true};
  return text;
}

}  // namespace

const void* argument_address(const Call& call, std::size_t index) { return call.arguments[index]; }

void add_input(Call& call, const char* name, detail::Shown value) {
  Value input = [&] {
    const Budget budget(name);
    return value_of(value);
  }();
  if (depth_of(input) > deepest_input) refuse(name, too_deep);
  add_field(call.inputs, name, std::move(input));
}

void leave_out(Call& call, const char* name, std::string_view type) {
  call.lacks_input = true;
  call.notes.push_back(fmt::format(
      "'{}' is not recorded, because a corpus cannot hold a {}; tests will draw it", name, type));
}

void refuse(const char* name, const char* why) { throw Refusal{fmt::format("'{}' {}", name, why)}; }

std::size_t checked_length(const char* name, detail::Wide length, bool is_null) {
  if (length < 0) refuse(name, "has a negative length");
  if (length > 0 && is_null) refuse(name, "is a null pointer");
  if (length > longest_line)
    throw Refusal{fmt::format("'{}' has more than {} elements", name, longest_line), true};
  return static_cast<std::size_t>(length);
}

Recording record(const Recorder& recorder, const void* const* arguments) {
  const auto refused = [](const Refusal& refusal) {
    return Recording{"", {"a call is not recorded, because " + refusal.why}, refusal.is_for_size};
  };
  Call call{arguments, {}, {}};
  set_record(call.inputs, "");
  try {
    recorder.record(call);
    return {line_of(recorder, call), std::move(call.notes)};
  } catch (const Refusal& refusal) {
    return refused(refusal);
  } catch (const std::exception& error) {
    return refused({fmt::format("reading its arguments threw: {}", error.what())});
  }
}

}  // namespace metamorph::capture
