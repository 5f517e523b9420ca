#include "choices/tape.h"

#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <tuple>

namespace metamorph::detail {
namespace {

template <class To, class From>
To bit_cast(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

Wide integer_rank(const Choice& choice) {
  const Wide offset = choice.integer() - choice.integers().simplest();
  return offset > 0 ? 2 * offset - 1 : -2 * offset;
}

auto real_rank(const Choice& choice) {
  const double number = choice.real();
  const int oddness = choice.is_simplest() ? -1
                      : std::isnan(number) ? 2
                      : std::isinf(number) ? 1
                                           : 0;
  return std::tuple(oddness, decimal_places(choice), oddness > 0 ? 0 : std::abs(number),
                    std::signbit(number));
}

std::size_t weight(const Choice* tape, std::size_t size) {
  std::size_t total = 0;
  for (std::size_t i = 0; i < size; ++i)
    total += tape[i].kind == Choice::Kind::character ? tape[i].label : 1;
  return total;
}

bool is_simpler_choice(const Choice& a, const Choice& b) {
  if (a.kind != b.kind) return a.kind < b.kind;
  if (a.is_whole()) return integer_rank(a) < integer_rank(b);
  return a.kind == Choice::Kind::real && a.value != b.value && real_rank(a) < real_rank(b);
}

}  // namespace

Choice Choice::of(Wide value, IntegerDomain domain, Use use) {
  Choice choice;
  choice.label = use;
  choice.kind = Kind::integer;
  choice.is_signed = domain.low < 0;
  choice.set(value);
  choice.low = static_cast<std::uint64_t>(domain.low);
  choice.high = static_cast<std::uint64_t>(domain.high);
  return choice;
}

Choice Choice::of(double value, RealDomain domain) {
  Choice choice;
  choice.kind = Kind::real;
  choice.single = domain.single;
  choice.real_kind = domain.kind;
  choice.set(value);
  choice.low = bit_cast<std::uint64_t>(domain.low);
  choice.high = bit_cast<std::uint64_t>(domain.high);
  return choice;
}

Choice Choice::scope(Kind kind, std::uint32_t label, Lengths lengths) {
  Choice choice;
  choice.kind = kind;
  choice.label = label;
  choice.low = lengths.min;
  choice.high = lengths.max;
  return choice;
}

double Choice::real() const { return bit_cast<double>(value); }
RealDomain Choice::reals() const {
  return {bit_cast<double>(low), bit_cast<double>(high), real_kind, single};
}
void Choice::set(double number) { value = bit_cast<std::uint64_t>(number); }

bool Choice::is_simplest() const {
  Choice simplest = *this;
  simplest.simplify();
  return value == simplest.value;
}

void Choice::simplify() {
  if (is_whole()) set(integers().simplest());
  if (kind == Kind::real) set(reals().simplest());
}

std::size_t end_of(const Tape& tape, std::size_t at) {
  std::ptrdiff_t depth = 0;
  do {
    depth += tape[at].opens() ? 1 : tape[at].kind == Choice::Kind::close ? -1 : 0;
  } while (++at < tape.size() && depth > 0);
  return at;
}

void balance(Tape& tape) {
  std::size_t depth = 0, kept = 0;
  for (const Choice& choice : tape) {
    const bool closes = choice.kind == Choice::Kind::close;
    if (closes && depth == 0) continue;
    depth = depth + choice.opens() - closes;
    tape[kept++] = choice;
  }
  tape.resize(kept);
  tape.resize(kept + depth);
}

bool is_simpler(const Choice* a, std::size_t a_size, const Choice* b, std::size_t b_size) {
  const std::size_t a_weight = weight(a, a_size), b_weight = weight(b, b_size);
  if (a_weight != b_weight) return a_weight < b_weight;
  return std::lexicographical_compare(a, a + a_size, b, b + b_size, is_simpler_choice);
}

int decimal_places(const Choice& real) {
  const double number = std::abs(real.real());
  if (!std::isfinite(number) || number == std::trunc(number)) return 0;
  std::array<char, 32> digits{};
  char* const first = digits.data();
  constexpr auto format = std::chars_format::scientific;
  real.single ? std::to_chars(first, first + digits.size() - 1, static_cast<float>(number), format)
              : std::to_chars(first, first + digits.size() - 1, number, format);
  const char* const exponent = std::strchr(first, 'e');
  return std::max(static_cast<int>(exponent - first) - 2, 0) - std::atoi(exponent + 1);
}

}  // namespace metamorph::detail
