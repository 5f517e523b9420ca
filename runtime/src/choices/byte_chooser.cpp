#include "choices/byte_chooser.h"

#include <cstring>

#include "values/unicode.h"

namespace metamorph::detail {

std::uint64_t ByteChooser::take(std::size_t count) {
  if (at_ == bytes_.size() && ++made_up_ > longest_sequence) discard("the fuzzer's bytes ran out");
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < count && at_ < bytes_.size(); ++i) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes_[at_++])} << 8 * i;
  }
  return number;
}

Wide ByteChooser::integer(IntegerDomain domain) {
  IntegerArray type{nullptr, 1, 1, domain.low < 0};
  while (type.width < 8 && !(type.domain().admits(domain.low) && type.domain().admits(domain.high)))
    type.width *= 2;
  const Wide bits = take(type.width);
  const Wide number = bits > type.domain().high ? bits - (Wide{1} << 8 * type.width) : bits;
  return domain.admits(number) ? number : domain.low + bits % (domain.high - domain.low + 1);
}

double ByteChooser::real(RealDomain domain) {
  const std::uint64_t bits = take(sizeof(double));
  double number = 0;
  std::memcpy(&number, &bits, sizeof number);
  // Most bit patterns are huge or tiny. Those are spread over the interval instead.
  const bool is_tiny =
      number != 0 && std::abs(number) < 1e-12 && domain.kind != RealDomain::Kind::any;
  if (domain.admits(domain.round(number)) && !is_tiny) return domain.round(number);
  const double share = static_cast<double>(__builtin_bswap64(bits)) * 0x1p-64;
  return domain.admit_or_simplest(domain.low * (1 - share) + domain.high * share);
}

std::size_t ByteChooser::open_sequence(Lengths lengths) {
  std::size_t extra = take(1);
  if (extra == 0xFF) extra += take(2);
  // No more items than bytes to make them of, which also ends recursion.
  extra = std::min(extra, bytes_.size() - at_);
  const std::size_t span = lengths.max - lengths.min;
  return lengths.min + (extra <= span ? extra : extra % (span + 1));
}

std::string ByteChooser::text(Lengths lengths, const Alphabet& alphabet) {
  std::u32string characters(open_sequence(lengths), 0);
  for (char32_t& character : characters) {
    character = at_ < bytes_.size() ? next_character(bytes_, at_) : U'a';
    if (!alphabet.has(character)) character = alphabet.character(character % 128 % alphabet.size());
  }
  return alphabet.join(characters, lengths.max);
}

void ByteChooser::swaps(std::uint32_t* partners, std::size_t count) {
  for (std::size_t i = 1; i < count; ++i) partners[i] = static_cast<std::uint32_t>(index(i + 1));
}

}  // namespace metamorph::detail
