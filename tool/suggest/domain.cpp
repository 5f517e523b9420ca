#include "suggest/domain.h"

#include <fmt/format.h>

#include "metamorph/detail/observation.h"

namespace metamorph::tool::suggest {
namespace {

using Test = Condition::Kind;

constexpr std::uint64_t domain_seed = 7001, quick_cases = 1000, thorough_cases = 10'000;
constexpr std::uint64_t least_checks = 20;
constexpr double seconds = 0.3, timeout = 1;
// A slower check leaves a relation too few cases in its second.
constexpr double slowest_check = 0.002;

class DomainSearch {
 public:
  DomainSearch(const Workshop& workshop, const Trial& trial, std::size_t relation, Study& study)
      : workshop_(workshop),
        trial_(trial),
        relation_(relation),
        study_(study),
        conditions_(study.conditions) {}

  llvm::Error run() {
    std::optional<Mask> domain = with_widest_bound(0);
    if (!domain) {
      if (const std::optional<Mask> needs = needed_conditions()) domain = with_widest_bound(*needs);
    }
    if (domain) accept(*domain);
    if (!domain) give_up();
    return std::move(error_);
  }

 private:
  RelationResult check(Mask domain, std::uint64_t cases, double shrink_seconds = 0) {
    auto result = workshop_.run(
        trial_, relation_,
        {domain_seed, cases, seconds, timeout, shrink_seconds, {domain_setting(domain)}});
    if (result) return std::move(*result);
    error_ = llvm::joinErrors(std::move(error_), result.takeError());
    return {};
  }

  // Within a narrow domain, an output that never varies is no fault.
  bool returns_on(Mask domain, std::uint64_t cases, bool must_be_quick = false) {
    RelationResult result = check(domain, cases);
    const bool is_slow = result.seconds > seconds &&
                         static_cast<double>(result.checks) * slowest_check < result.seconds;
    const bool returns = (result.verdict == "held" || result.verdict == "vacuous") &&
                         result.checks >= least_checks && !(is_slow && must_be_quick);
    if (!returns && !failure_) failure_ = {domain, std::move(result)};
    return returns;
  }

  // From small numbers to large ones, since a large one may be a number of bytes to allocate.
  std::optional<Mask> with_widest_bound(Mask others) {
    std::vector<Mask> bounds;
    if (study_.subject.has_input(Shape::Kind::integer) ||
        study_.subject.has_input(Shape::Kind::other))
      bounds = {conditions_.bounded(100), conditions_.bounded(10'000),
                conditions_.bounded(10'000'000)};
    bounds.push_back(0);
    std::size_t passed = 0;
    while (passed < bounds.size() &&
           returns_on(others | bounds[passed], bounds[passed] == 0 ? thorough_cases : quick_cases,
                      passed > 0))
      ++passed;
    if (passed == bounds.size()) return others;
    bounds.resize(passed);
    if (passed == 0 && !study_.subject.has_input(Shape::Kind::integer))
      bounds = {conditions_.bounded(100), conditions_.bounded(10'000)};
    bounds.insert(bounds.begin(), conditions_.bounded(10));
    for (const Mask bound : llvm::reverse(bounds))
      if (bound != 0 && returns_on(others | bound, thorough_cases)) return others | bound;
    return std::nullopt;
  }

  // Starts with every condition, and drops those that it can do without.
  std::optional<Mask> needed_conditions() {
    const Mask bound = conditions_.bounded(10);
    Mask needs = conditions_.signs() |
                 conditions_.of({Test::not_empty, Test::ordered, Test::sorted, Test::ascii,
                                 Test::same_size, Test::in_range, Test::several, Test::brief});
    if (needs == 0 || !returns_on(needs | bound, quick_cases)) return std::nullopt;
    const std::vector<Mask> singles = conditions_.each(needs);
    for (const Mask one : llvm::reverse(singles))
      if (returns_on((needs & ~one) | bound, quick_cases)) needs &= ~one;
    return needs;
  }

  // A hang is not shrunk, as each step would take the whole timeout.
  std::string explain_failure() {
    const auto& [domain, first] = *failure_;
    if (first.verdict != "crashed" && first.verdict != "threw") return mishap(first);
    const RelationResult shrunk = check(domain, thorough_cases, 1);
    return mishap(shrunk.verdict == first.verdict ? shrunk : first);
  }

  void accept(Mask domain) {
    study_.domain = domain;
    if (domain != 0) study_.outside_domain = explain_failure();
    const RelationResult last = check(domain, quick_cases);
    if (last.verdict == "vacuous") study_.skipped = "it " + mishap(last);
  }

  void give_up() {
    study_.skipped = "it " + explain_failure();
    if (failure_->second.verdict != "threw" || !study_.rejects.empty()) return;
    const std::string detail = evidence(failure_->second, "detail");
    const llvm::StringRef type = llvm::StringRef(detail).split(": ").first;
    // std::stoi and its like throw both.
    const bool is_conversion = type == "std::invalid_argument" || type == "std::out_of_range";
    if (type != "std::bad_alloc") study_.rejects = is_conversion ? "std::logic_error" : type.str();
  }

  const Workshop& workshop_;
  const Trial& trial_;
  std::size_t relation_;
  Study& study_;
  const Conditions& conditions_;
  std::optional<std::pair<Mask, RelationResult>> failure_;  ///< The first.
  llvm::Error error_ = llvm::Error::success();
};

}  // namespace

std::string domain_setting(Mask domain) {
  return fmt::format("{}={}", detail::domain_variable, domain);
}

llvm::Error find_domain(const Workshop& workshop, const Trial& trial, std::size_t relation,
                        Study& study) {
  return DomainSearch(workshop, trial, relation, study).run();
}

}  // namespace metamorph::tool::suggest
