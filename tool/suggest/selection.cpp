#include "suggest/selection.h"

#include <algorithm>

namespace metamorph::tool::suggest {
namespace {

using Step = Change::Kind;
using Kind = Effect::Kind;
using Parts = std::set<std::string>;

// More than this is more than anyone reads.
constexpr std::size_t most_laws = 10, most_partial = 2, most_suspects = 2;
// A law that involves another function is the last resort.
constexpr std::size_t enough_without_compositions = 5;

bool includes(const Parts& whole, const Parts& part) {
  return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

llvm::StringRef parameter_of(llvm::StringRef part) { return part.split('.').first; }

class Selection {
 public:
  Selection(const Subject& subject, const Conditions& conditions)
      : subject_(subject), conditions_(conditions) {}

  /// Whether it holds only for inputs of some sign, or for small integers.
  bool is_partial(const Law& law) const {
    const Mask bounds = subject_.output.has(Shape::Kind::real) ? 0 : conditions_.bounded(100);
    return (law.guard & (conditions_.signs() | bounds)) != 0;
  }

  void offer(const Law& law) {
    const auto has_its_name = [&](const Law& kept) {
      return kept.change->name == law.change->name;
    };
    if (llvm::any_of(kept_, has_its_name) || is_implied(law)) return;
    const auto partial = llvm::count_if(kept_, [&](const Law& kept) { return is_partial(kept); });
    if (is_partial(law) &&
        (static_cast<std::size_t>(partial) >= most_partial || law.change->kind > Step::grow))
      return;
    if (law.change->kind == Step::ignore && (law.guard != 0 || law.tolerance > 0)) return;
    kept_.push_back(law);
  }

  std::vector<Law> take() {
    llvm::erase_if(kept_, [](const Law& law) { return law.change->kind == Step::ignore; });
    // One of each kind of change comes before a second of any.
    while (kept_.size() > most_laws) {
      const auto crowd = [&](const Law& law) {
        return llvm::count_if(
            kept_, [&](const Law& kept) { return kept.change->kind == law.change->kind; });
      };
      const auto weakest =
          std::max_element(kept_.rbegin(), kept_.rend(), [&](const Law& a, const Law& b) {
            return std::pair(is_partial(a), crowd(a)) < std::pair(is_partial(b), crowd(b));
          });
      kept_.erase(std::next(weakest).base());
    }
    llvm::sort(kept_, [](const Law& a, const Law& b) { return a.change < b.change; });
    return std::move(kept_);
  }

 private:
  // Whether the kept laws of these changes, with an effect at least so strong, cover all that `law`
  // changes.
  bool is_covered(const Law& law, std::initializer_list<Step> steps, Kind weakest) const {
    Parts covered;
    for (const Law& kept : kept_) {
      if (!kept.change->is_any(steps) || kept.effect.kind > weakest || kept.change->is_special)
        continue;
      for (const Parts& image : with_mirror_images(kept.change->parts))
        if (includes(law.change->parts, image)) covered.insert(image.begin(), image.end());
    }
    return covered == law.change->parts;
  }

  std::size_t count(Step step) const {
    return llvm::count_if(kept_, [&](const Law& kept) { return kept.change->kind == step; });
  }

  // If two parameters can be swapped, what holds of the one holds of the other.
  std::vector<Parts> with_mirror_images(const Parts& parts) const {
    std::vector<Parts> images{parts};
    for (const Law& kept : kept_) {
      if (kept.change->kind != Step::swap || is_partial(kept)) continue;
      const llvm::StringRef a = parameter_of(*kept.change->parts.begin()),
                            b = parameter_of(*kept.change->parts.rbegin());
      Parts& image = images.emplace_back();
      for (const llvm::StringRef part : parts) {
        const llvm::StringRef owner = parameter_of(part);
        image.insert(((owner == a ? b : owner == b ? a : owner) + part.substr(owner.size())).str());
      }
    }
    return images;
  }

  bool is_mirror_image(const Law& law) const {
    const Parts& parts = law.change->parts;
    return llvm::any_of(kept_, [&](const Law& kept) {
      return kept.change->kind == law.change->kind && kept.change->parts != parts &&
             llvm::is_contained(with_mirror_images(kept.change->parts), parts);
    });
  }

  bool touches_ignored(const Law& law) const {
    return llvm::any_of(kept_, [&](const Law& kept) {
      return kept.change->kind == Step::ignore && includes(law.change->parts, kept.change->parts);
    });
  }

  bool is_implied(const Law& law) const {
    if (touches_ignored(law) || is_mirror_image(law)) return true;
    const auto by = [&](std::initializer_list<Step> steps, Kind weakest = Kind::linear) {
      return is_covered(law, steps, weakest);
    };
    const bool is_order_free = by({Step::permute}, Kind::same);
    const bool rearranges = by({Step::keep}, Kind::same_elements);
    switch (law.change->kind) {
      case Step::permute:
        return law.effect.kind == Kind::same_elements && rearranges;
      case Step::reverse:
      case Step::rotate:
        return by({Step::permute, law.change->kind}, law.effect.kind) ||
               (law.effect.kind == Kind::same_elements && rearranges);
      case Step::feed_back:
        return is_order_free && rearranges;
      case Step::shift:
      case Step::scale:
        return by({law.change->kind});
      case Step::negate:
        return by({Step::negate}) ||
               (law.effect.kind == Kind::linear && law.effect.second != "0" && by({Step::shift}));
      case Step::step:
        return by({Step::shift, Step::step});
      case Step::multiply:
        return by({Step::shift, Step::scale}) ||
               (!law.change->terms.empty() && law.effect.kind == Kind::same);
      case Step::combine:
      case Step::grow:
        return by({Step::shift});
      case Step::insert:
        return !law.effect.is_equation() && (rearranges || by({Step::insert}, Kind::narrows));
      case Step::remove:
        return rearranges ||
               by({Step::insert}, law.effect.is_equation() ? Kind::linear : Kind::narrows);
      case Step::duplicate:
        return by({Step::insert});
      case Step::split:
        return by({Step::split}) || (subject_.output.is_number() && by({Step::insert}));
      case Step::repeat:
        return by({Step::insert, Step::duplicate}) ||
               (law.effect.kind == Kind::linear && by({Step::split}));
      case Step::pad:
        return by({Step::insert}) || (is_order_free && by({Step::pad}));
      case Step::compose:
        return count(Step::compose) + count(Step::round_trip) > 0 ||
               kept_.size() >= enough_without_compositions;
      default:
        return false;
    }
  }

  const Subject& subject_;
  const Conditions& conditions_;
  std::vector<Law> kept_;
};

}  // namespace

std::vector<Law> select(const Subject& subject, const Conditions& conditions,
                        llvm::ArrayRef<Law> laws) {
  Selection selection(subject, conditions);
  // A partial law must not displace one that holds everywhere.
  for (const bool is_partial : {false, true})
    for (const Law& law : laws)
      if (selection.is_partial(law) == is_partial) selection.offer(law);
  return selection.take();
}

std::vector<Law> select_suspects(llvm::ArrayRef<Law> near_misses, llvm::ArrayRef<Law> laws) {
  std::vector<Law> suspects;
  for (const Law& miss : near_misses) {
    // Another law may say in full what this change does, as mirroring does for a reversal.
    const auto explains_it = [&](const Law& law) {
      return law.guard == 0 && law.effect.is_equation() &&
             law.change->statements == miss.change->statements &&
             law.change->kind == miss.change->kind && law.change->parts == miss.change->parts;
    };
    if (llvm::none_of(laws, explains_it)) suspects.push_back(miss);
  }
  if (suspects.size() > most_suspects) suspects.resize(most_suspects);
  return suspects;
}

}  // namespace metamorph::tool::suggest
