#include "check/checker.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>

#include "check/watch.h"
#include "choices/interruptions.h"

namespace metamorph::detail {

std::atomic<bool> has_failed_expectation{false};
int missed_precondition = -1;
bool was_judged_false = false;
RedrawHook redraw_hook{};

namespace {

using Kind = Outcome::Kind;

std::mutex expectation_mutex;
std::string failed_expectation;
std::size_t samples = 0;

std::string current_exception_type() {
  const std::type_info* const type = abi::__cxa_current_exception_type();
  if (type == nullptr) return "an exception";
  int status = 0;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type->name(), nullptr, nullptr, &status), std::free);
  return name ? name.get() : type->name();
}

std::string current_exception_text() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (const std::string& text) {
    return text;
  } catch (const char* text) {
    return text != nullptr ? text : "";
  } catch (...) {
    return "";
  }
}

}  // namespace

void fail_expectation(std::string message) {
  const std::lock_guard lock(expectation_mutex);
  if (!has_failed_expectation.exchange(true)) failed_expectation = std::move(message);
}

std::size_t sample_count() { return samples; }

void cannot_redraw(std::string_view type) {
  throw Mistake{
      {},
      fmt::format(
          "mt::redraw cannot draw or assign a {}: pass it a parameter that has an mt::input",
          type)};
}

Checker::Checker(const Subject& subject)
    : subject_(subject),
      check_(subject.relation->check),
      discard_counts_(2 * subject.function->preconditions.size()) {
  samples = subject.relation->samples;
  watch.has_follow_up = subject.relation->when != nullptr;
}

void Checker::note_exception() {
  was_interrupted_ = true;
  state.passed = false;
  const auto discard = [&](const char* reason) {
    const auto known = std::find(named_reasons_.begin(), named_reasons_.end(), reason);
    last_reason_ = 2 * subject_.function->preconditions.size() +
                   static_cast<std::size_t>(known - named_reasons_.begin());
    if (known == named_reasons_.end()) {
      named_reasons_.push_back(reason);
      discard_counts_.push_back(0);
    }
    outcome_.kind = Kind::discarded;
  };
  try {
    throw;
  } catch (const Discard& discarded) {
    discard(discarded.reason);
  } catch (const Misfit& misfit) {
    outcome_ = {Kind::misfit, *state.phase, {}, misfit.message};
  } catch (const Mistake& mistake) {
    outcome_ = {Kind::threw, *state.phase, "mistake", mistake.message};
  } catch (...) {
    const Phase phase = *state.phase;
    const bool is_call = phase == Phase::source_call || phase == Phase::follow_up_call;
    const bool is_refusal =
        is_call && subject_.function->rejects != nullptr && subject_.function->rejects();
    if (is_refusal && phase == Phase::source_call)
      return discard("the function rejected the source");
    const std::string type = current_exception_type(), text = current_exception_text();
    outcome_ = {Kind::threw, phase, type, text.empty() ? type : type + ": " + text};
    if (is_refusal) outcome_.detail += " (it accepted the source, so it must accept the follow-up)";
  }
}

Kind Checker::classify() {
  const int missed = std::exchange(missed_precondition, -1);
  const bool was_false = std::exchange(was_judged_false, false);
  const bool was_interrupted = std::exchange(was_interrupted_, false);
  if (has_failed_expectation.load(std::memory_order_relaxed)) {
    const std::lock_guard lock(expectation_mutex);
    has_failed_expectation = false;
    outcome_ = {Kind::violated, Phase::then, "expectation", std::move(failed_expectation)};
  } else if (missed >= 0) {
    last_reason_ = static_cast<std::size_t>(missed);
    outcome_.kind = Kind::discarded;
  } else if (!was_interrupted) {
    outcome_ = was_false ? Outcome{Kind::violated, Phase::then}
                         : Outcome{Kind::threw, Phase::when, "mistake",
                                   "`when` returned early: discard a case with mt::assume"};
  }
  if (outcome_.kind == Kind::discarded) ++discard_counts_[last_reason_];
  return outcome_.kind;
}

Outcome Checker::outcome(Kind kind) const {
  if (kind == Kind::passed) return {};
  return kind == Kind::discarded ? Outcome{kind, *state.phase, {}, describe_discard(last_reason_)}
                                 : outcome_;
}

std::string Checker::describe_discard(std::size_t reason) const {
  const auto& preconditions = subject_.function->preconditions;
  if (reason / 2 >= preconditions.size()) return named_reasons_[reason - 2 * preconditions.size()];
  const companion::Clause& clause = preconditions[reason / 2];
  return fmt::format("the {} missed the precondition `{}` (line {})",
                     reason % 2 == 0 ? "source" : "follow-up", clause.text, clause.line);
}

std::vector<DiscardCount> Checker::discards() const {
  std::vector<DiscardCount> counts;
  for (std::size_t reason = 0; reason < discard_counts_.size(); ++reason) {
    if (discard_counts_[reason] > 0)
      counts.push_back({describe_discard(reason), discard_counts_[reason]});
  }
  std::sort(counts.begin(), counts.end(),
            [](const auto& a, const auto& b) { return a.count > b.count; });
  return counts;
}

}  // namespace metamorph::detail

namespace metamorph::companion {

int current_example = -1;

bool miss(int precondition) {
  detail::missed_precondition =
      2 * precondition + (*detail::state.phase == detail::Phase::follow_up_precondition ? 1 : 0);
  return false;
}

void unequal_lengths(const char* buffer, std::size_t size, const char* length,
                     detail::Wide wanted) {
  const std::string sizes =
      fmt::format("`{}` has {} elements, but its length `{}` is {}", buffer, size, length, wanted);
  if (*detail::state.phase == detail::Phase::follow_up_precondition) {
    throw detail::Mistake{{}, "`when` left a buffer and its length unequal: " + sizes};
  }
  if (detail::stream.origin.given) throw detail::Misfit{{}, sizes};
  throw detail::Mistake{{}, "the source's buffer and its length are unequal: " + sizes};
}

}  // namespace metamorph::companion
