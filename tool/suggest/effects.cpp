#include "suggest/effects.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace metamorph::tool::suggest {
namespace {

using detail::Digest;
using Kind = Effect::Kind;
using Form = Shape::Kind;
using Number = long double;
using Step = Change::Kind;

constexpr Number wrong = std::numeric_limits<Number>::infinity();

std::size_t known(const Digest& digest) {
  return std::min<std::size_t>(digest.count, digest.numbers.size());
}

// As mt::close measures it.
Number distance(const Digest& a, const Digest& b) {
  if (a.count != b.count) return wrong;
  Number scale = 1, most = 0;
  for (std::size_t i = 0; i < known(a); ++i) {
    const Number x = a.numbers[i], y = b.numbers[i];
    if (x == y || (std::isnan(x) && std::isnan(y))) continue;
    if (!std::isfinite(x) || !std::isfinite(y)) return wrong;
    scale = std::max({scale, std::abs(x), std::abs(y)});
    most = std::max(most, std::abs(x - y));
  }
  return most / scale;
}

Hypothesis sameness(const Shape& shape) {
  const bool may_be_near = shape.has(Form::real);
  return {{Kind::same}, [=](const Observation& seen) -> Number {
            if (seen.expected.hash == seen.actual.hash) return 0;
            if (!may_be_near) return wrong;
            // The difference may lie beyond the numbers of a digest.
            return std::max<Number>(distance(seen.expected, seen.actual), 1e-18L);
          }};
}

const Shape& first_number(const Shape& shape) {
  return shape.is_number() ? shape : first_number(shape.parts[0]);
}

// The result of an arithmetic transformation, or nothing where it discards.
std::optional<Number> fitted_into(const Shape& type, Number number) {
  if (type.is(Form::real))
    return type.bits == 32 ? static_cast<float>(number) : static_cast<double>(number);
  const Number limit = std::ldexp(1.0L, static_cast<int>(type.bits) - int{type.is_signed});
  if (number >= limit || number < (type.is_signed ? -limit : 0)) return std::nullopt;
  return number;
}

/// A constant, times one of the amounts that the change drew.
struct Coefficient {
  Number constant = 0;
  std::optional<std::size_t> amount = {};
  std::string expression = {};

  Number in(const Observation& seen) const {
    return amount ? constant * seen.amounts[*amount] : constant;
  }

  std::string text() const {
    const std::string digits = fmt::format("{}", static_cast<double>(constant));
    if (!amount) return digits;
    if (constant == 1) return expression;
    // The product of an element and an int may overflow, or wrap if the element is unsigned.
    const bool is_small = llvm::StringRef(expression).split(' ').first.ends_with("k");
    if (!is_small) return fmt::format("{:#}L * {}", static_cast<double>(constant), expression);
    return constant == -1 ? "-" + expression : digits + " * " + expression;
  }
};

Hypothesis linear(const Shape& type, const Coefficient& factor, const Coefficient& offset) {
  return {{Kind::linear, factor.text(), offset.text()},
          [=](const Observation& seen) -> std::optional<Number> {
            Digest expected = seen.expected;
            for (std::size_t i = 0; i < known(expected); ++i) {
              auto number = fitted_into(type, expected.numbers[i] * factor.in(seen));
              if (number) number = fitted_into(type, *number + offset.in(seen));
              if (!number) return std::nullopt;
              expected.numbers[i] = *number;
            }
            const Number error = distance(expected, seen.actual);
            return error > 0 && type.is(Form::integer) ? wrong : error;
          }};
}

// The number with the fewest digits that differs from this one by no more than rounding.
Number tidy(Number number, Number precision) {
  if (std::abs(number) < 10 * precision) return 0;
  for (int digits = 1;; ++digits) {
    const double short_one = std::stod(fmt::format("{:.{}g}", static_cast<double>(number), digits));
    if (std::abs(short_one - number) <= precision * std::abs(number)) return short_one;
  }
}

class Fitter {
 public:
  Fitter(const Shape& type, llvm::ArrayRef<Observation> observations) : type_(type) {
    for (const Observation& seen : observations)
      if (seen.input_changed && known(seen.expected) > 0 && known(seen.actual) > 0)
        cases_.push_back(&seen);
  }

  /// The value that most cases suggest, so that those which a guard rules out do no harm.
  /// `estimate` takes a case and the one before it.
  template <class Estimate>
  std::optional<Number> usual(Estimate estimate) const {
    std::vector<Number> values;
    for (std::size_t i = 1; i < cases_.size(); ++i)
      if (const Number value = estimate(*cases_[i], *cases_[i - 1]); std::abs(value) < 1e12L)
        values.push_back(value);
    llvm::sort(values);
    std::size_t best = 0, length = 0;
    for (std::size_t low = 0, high = 0; high < values.size(); ++high) {
      while (values[high] - values[low] > 1e-5L * std::abs(values[high]) + 1e-9L) ++low;
      if (high - low >= length) std::tie(best, length) = std::pair(low, high - low + 1);
    }
    if (length < least_support) return std::nullopt;
    const Number value =
        tidy(values[best + length / 2], type_.bits == 32 && type_.is(Form::real) ? 1e-6L : 1e-13L);
    if (type_.is(Form::integer) && value != std::round(value)) return std::nullopt;
    return value;
  }

