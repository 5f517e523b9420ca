// The draws that templates call. Each has a direct path for the hot loop, and a traced one.
#include <fmt/format.h>
#include <metamorph/companion.h>

#include <charconv>
#include <vector>

#include "choices/interruptions.h"
#include "choices/stream.h"
#include "values/unicode.h"

namespace metamorph::detail {
namespace {

constexpr IntegerDomain all_signed{std::numeric_limits<std::int64_t>::min(),
                                   std::numeric_limits<std::int64_t>::max()};

[[gnu::noinline]] Wide traced_integer(IntegerDomain domain) {
  const Wide number = stream.chooser->integer(domain);
  stream.record(Choice::of(number, domain));
  return number;
}

[[gnu::noinline]] double traced_real(RealDomain domain) {
  const double number = stream.chooser->real(domain);
  stream.record(Choice::of(number, domain));
  return number;
}

double choose(RealDomain domain) {
  return state.tracing ? traced_real(domain) : stream.random.real(domain);
}

[[noreturn, gnu::noinline]] void refuse_lengths(Lengths lengths) {
  if (lengths.min > lengths.max) discard("a sequence's least length is above its greatest");
  throw Mistake{{},
                fmt::format("a sequence of {} elements is past the limit of {}", lengths.min,
                            longest_sequence)};
}

Lengths checked(std::size_t min, std::size_t max) {
  if (min > max || min > longest_sequence) refuse_lengths({min, max});
  return {min, max};
}

[[gnu::noinline]] std::string traced_text(Lengths lengths, const Alphabet& alphabet) {
  std::string text = stream.chooser->text(lengths, alphabet);
  if (stream.origin.recorder == nullptr) return text;
  stream.record(Choice::scope(Choice::Kind::sequence, 0, lengths));
  for (const char32_t character : alphabet.split(text)) {
    Choice choice =
        Choice::of(Wide{alphabet.rank(character).value_or(0)}, {0, alphabet.size() - 1});
    choice.kind = Choice::Kind::character;
    choice.label = static_cast<std::uint32_t>(encoded_size(character));
    stream.record(choice);
  }
  stream.record({});
  return text;
}

// A number too large for one choice is drawn as a tuple of parts.
template <class Part>
auto in_item(Part part) {
  open_item();
  const ScopeCloser closer;
  return part();
}

// Digits too many for JSON's numbers are saved as text.
std::optional<UnsignedWide> wide_of(const Value& value, bool is_signed) {
  if (value.kind == Value::Kind::integer && (is_signed || value.is_unsigned || value.integer >= 0))
    return value.integer;
  const bool is_negative = is_signed && value.text.rfind('-', 0) == 0;
  if (value.text.size() == std::size_t{is_negative}) return std::nullopt;
  UnsignedWide number = 0;
  for (const char digit : value.text.substr(is_negative)) {
    if (digit < '0' || digit > '9' || __builtin_mul_overflow(number, 10, &number) ||
        __builtin_add_overflow(number, digit - '0', &number)) {
      return std::nullopt;
    }
  }
  if (is_signed && number > (~UnsignedWide{0} >> 1) + is_negative) return std::nullopt;
  return is_negative ? -number : number;
}

}  // namespace

void discard(const char* reason) { throw Discard{{}, reason}; }

void constructor_threw() {
  try {
    throw;
  } catch (const Interruption&) {
    throw;
  } catch (...) {
    discard("a constructor threw");
  }
}

std::int64_t choose_signed(std::int64_t low, std::int64_t high) {
  if (low > high) discard("mt::pick has an empty range");
  if (state.tracing) return static_cast<std::int64_t>(traced_integer({low, high}));
  return static_cast<std::int64_t>(stream.random.integer_bits(
      static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(high), true));
}

std::uint64_t choose_unsigned(std::uint64_t low, std::uint64_t high) {
  if (low > high) discard("mt::pick has an empty range");
  if (state.tracing) return static_cast<std::uint64_t>(traced_integer({low, high}));
  return stream.random.integer_bits(low, high, false);
}

// high * 2^64 + low, wrapping, with both parts signed so that small numbers have small parts.
UnsignedWide choose_wide(bool is_signed) {
  if (const Value* given = stream.chooser->given()) {
    const std::optional<UnsignedWide> number = wide_of(*given, is_signed);
    if (!number) stream.chooser->refuse("an integer of 128 bits");
    const auto low = static_cast<std::int64_t>(*number);
    const auto high = static_cast<std::int64_t>((*number - static_cast<UnsignedWide>(low)) >> 64);
    stream.chooser->substitute(list_value({integer_value(high), integer_value(low)}));
  }
  open_tuple(2);
  const ScopeCloser closer;
  const auto part = [] { return static_cast<UnsignedWide>(traced_integer(all_signed)); };
  const UnsignedWide high = in_item(part);
  return (high << 64) + in_item(part);
}

std::size_t choose_index(std::size_t count) {
  if (count == 0) discard("an element was wanted from an empty range");
  if (!state.tracing) return stream.random.index(count);
  const std::size_t index = stream.chooser->index(count);
  stream.record(Choice::of(index, {0, count - 1}, Choice::index));
  return index;
}

bool choose_bool() {
  if (const Value* given = stream.chooser->given()) {
    if (given->kind != Value::Kind::boolean) stream.chooser->refuse("true or false");
    stream.chooser->substitute(integer_value(given->integer));
  }
  return choose_index(2) == 1;
}

std::int64_t choose_enumerator(const Described::Enumerator* enumerators, std::size_t count) {
  if (!state.given) return enumerators[choose_index(count)].bits;
  // A given value may have no name, as a union of flags has none. It then comes after the named.
  if (const Value* given = stream.chooser->given()) {
    const bool is_name = given->kind == Value::Kind::text;
    const auto* const found =
        std::find_if(enumerators, enumerators + count, [&](const auto& known) {
          return is_name ? given->text == known.name : given->integer == known.bits;
        });
    if (is_name ? found == enumerators + count
                : given->kind != Value::Kind::integer && given->kind != Value::Kind::enumerator) {
      stream.chooser->refuse(fmt::format("an enumerator such as \"{}\"", enumerators->name));
    }
    stream.chooser->substitute(
        list_value({integer_value(found - enumerators),
                    integer_value(static_cast<std::int64_t>(given->integer))}));
  }
  open_tuple(2);
  const ScopeCloser closer;
  const std::size_t index = in_item([&] { return choose_index(count + 1); });
  if (index < count) return enumerators[index].bits;
  open_frozen(1);
  const ScopeCloser frozen;
  if (const Value* parts = stream.chooser->given())
    stream.chooser->substitute(Value(parts->items[1]));
  return static_cast<std::int64_t>(traced_integer(all_signed));
}

double choose_real(double low, double high, bool single) {
  if (!(low <= high)) discard("mt::pick has an empty range");
  const double most =
      single ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  return choose({std::max(low, -most), std::min(high, most), RealDomain::Kind::interval, single});
}

double choose_default_real(bool single) {
  return choose(state.given ? RealDomain::any(single) : RealDomain::moderate(single));
}

double choose_any_real(bool single) { return choose(RealDomain::any(single)); }

// A given one is (high + low) * 2^exponent, which keeps all of its bits.
long double choose_long_real() {
  if (!state.given) return choose_default_real(false);
  if (const Value* given = stream.chooser->given()) {
    long double number = given->number();
    const char* const end = given->text.data() + given->text.size();
    if (given->text.empty() ? !given->is_number()
                            : std::from_chars(given->text.data(), end, number).ptr != end) {
      stream.chooser->refuse("a real number");
    }
    int exponent = 0;
    const bool is_double = !std::isfinite(number) || static_cast<double>(number) == number;
    if (!is_double) number = std::frexp(number, &exponent);
    const auto high = static_cast<double>(number);
    stream.chooser->substitute(list_value(
        {real_value(high), real_value(is_double ? 0 : number - high), integer_value(exponent)}));
  }
  open_tuple(3);
  const ScopeCloser closer;
  const auto part = [] { return choose_any_real(false); };
  const long double high = in_item(part), low = in_item(part);
  return std::ldexp(low == 0 ? high : high + low,
                    static_cast<int>(in_item([] { return traced_integer({-20000, 20000}); })));
}

std::string choose_text(std::size_t min, std::size_t max, std::string_view alphabet) {
  const Lengths lengths = checked(min, max);
  const Alphabet& characters = !alphabet.empty() ? Alphabet::of(alphabet)
                               : state.given     ? Alphabet::unlimited()
                                                 : Alphabet::standard();
  return state.tracing ? traced_text(lengths, characters) : stream.random.text(lengths, characters);
}

const std::uint32_t* choose_swaps(std::size_t count) {
  static std::vector<std::uint32_t> partners;
  if (partners.size() < count) partners.resize(count);
  stream.chooser->swaps(partners.data(), count);
  if (stream.origin.recorder != nullptr) {
    stream.record(Choice::scope(Choice::Kind::permutation, 0, {count, count}));
    for (const std::uint32_t key : keys_of_swaps(partners.data(), count))
      stream.record(Choice::of(key, sort_keys, Choice::sort_key));
    stream.record({});
  }
  return partners.data();
}

std::size_t open_sequence(std::size_t min, std::size_t max) {
  const Lengths lengths = checked(min, max);
  if (!state.tracing) return stream.random.open_sequence(lengths);
  const std::size_t size = stream.chooser->open_sequence(lengths);
  stream.record(Choice::scope(Choice::Kind::sequence, 0, lengths));
  return size;
}

bool open_optional(bool may_be_empty) {
  const bool engaged = stream.chooser->open_optional(may_be_empty);
  if (state.tracing)
    stream.record(Choice::scope(Choice::Kind::sequence, 0, {may_be_empty ? 0U : 1U, 1}));
  return engaged;
}

void close_sequence() {
  if (!state.tracing) return stream.random.close_sequence();
  stream.chooser->close_sequence();
  stream.record({});
}

void choose_integers(void* items, std::size_t count, std::size_t width, bool is_signed) {
  const IntegerArray array{items, count, width, is_signed};
  stream.chooser->integers(array);
  if (stream.origin.recorder == nullptr) return;
  for (std::size_t i = 0; i < count; ++i) stream.record(Choice::of(array.get(i), array.domain()));
}

std::size_t checked_length(Wide length) {
  if (length < 0 || length > Wide{longest_sequence})
    discard("a buffer's length is negative or too great");
  return static_cast<std::size_t>(length);
}

}  // namespace metamorph::detail
