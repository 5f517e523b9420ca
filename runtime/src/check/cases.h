// Runs single cases of a relation in this process, recorded, from each of their origins.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "check/checker.h"
#include "check/evidence.h"
#include "check/progress.h"
#include "check/request.h"

namespace metamorph::detail {

// What to describe of a check.
struct Attention {
  bool inputs = false, outputs = false, explains = false;
};

class Cases {
 public:
  using Kind = Outcome::Kind;
  // A given case's follow-up becomes the next source, up to this many checks.
  static constexpr std::uint64_t longest_chain = 8;

  Cases(const Subject& subject, Progress& progress);
  Cases(const Cases&) = delete;
  Cases& operator=(const Cases&) = delete;
  ~Cases();

  const Subject& subject() const { return subject_; }
  Progress& progress() { return progress_; }
  Checker& checker() { return checker_; }
  std::uint64_t own_seed(std::uint64_t seed) const;

  // Ends the process after a check that leaked, if a leak sanitizer is there to say so.
  bool checks_leaks = false;
  static void end_if_leaked();

  Kind drawn(std::uint64_t seed, std::uint64_t index, Attention attention);
  Kind replayed(const Case& replayed, Attention attention);
  Kind loaded(const GivenCase& given, Attention attention);
  Kind read(std::string_view bytes, Attention attention);

  std::size_t given_count(const Plan& plan) const {
    return subject_.given_count(plan.corpus.size());
  }
  // Trial t starts from given case t % given_count. `attend` is asked before each check of its
  // chain, and `done` is told how that ended.
  Kind given(const Plan& plan, std::uint64_t trial, const std::function<Attention()>& attend,
             const std::function<void(Kind)>& done);

 private:
  Kind run(Origin origin, int example, Attention attention);
  Kind from_value(const Value& inputs, Chooser& rest, Attention attention);

  const Subject& subject_;
  Progress& progress_;
  Checker checker_;
  Recorder recorder_;
  volatile Phase* outer_phase_;
};

}  // namespace metamorph::detail
