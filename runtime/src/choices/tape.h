// The record of a case: its choices, in nested scopes. Replaying a tape tolerates any edit. A scope
// that runs out of choices gets the simplest ones, and leftovers end with their scope, so an edit
// in one place never shifts the meaning of another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "choices/domains.h"

namespace metamorph::detail {

struct Choice {
  // The order matters: of two tapes of one length, the one that closes a scope first is simpler.
  enum class Kind : std::uint8_t {
    close,
    integer,
    character,  // a rank in an alphabet
    real,
    group,      // what one generator call drew
    structure,  // a record or a tuple: its children are its fields
    frozen,     // not to be shrunk
    sequence,
    permutation,  // a sort key for each element
  };

  enum Use : std::uint8_t { number, index, sort_key };

  Kind kind = Kind::close;
  bool is_signed = false;  // of an integer
  bool single = false;     // of a real
  RealDomain::Kind real_kind = RealDomain::Kind::interval;
  // Of a scope: what it holds. Of a character: its size in bytes. Of an integer: its Use.
  std::uint32_t label = 0;
  std::uint64_t value = 0, low = 0, high = 0;  // bit patterns; a sequence's bounds on its length

  static Choice of(Wide value, IntegerDomain domain, Use use = number);
  static Choice of(double value, RealDomain domain);
  static Choice scope(Kind kind, std::uint32_t label = 0, Lengths lengths = {});

  bool opens() const { return kind >= Kind::group; }
  bool is_whole() const { return kind == Kind::integer || kind == Kind::character; }
  bool is_used_as(Use use) const { return kind == Kind::integer && label == use; }
  bool is_leaf() const { return is_whole() || kind == Kind::real; }

  Wide integer() const { return widen(value); }
  IntegerDomain integers() const { return {widen(low), widen(high)}; }
  double real() const;
  RealDomain reals() const;
  void set(Wide number) { value = static_cast<std::uint64_t>(number); }
  void set(double number);

  bool is_simplest() const;
  void simplify();

 private:
  Wide widen(std::uint64_t bits) const {
    return is_signed ? Wide{static_cast<std::int64_t>(bits)} : Wide{bits};
  }
};

using Tape = std::vector<Choice>;

// The index after the leaf or the whole scope that starts at `at`.
std::size_t end_of(const Tape& tape, std::size_t at);
// Closes the scopes that a check left open when it ended.
void balance(Tape& tape);

// Shorter first, then simpler: integers in the order 0, 1, -1, 2, and reals with fewer digits.
bool is_simpler(const Choice* a, std::size_t a_size, const Choice* b, std::size_t b_size);
inline bool is_simpler(const Tape& a, const Tape& b) {
  return is_simpler(a.data(), a.size(), b.data(), b.size());
}

// The digits after the point in a real's shortest form.
int decimal_places(const Choice& real);

// A case, in a form that reproduces it.
struct Case {
  bool given = false;  // the source's choices encode a given value, not draws from the inputs
  int example = -1;    // or the source is this example, and has no choices
  Tape tape;           // one group for the source, and one for all that is drawn after it
};

}  // namespace metamorph::detail
