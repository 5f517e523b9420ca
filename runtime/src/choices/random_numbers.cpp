// Aimed integers and reals. An aim proposes a candidate, and one outside the domain is replaced.
#include <cmath>
#include <limits>

#include "choices/random_chooser.h"

namespace metamorph::detail {
namespace {

template <class Real>
double extreme_real(Random& random) {
  using Limits = std::numeric_limits<Real>;
  const std::array<double, 8> extremes{Limits::quiet_NaN(),
                                       Limits::infinity(),
                                       Limits::max(),
                                       Limits::min(),
                                       Limits::denorm_min(),
                                       Limits::epsilon(),
                                       0,
                                       2 / Limits::epsilon()};
  return extremes[random.below(extremes.size())];
}

// Without a branch, which would be mispredicted half the time.
double with_random_sign(double number, Random& random) {
  return number * static_cast<double>(static_cast<int>(random.next() & 2) - 1);
}

double neighbour(double number, RealDomain domain, Random& random) {
  if (number == 0) return number;
  const double direction = with_random_sign(std::numeric_limits<double>::infinity(), random);
  return domain.single ? std::nextafter(static_cast<float>(number), static_cast<float>(direction))
                       : std::nextafter(number, direction);
}

}  // namespace

void Hints::add(const companion::Constants& constants) {
  for (const std::string_view text : constants.texts) {
    if (!text.empty()) texts.emplace_back(text);
  }
  reals.insert(reals.end(), constants.reals.begin(), constants.reals.end());
  for (const std::int64_t number : constants.integers) {
    integers.push_back(number);
    reals.push_back(static_cast<double>(number));
    if (number > 1 && static_cast<std::uint64_t>(number) < longest_sequence)
      lengths.push_back(static_cast<std::size_t>(number));
    if ((number >= ' ' && number <= '~') || (number >= '\t' && number <= '\r'))
      texts.emplace_back(1, static_cast<char>(number));
  }
  for (const std::int64_t size : constants.sizes) {
    if (static_cast<std::uint64_t>(size) < longest_sequence)
      sizes.push_back(static_cast<std::size_t>(size));
  }
  for (const double real : constants.reals) {
    if (std::abs(real) < 0x1p62 && std::abs(real) >= 1)
      integers.push_back(static_cast<std::int64_t>(real));
  }
}

void RandomChooser::forget() {
  integers_.clear();
  reals_.clear();
  lengths_.clear();
  texts_.clear();
  arrays_.clear();
  parameter_seeds_.clear();
  scopes_ = 0;
  item_random_.position = ~random_.position;
}

Wide RandomChooser::integer(IntegerDomain domain) {
  const auto low = static_cast<std::uint64_t>(domain.low);
  return domain.low +
         (integer_bits(low, static_cast<std::uint64_t>(domain.high), domain.low < 0) - low);
}

// Options have no magnitude, so a case favours the first or the last, or none.
std::size_t RandomChooser::index(std::size_t count) {
  if (style_->is_uniform || random_.one_in(2)) return random_.below(count);
  switch (aim()) {
    case Aim::tiny:
      return random_.below(std::min<std::size_t>(count, 2));
    case Aim::boundary:
      return random_.one_in(2) ? 0 : count - 1;
    case Aim::repeat:
      return scramble(seed_ + index_) % count;
    default:
      return random_.below(count);
  }
}

// Uniform in the part of the domain that is within `reach` of its simplest value.
Wide RandomChooser::near_simplest(IntegerDomain domain, std::uint64_t reach) {
  const Wide simplest = domain.simplest();
  const Wide low = std::max(domain.low, simplest - reach),
             high = std::min(domain.high, simplest + reach);
  return low + random_.up_to(static_cast<std::uint64_t>(high - low));
}

// The code may compare the constant with the input's negation, its remainder, or a sum of two
// inputs.
Wide RandomChooser::from_constant(Wide constant, std::uint64_t bits) {
  switch (take_below(bits, 8)) {
    case 0:
      return -constant;
    case 1:
      return constant * (2 + take_below(bits, 8));
    case 2:
      return integers_.empty() ? constant / 2 : constant - integers_.last();
    case 3:
      return integers_.empty() ? constant : constant + integers_.last();
    default:
      return constant;
  }
}

Wide RandomChooser::integer_candidate(Aim aim, IntegerDomain domain) {
  std::uint64_t bits = random_.next();
  const auto span = static_cast<std::uint64_t>(domain.high - domain.low);
  const auto width = static_cast<std::uint64_t>(64 - __builtin_clzll(span | 1));
  constexpr std::array<int, 8> nudges{0, 0, 0, 0, 1, -1, 1, -1};
  const int nudge = nudges[take_below(bits, nudges.size())];
  switch (aim) {
    case Aim::tiny:
      return near_simplest(domain, 2);
    case Aim::scaled:
      return near_simplest(domain, ~std::uint64_t{0} >> (63 - take_below(bits, width)));
    case Aim::boundary: {
      const Wide power = Wide{1} << take_below(bits, width);
      const Wide byte_power =
          Wide{1} << std::min(width - 1,
                              7 + 8 * take_below(bits, (width + 7) / 8) + take_below(bits, 2));
      const std::array<Wide, 8> edges{domain.low,
                                      domain.high,
                                      domain.low,
                                      domain.high,
                                      0,
                                      power,
                                      domain.low < 0 ? -power : power,
                                      byte_power};
      return domain.clamp(edges[take_below(bits, edges.size())] + nudge);
    }
    case Aim::exact:
    case Aim::constant: {
      if (hints_.integers.empty()) break;
      const Wide constant = favouring_first(hints_.integers, random_);
      // The harvest keeps the bit pattern of an unsigned constant.
      const Wide meant = domain.low >= 0 && constant < 0 ? constant + (Wide{1} << 64) : constant;
      if (aim == Aim::exact) return meant;
      const Wide derived = from_constant(meant, bits) + nudge;
      return domain.admits(derived) ? derived : meant + nudge;
    }
    case Aim::repeat:
      if (!integers_.empty()) return integers_.any(random_);
      [[fallthrough]];
    case Aim::near: {
      if (integers_.empty())
        return integer_candidate(take_below(bits, 2) == 0 ? Aim::uniform : Aim::scaled, domain);
      const Wide earlier = integers_.any(random_);
      const auto step = static_cast<Wide>(take_below(bits, 9)) - 4;
      return step == 0 ? -earlier : earlier + step;
    }
    case Aim::ascending:
      if (integers_.empty()) break;
      return integers_.last() + take_below(bits, 4);
    case Aim::uniform:
      return domain.low + random_.up_to(span);
    case Aim::small:
      break;
  }
  return near_simplest(domain, take_below(bits, 2) == 0 ? 12 : 100);
}

std::uint64_t RandomChooser::aimed_integer(std::uint64_t low, std::uint64_t high, bool is_signed) {
  const Wide least = is_signed ? Wide{static_cast<std::int64_t>(low)} : Wide{low};
  const IntegerDomain domain{least, least + (high - low)};
  Wide number = integer_candidate(aim(), domain);
  if (!domain.admits(number)) number = domain.low + random_.up_to(high - low);
  integers_.push() = number;
  return static_cast<std::uint64_t>(number);
}

// Where the domain spans many magnitudes, uniform draws would all be huge.
double RandomChooser::spread_real(RealDomain domain) {
  if (domain.kind == RealDomain::Kind::any && random_.one_in(2)) {
    const int most = domain.single ? std::numeric_limits<float>::max_exponent
                                   : std::numeric_limits<double>::max_exponent;
    const int exponent =
        static_cast<int>(random_.below(2 * static_cast<std::uint64_t>(most))) - most;
    return with_random_sign(std::ldexp(1 + random_.share(), exponent), random_);
  }
  static constexpr std::array<double, 16> scales{1e-4, 1e-2, 0.1, 1,   1,   1,   10,  10,
                                                 10,   100,  100, 1e3, 1e3, 1e4, 1e5, 1e6};
  return (2 * random_.share() - 1) * scales[random_.below(scales.size())];
}

double RandomChooser::real_boundary(RealDomain domain) {
  if (domain.kind == RealDomain::Kind::any) {
    return with_random_sign(
        domain.single ? extreme_real<float>(random_) : extreme_real<double>(random_), random_);
  }
  const double least = domain.kind == RealDomain::Kind::moderate ? RealDomain::least_moderate : 0;
  const std::array<double, 8> edges{domain.low, domain.high, domain.low, domain.high,
                                    0,          1,           -1,         least};
  return edges[random_.below(edges.size())];
}

double RandomChooser::real_candidate(Aim aim, RealDomain domain) {
  const auto whole = [&](int reach) {
    return static_cast<int>(random_.below(2 * static_cast<std::uint64_t>(reach) + 1)) - reach;
  };
  switch (aim) {
    case Aim::tiny:
      return std::trunc(domain.simplest()) + whole(2);
    case Aim::scaled:
      return domain.simplest() + spread_real(domain);
    case Aim::boundary:
      return real_boundary(domain);
    case Aim::exact:
    case Aim::constant: {
      if (hints_.reals.empty()) break;
      const double constant = domain.round(favouring_first(hints_.reals, random_));
      const std::uint64_t change = random_.below(8);
      if (change < 4 || aim == Aim::exact) return constant;
      return change == 4   ? -constant
             : change == 5 ? neighbour(constant, domain, random_)
                           : constant + whole(2) / 2.0;
    }
    case Aim::repeat:
    case Aim::near: {
      if (reals_.empty()) return real_candidate(Aim::uniform, domain);
      const double earlier = reals_.any(random_);
      if (aim == Aim::repeat) return earlier;
      const std::uint64_t change = random_.below(4);
      return change == 0   ? -earlier
             : change == 1 ? neighbour(earlier, domain, random_)
                           : earlier + whole(4) / 4.0;
    }
    case Aim::ascending:
      if (reals_.empty()) break;
      return reals_.last() + static_cast<double>(random_.below(5)) / 2;
    case Aim::uniform:
      return domain.kind == RealDomain::Kind::interval ? uniform_real(domain) : spread_real(domain);
    case Aim::small:
      break;
  }
  static constexpr std::array<double, 4> grids{1, 2, 4, 10};
  return std::trunc(domain.simplest()) + whole(40) / grids[random_.below(grids.size())];
}

double RandomChooser::aimed_real(RealDomain domain) {
  double number = domain.round(real_candidate(aim(), domain));
  if (!domain.admits(number))
    number = domain.admit_or_simplest(real_candidate(Aim::uniform, domain));
  // Only mt::any_float draws a negative zero.
  if (domain.kind != RealDomain::Kind::any) number += 0.0;
  return reals_.push() = number;
}

}  // namespace metamorph::detail
