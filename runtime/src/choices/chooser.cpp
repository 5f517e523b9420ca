#include "choices/chooser.h"

#include <cstring>
#include <numeric>

#include "choices/interruptions.h"
#include "values/value.h"

namespace metamorph::detail {
namespace {

template <class Integer>
Integer load(const void* items, std::size_t index) {
  Integer number;
  std::memcpy(&number, static_cast<const char*>(items) + index * sizeof number, sizeof number);
  return number;
}

template <class Integer>
void store(void* items, std::size_t index, Wide wide) {
  const auto number = static_cast<Integer>(wide);
  std::memcpy(static_cast<char*>(items) + index * sizeof number, &number, sizeof number);
}

std::vector<std::uint32_t> identity(std::size_t count) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<std::uint32_t> inverse(const std::vector<std::uint32_t>& order) {
  std::vector<std::uint32_t> places(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

}  // namespace

IntegerDomain IntegerArray::domain() const {
  const Wide values = Wide{1} << 8 * width;
  return is_signed ? IntegerDomain{-values / 2, values / 2 - 1} : IntegerDomain{0, values - 1};
}

Wide IntegerArray::get(std::size_t index) const {
  const Wide bits = width == 1   ? load<std::uint8_t>(items, index)
                    : width == 2 ? load<std::uint16_t>(items, index)
                    : width == 4 ? load<std::uint32_t>(items, index)
                                 : load<std::uint64_t>(items, index);
  return bits > domain().high ? bits - (Wide{1} << 8 * width) : bits;
}

void IntegerArray::set(std::size_t index, Wide number) const {
  switch (width) {
    case 1:
      return store<std::uint8_t>(items, index, number);
    case 2:
      return store<std::uint16_t>(items, index, number);
    case 4:
      return store<std::uint32_t>(items, index, number);
    default:
      return store<std::uint64_t>(items, index, number);
  }
}

void Chooser::integers(IntegerArray array) {
  for (std::size_t i = 0; i < array.count; ++i) array.set(i, integer(array.domain()));
}

std::string Chooser::text(Lengths lengths, const Alphabet& alphabet) {
  std::u32string characters(open_sequence(lengths), 0);
  for (char32_t& character : characters)
    character = alphabet.character(static_cast<std::uint32_t>(index(alphabet.size())));
  close_sequence();
  return alphabet.join(characters, lengths.max);
}

void Chooser::swaps(std::uint32_t* partners, std::size_t count) {
  std::vector<Wide> keys(open_sequence({count, count}));
  for (Wide& key : keys) key = integer(sort_keys);
  close_sequence();
  std::vector<std::uint32_t> order = identity(count);
  std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return keys[a] != keys[b] ? keys[a] < keys[b] : a > b;
  });
  // Undoes the swaps from the last: element i is where its own swap left it.
  std::vector<std::uint32_t> places = inverse(order);
  for (std::size_t i = count; i-- > 0;) {
    partners[i] = places[i];
    order[places[i]] = order[i];
    places[order[i]] = places[i];
  }
}

void Chooser::substitute(Value /*unused*/) {}  // NOLINT: overriders keep the value

void Chooser::refuse(std::string_view expected) { throw Misfit{{}, std::string(expected)}; }

std::vector<std::uint32_t> keys_of_swaps(const std::uint32_t* partners, std::size_t count) {
  std::vector<std::uint32_t> order = identity(count);
  for (std::size_t i = 1; i < count; ++i) std::swap(order[i], order[partners[i]]);
  return inverse(order);
}

}  // namespace metamorph::detail
