// The search's draws. A case is a pure function of the seed and its index, so nothing need be
// recorded until one fails. The uniform paths are inline here, because they set the speed.
#pragma once

#include <metamorph/registry.h>

#include <array>
#include <string>
#include <vector>

#include "choices/chooser.h"
#include "choices/random.h"
#include "choices/styles.h"

namespace metamorph::detail {

// The constants of a function, in the forms that draws use.
struct Hints {
  std::vector<std::int64_t> integers;
  std::vector<double> reals;
  std::vector<std::string> texts;    // with the integers that may be characters
  std::vector<std::size_t> lengths;  // every integer that could be one
  std::vector<std::size_t> sizes;    // those that the function does compare with a length

  void add(const companion::Constants& constants);
};

// The last few values of a case.
template <class T, std::size_t Size>
class Recent {
 public:
  void clear() { count_ = 0; }
  bool empty() const { return count_ == 0; }
  T& push() { return items_[count_++ % Size]; }
  const T& last() const { return items_[(count_ - 1) % Size]; }
  const T& any(Random& random) const { return items_[random.below(std::min(count_, Size))]; }

 private:
  std::array<T, Size> items_{};
  std::size_t count_ = 0;
};

class RandomChooser final : public Chooser {
 public:
  // Cases below this index are kept short.
  static constexpr std::uint64_t first_full_size = 160;

  void set_hints(Hints hints) { hints_ = std::move(hints); }

  void start(std::uint64_t seed, std::uint64_t index) {
    seed_ = seed;
    index_ = index;
    style_ = &style_of(index);
    restart();
  }

  void restart() override {
    random_.position = scramble(seed_ + index_ * 0xBF58476D1CE4E5B9);
    depth_ = 0;
    elements_ = 0;
    if (!style_->is_uniform) forget();
  }

  bool needs_scopes() const { return style_->repeats_items; }
  // The total length of the sequences drawn so far.
  std::size_t elements() const { return elements_; }

  // The bounds are bit patterns, and so is the result.
  std::uint64_t integer_bits(std::uint64_t low, std::uint64_t high, bool is_signed) {
    if (style_->is_uniform) return low + random_.up_to(high - low);
    return aimed_integer(low, high, is_signed);
  }

  Wide integer(IntegerDomain domain) override;
  std::size_t index(std::size_t count) override;

  double real(RealDomain domain) override {
    return style_->is_uniform && domain.kind == RealDomain::Kind::interval ? uniform_real(domain)
                                                                           : aimed_real(domain);
  }

  std::size_t open_sequence(Lengths lengths) override {
    const std::size_t size = length(lengths);
    if (depth_++ == 0 && style_->repeats_items) begin_items();
    return size;
  }
  bool open_optional(bool may_be_empty) override;
  void close_sequence() override { depth_ -= depth_ > 0; }
  void open(const Scope& scope) override;
  void close() override { --scopes_; }

  void integers(IntegerArray array) override;
  std::string text(Lengths lengths, const Alphabet& alphabet) override;
  void swaps(std::uint32_t* partners, std::size_t count) override;

 private:
  Aim aim() { return style_->aims[random_.next() % style_->aims.size()]; }
  void forget();

  // random_numbers.cpp
  std::uint64_t aimed_integer(std::uint64_t low, std::uint64_t high, bool is_signed);
  Wide integer_candidate(Aim aim, IntegerDomain domain);
  Wide from_constant(Wide constant, std::uint64_t bits);
  Wide near_simplest(IntegerDomain domain, std::uint64_t reach);
  double aimed_real(RealDomain domain);
  double real_candidate(Aim aim, RealDomain domain);
  double real_boundary(RealDomain domain);
  double spread_real(RealDomain domain);
  double uniform_real(RealDomain domain) {
    const double share = random_.share();
    return std::clamp(domain.round(domain.low * (1 - share) + domain.high * share), domain.low,
                      domain.high);
  }

  // random_sequences.cpp
  std::size_t length(Lengths lengths);
  std::size_t styled_length(Lengths lengths, std::size_t reach);
  std::size_t default_reach();
  std::size_t long_length();
  void begin_items();
  bool copy_into(IntegerArray array, Aim aim);
  template <class Unsigned>
  void fill_integers(IntegerArray array, Aim chosen);

  // random_text.cpp
  std::string uniform_text(std::size_t size, Lengths lengths, const Alphabet& alphabet);
  std::string aimed_text(std::size_t size, Lengths lengths, const Alphabet& alphabet);
  std::string palette_text(std::size_t size, std::size_t colours, Lengths lengths,
                           const Alphabet& alphabet);
  std::u32string pieced_text(std::size_t size, const Alphabet& alphabet);
  std::string stepped_text(std::size_t size, const Alphabet& alphabet);
  std::u32string numeric_text();
  std::u32string edited_text(const Alphabet& alphabet);
  char32_t common_character(const Alphabet& alphabet);
  char32_t unusual_character(const Alphabet& alphabet);

  Random random_;
  const Style* style_ = &styles[2];
  std::uint64_t seed_ = 0, index_ = first_full_size;
  std::size_t depth_ = 0;  // of open sequences
  std::size_t elements_ = 0;
  std::size_t elements_at_top_ = 0;  // when the outermost open sequence began

  Recent<Wide, 8> integers_;
  Recent<double, 8> reals_;
  Recent<std::size_t, 4> lengths_;
  Recent<std::string, 4> texts_;
  Recent<std::string, 2> arrays_;  // the bytes of arrays of integers
  Recent<std::uint64_t, 4> parameter_seeds_, item_seeds_;
  std::size_t scopes_ = 0, scopes_at_top_ = 0;  // counted only while items repeat
  Random item_random_;
  Hints hints_;
};

// An element from a list that puts the most relevant first.
template <class T>
const T& favouring_first(const std::vector<T>& items, Random& random) {
  constexpr std::size_t nearest = 8;
  return items[random.below(items.size() > nearest && random.one_in(2) ? nearest : items.size())];
}

}  // namespace metamorph::detail