 private:
  static constexpr std::size_t least_support = 15;

  const Shape& type_;
  std::vector<const Observation*> cases_;
};

Number before(const Observation& seen) { return seen.expected.numbers[0]; }
Number after(const Observation& seen) { return seen.actual.numbers[0]; }

void add_linear(const Shape& shape, const Change& change, llvm::ArrayRef<Observation> observations,
                std::vector<Hypothesis>& all) {
  const Shape& type = first_number(shape);
  const Fitter fitter(type, observations);
  for (std::size_t i = 0; i < change.factors.size(); ++i)
    all.push_back(linear(type, {1, i, change.factors[i]}, {0}));
  for (std::size_t i = 0; i < change.terms.size(); ++i) {
    const auto slope = fitter.usual([&](const Observation& seen, const Observation& /*other*/) {
      return (after(seen) - before(seen)) / seen.amounts[i];
    });
    if (slope.value_or(0) != 0) all.push_back(linear(type, {1}, {*slope, i, change.terms[i]}));
  }
  const auto factor = fitter.usual([](const Observation& seen, const Observation& other) {
    return (after(seen) - after(other)) / (before(seen) - before(other));
  });
  if (factor.value_or(0) == 0) return;
  const auto offset = fitter.usual([&](const Observation& seen, const Observation& /*other*/) {
    return after(seen) - *factor * before(seen);
  });
  if (!offset || (*factor == 1 && *offset == 0)) return;
  // An unsigned output cannot be negated first, so every case would be discarded.
  if (*factor > 0 || type.is_signed) all.push_back(linear(type, {*factor}, {*offset}));
}

template <class Test>
Hypothesis truth_of(Effect effect, Test test) {
  return {std::move(effect), [=](const Observation& seen) { return test(seen) ? 0 : wrong; }};
}

void add_orders(const Shape& shape, const Change& change, std::vector<Hypothesis>& all) {
  if (shape.is(Form::integer) && change.is_any({Step::insert, Step::remove}))
    for (const std::pair<int, int>& range : {std::pair(0, 1), std::pair(-1, 0), std::pair(-1, 1)})
      all.push_back(
          truth_of({Kind::steps, std::to_string(range.first), std::to_string(range.second)},
                   [=](const Observation& seen) {
                     const Number step = after(seen) - before(seen);
                     return step >= range.first && step <= range.second;
                   }));
  if (shape.is_number() || shape.is(Form::ordinal) || shape.is(Form::character)) {
    all.push_back(truth_of({Kind::never_falls},
                           [](const Observation& seen) { return after(seen) >= before(seen); }));
    all.push_back(truth_of({Kind::never_rises},
                           [](const Observation& seen) { return after(seen) <= before(seen); }));
  }
  if (!shape.can_grow()) return;
  all.push_back(
      truth_of({Kind::widens}, [](const Observation& seen) { return !seen.lost_elements; }));
  all.push_back(
      truth_of({Kind::narrows}, [](const Observation& seen) { return !seen.gained_elements; }));
}

Hypothesis same_elements() {
  return truth_of({Kind::same_elements}, [](const Observation& seen) {
    return !seen.lost_elements && !seen.gained_elements;
  });
}

}  // namespace

const Shape& compared_shape(const Subject& subject, const Change& change) {
  const auto restored = llvm::find_if(
      subject.inputs, [&](const Input& input) { return input.name == change.expected; });
  return restored == subject.inputs.end() ? subject.output : restored->shape;
}

std::vector<Hypothesis> hypotheses_for(const Subject& subject, const Change& change,
                                       llvm::ArrayRef<Observation> observations) {
  const Shape& shape = compared_shape(subject, change);
  if (change.kind == Step::keep)
    return {same_elements(), truth_of({Kind::narrows}, [](const Observation& seen) {
              return !seen.gained_elements;
            })};
  std::vector<Hypothesis> all{sameness(shape)};
  if (!change.expected.empty() || change.kind == Step::ignore) return all;
  if (shape.is_numeric() && change.kind != Step::grow) add_linear(shape, change, observations, all);
  if (shape.has_order() && change.is_any({Step::swap, Step::permute, Step::reverse}))
    all.push_back(same_elements());
  if (change.is_any({Step::grow, Step::insert, Step::remove})) add_orders(shape, change, all);
  return all;
}

}  // namespace metamorph::tool::suggest
