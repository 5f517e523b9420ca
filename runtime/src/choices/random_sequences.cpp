// Lengths, repeated items, arrays of integers and permutations.
#include <cstring>

#include "choices/random_chooser.h"

namespace metamorph::detail {
namespace {

// The default domain's usual longest sequence, by how many others it is inside.
constexpr std::array<std::size_t, 4> reach_by_depth{32, 10, 5, 2};
// Sequences that deep stop growing at this many elements, which ends any recursion.
constexpr std::size_t most_nested_elements = 200, deepest = 24;

// Longer inputs could make a correct cubic function look hung, so only a constant asks for one.
constexpr std::size_t longest_unprompted = 1100, longest_prompted = 2100;
// A size that the function itself checks for may be any, but the larger the rarer.
constexpr std::size_t affordable_size = 16'384;
constexpr std::size_t longest_remembered = 256;

}  // namespace

std::size_t RandomChooser::default_reach() {
  if (depth_ < reach_by_depth.size() - 1) return reach_by_depth[depth_];
  return depth_ < deepest && elements_ - elements_at_top_ < most_nested_elements
             ? reach_by_depth.back()
             : 0;
}

std::size_t RandomChooser::long_length() {
  if (!hints_.sizes.empty() && random_.one_in(2)) {
    const std::size_t size = favouring_first(hints_.sizes, random_);
    if (random_.one_in(1 + size / affordable_size)) return size + random_.below(2);
  }
  if (!hints_.lengths.empty() && random_.one_in(2)) {
    const std::size_t hinted = favouring_first(hints_.lengths, random_) + random_.below(4) - 1;
    if (hinted <= longest_prompted) return hinted;
  }
  const std::size_t power = std::size_t{32} << random_.below(6);
  return random_.one_in(2) ? power + random_.below(3) - 1
                           : std::min(longest_unprompted, power + random_.below(power));
}

std::size_t RandomChooser::styled_length(Lengths lengths, std::size_t reach) {
  switch (style_->length) {
    case Style::Length::brief:
      return lengths.min + random_.up_to(std::min<std::size_t>(reach, 4));
    case Style::Length::extreme:
      return lengths.min + (random_.one_in(8) ? 0 : reach);
    case Style::Length::echo: {
      std::size_t echo = any_length;
      if (!lengths_.empty() && random_.one_in(2)) {
        echo = lengths_.any(random_);
      } else if (!hints_.lengths.empty() && random_.one_in(3)) {
        echo = favouring_first(hints_.lengths, random_) + random_.below(3) - 1;
      }
      if (echo >= lengths.min && echo - lengths.min <= reach) return echo;
      break;
    }
    case Style::Length::spread:
      break;
  }
  return lengths.min + random_.up_to(reach);
}

std::size_t RandomChooser::length(Lengths lengths) {
  if (depth_ == 0) elements_at_top_ = elements_;
  std::size_t reach = lengths.max - lengths.min;
  if (lengths.max == any_length) {
    // 61 shares no factor with the styles' cycle, so long inputs come in every style.
    const bool goes_long =
        depth_ == 0 && index_ >= first_full_size && index_ % 61 == 0 && random_.one_in(2);
    reach = default_reach();
    if (goes_long) {
      lengths.min += long_length();
      reach = 0;
    } else if (random_.one_in(2)) {
      reach /= 3;
    }
  }
  if (index_ < first_full_size) {
    reach = std::min<std::size_t>(
        reach, index_ < 64 ? 1 + index_ / 2 : std::size_t{32} << (index_ - 64) / 5);
  }
  const std::size_t size = styled_length(lengths, std::min(reach, longest_sequence));
  elements_ += size;
  if (!style_->is_uniform) {
    lengths_.push() = size;
    // An index or a count is often wanted next to a length.
    if (depth_ == 0 && style_->length == Style::Length::echo && random_.one_in(2))
      integers_.push() = size;
  }
  return size;
}

bool RandomChooser::open_optional(bool may_be_empty) {
  if (depth_ == 0) elements_at_top_ = elements_;
  const bool may_grow = default_reach() > 0 && (depth_ < 2 || depth_ <= index_ / 4);
  const std::uint64_t empty_in_eight =
      depth_ < 3 || style_->length == Style::Length::extreme ? 2 : 4;
  const bool engaged = !may_be_empty || (may_grow && random_.below(8) >= empty_in_eight);
  elements_ += engaged;
  if (depth_++ == 0) begin_items();
  return engaged;
}

void RandomChooser::begin_items() {
  item_seeds_.clear();
  scopes_at_top_ = scopes_;
}

// Each item draws from a seed of its own, and some get the seed of an earlier one. That is done for
// the parameters or for the outermost items, but not deeper, so a copy is the same all the way
// down.
void RandomChooser::open(const Scope& scope) {
  const bool is_outermost_item =
      scopes_++ == scopes_at_top_ && depth_ == 1 && scope.role == Scope::Role::item;
  if (!style_->repeats_items) return;
  const bool repeats_parameters = index_ % 3 == 0;
  if (repeats_parameters ? scope.role != Scope::Role::parameter : !is_outermost_item) return;
  auto& seeds = repeats_parameters ? parameter_seeds_ : item_seeds_;
  random_.position =
      !seeds.empty() && item_random_.one_in(2) ? seeds.any(item_random_) : item_random_.next();
  seeds.push() = random_.position;
}

// Fills the array from an earlier one, or from the function's constants in their order, as a header
// or a signature would have them. Returns false if there is nothing of the kind.
bool RandomChooser::copy_into(IntegerArray array, Aim aim) {
  const std::size_t size = array.count * array.width;
  auto* const bytes = static_cast<char*>(array.items);
  if (size == 0) return false;
  if ((aim == Aim::repeat || aim == Aim::near) && !arrays_.empty()) {
    const std::string& earlier = arrays_.any(random_);
    const std::size_t spare = earlier.size() > size ? (earlier.size() - size) / array.width : 0;
    std::size_t next = random_.up_to(spare) * array.width;
    for (std::size_t i = 0; i < size; ++i) bytes[i] = earlier[next++ % earlier.size()];
    if (aim == Aim::near && random_.one_in(2)) {
      const std::size_t changed = random_.below(array.count);
      array.set(changed, array.get(changed) + 1);
    }
    return true;
  }
  if ((aim != Aim::exact && aim != Aim::constant) || !random_.one_in(3)) return false;
  if (array.width == 1 && !hints_.texts.empty()) {
    for (std::size_t at = 0; at < size;)
      at += favouring_first(hints_.texts, random_).copy(bytes + at, size - at);
    return true;
  }
  if (hints_.integers.empty()) return false;
  for (std::size_t i = 0, next = random_.below(hints_.integers.size()); i < array.count; ++i) {
    array.set(i, hints_.integers[next % hints_.integers.size()]);
    // Indices often stand between the values.
    next += 1 + random_.below(2);
  }
  return true;
}

// The array takes one pattern as a whole, which is both faster and more telling than a mixture.
template <class Unsigned>
void RandomChooser::fill_integers(IntegerArray array, Aim chosen) {
  const auto set = [&](std::size_t index, std::uint64_t bits) {
    const auto number = static_cast<Unsigned>(bits);
    std::memcpy(static_cast<char*>(array.items) + index * sizeof number, &number, sizeof number);
  };
  const auto set_each = [&](auto from_byte) {
    for (std::size_t i = 0; i < array.count;) {
      std::uint64_t bits = random_.next();
      for (const std::size_t end = std::min(i + 8, array.count); i < end; ++i, bits >>= 8)
        set(i, from_byte(bits & 0xFF));
    }
  };
  const IntegerDomain domain = array.domain();
  const auto aimed = [&] {
    return aimed_integer(static_cast<std::uint64_t>(domain.low),
                         static_cast<std::uint64_t>(domain.high), array.is_signed);
  };
  switch (chosen) {
    case Aim::tiny:
    case Aim::small: {
      const std::uint64_t count =
          chosen == Aim::tiny ? 2 + random_.below(4) : 25 + 176 * random_.below(2);
      const std::uint64_t low = array.is_signed && (sizeof(Unsigned) == 1 || !random_.one_in(3))
                                    ? 0 - (count - 1) / 2
                                    : 0;
      return set_each([&](std::uint64_t byte) { return low + (byte * count >> 8); });
    }
    case Aim::ascending: {
      const std::uint64_t direction = random_.one_in(4) ? ~std::uint64_t{0} : 1;
      const std::uint64_t steps = random_.below(4), least_step = random_.below(2);
      std::uint64_t next = aimed();
      return set_each([&](std::uint64_t byte) {
        return next += direction * (least_step + (byte * steps >> 7));
      });
    }
    case Aim::scaled: {
      const std::uint64_t shift = 64 - 8 * sizeof(Unsigned) + random_.below(8 * sizeof(Unsigned));
      for (std::size_t i = 0; i < array.count; ++i) {
        const std::uint64_t bits = random_.next();
        set(i, array.is_signed
                   ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits) >> shift)
                   : bits >> shift);
      }
      return;
    }
    default:
      break;
  }
  // A few aimed values, in order and then repeated at random.
  std::array<std::uint64_t, 8> palette{};
  const std::size_t colours =
      std::min(array.count, random_.one_in(4) ? 1 + random_.below(3) : 3 + random_.below(6));
  for (std::size_t i = 0; i < colours; ++i) palette[i] = aimed();
  set_each([&](std::uint64_t byte) { return palette[byte * colours >> 8]; });
  for (std::size_t i = 0; i < colours; ++i) set(i, palette[i]);
}

