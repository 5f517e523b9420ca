// Something that answers draws: chance, a tape, a given value or a fuzzer's bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "choices/alphabet.h"
#include "choices/domains.h"
#include "choices/tape.h"

namespace metamorph::detail {

struct Value;

struct Scope {
  enum class Role : std::uint8_t { part, parameter, item, field, record, tuple, frozen };
  Role role;
  const char* name = nullptr;  // of a parameter or a field
  std::uint32_t label = 0;
  std::size_t size = 0;  // of a tuple
};

// Integers of one type, side by side in memory.
struct IntegerArray {
  void* items;
  std::size_t count, width;
  bool is_signed;

  IntegerDomain domain() const;
  Wide get(std::size_t index) const;
  void set(std::size_t index, Wide number) const;
};

class Chooser {
 public:
  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  virtual ~Chooser() = default;

  // Starts the case over.
  virtual void restart() = 0;

  virtual Wide integer(IntegerDomain domain) = 0;
  virtual double real(RealDomain domain) = 0;
  virtual std::size_t open_sequence(Lengths lengths) = 0;
  virtual void close_sequence() {}
  virtual void open(const Scope& /*unused*/) {}
  virtual void close() {}

  // The rest can be made of the above.
  virtual std::size_t index(std::size_t count) {
    return static_cast<std::size_t>(integer({0, count - 1}));
  }
  virtual bool open_optional(bool may_be_empty) {
    return open_sequence({may_be_empty ? 0U : 1U, 1}) == 1;
  }
  virtual void integers(IntegerArray array);
  virtual std::string text(Lengths lengths, const Alphabet& alphabet);
  virtual void swaps(std::uint32_t* partners, std::size_t count);

  // The given value that the next draw reads, for a draw that must first put it in another form.
  virtual const Value* given() { return nullptr; }
  virtual void substitute(Value /*unused*/);
  [[noreturn]] virtual void refuse(std::string_view expected);
};

// A permutation is recorded as a sort key for each element, because keys keep their meaning when
// elements are deleted. Equal keys reverse their elements, so the simplest permutation changes
// most.
inline constexpr IntegerDomain sort_keys{0, longest_sequence};
std::vector<std::uint32_t> keys_of_swaps(const std::uint32_t* partners, std::size_t count);

}  // namespace metamorph::detail