void RandomChooser::integers(IntegerArray array) {
  if (!style_->is_uniform) {
    const Aim chosen = aim();
    const auto fill = array.width == 1   ? &RandomChooser::fill_integers<std::uint8_t>
                      : array.width == 2 ? &RandomChooser::fill_integers<std::uint16_t>
                      : array.width == 4 ? &RandomChooser::fill_integers<std::uint32_t>
                                         : &RandomChooser::fill_integers<std::uint64_t>;
    if (!copy_into(array, chosen)) (this->*fill)(array, chosen);
    const std::size_t size = array.count * array.width;
    if (size > 0 && size <= longest_remembered)
      arrays_.push().assign(static_cast<const char*>(array.items), size);
    return;
  }
  // A local copy, since stores through a char pointer would force the member back to memory.
  Random random = random_;
  char* next = static_cast<char*>(array.items);
  std::size_t left = array.count * array.width;
  for (; left >= 8; left -= 8, next += 8) {
    const std::uint64_t bits = random.next();
    std::memcpy(next, &bits, 8);
  }
  for (std::uint64_t bits = random.next(); left > 0; --left, bits >>= 8)
    *next++ = static_cast<char>(bits);
  random_ = random;
}

void RandomChooser::swaps(std::uint32_t* partners, std::size_t count) {
  Random random = random_;
  std::size_t i = 1;
  // One word has bits enough for four small draws, with a bias below one in a billion.
  for (const std::size_t end = std::min<std::size_t>(count, 256); i + 4 <= end; i += 4) {
    std::uint64_t bits = random.next();
    for (std::size_t j = i; j < i + 4; ++j)
      partners[j] = static_cast<std::uint32_t>(take_below(bits, j + 1));
  }
  for (; i < count; ++i) partners[i] = static_cast<std::uint32_t>(random.below(i + 1));
  random_ = random;
}

}  // namespace metamorph::detail
