#include "choices/tape_chooser.h"

namespace metamorph::detail {
namespace {

// A generator that draws until it likes the answer would otherwise never end.
constexpr std::size_t most_made_up = 100'000;

}  // namespace

const Choice* TapeChooser::peek() const {
  const bool has_more =
      missing_scopes_ == 0 && at_ < tape_.size() && tape_[at_].kind != Choice::Kind::close;
  return has_more ? &tape_[at_] : nullptr;
}

const Choice* TapeChooser::take_leaf() {
  const Choice* const next = peek();
  if (next != nullptr) at_ = end_of(tape_, at_);
  if (next != nullptr && next->is_leaf()) return next;
  if (++made_up_ > most_made_up) discard("the recorded choices ran out");
  return nullptr;
}

bool TapeChooser::enter() {
  const Choice* const next = peek();
  if (next != nullptr) ++at_;
  if (next != nullptr && next->opens()) return true;
  ++missing_scopes_;
  return false;
}

Wide TapeChooser::integer(IntegerDomain domain) {
  const Choice* const leaf = take_leaf();
  return leaf != nullptr && leaf->is_whole() ? domain.clamp(leaf->integer()) : domain.simplest();
}

double TapeChooser::real(RealDomain domain) {
  const Choice* const leaf = take_leaf();
  return leaf != nullptr && !leaf->is_whole() ? domain.admit_or_simplest(leaf->real())
                                              : domain.simplest();
}

std::size_t TapeChooser::open_sequence(Lengths lengths) {
  std::size_t count = 0;
  if (enter()) {
    for (std::size_t at = at_; tape_[at].kind != Choice::Kind::close; at = end_of(tape_, at))
      ++count;
  }
  return std::clamp(count, lengths.min, lengths.max);
}

void TapeChooser::open(const Scope& scope) {
  const Choice* const next = peek();
  // Made-up fields could break a class's invariant.
  if (scope.role == Scope::Role::frozen &&
      (next == nullptr || next->kind != Choice::Kind::frozen || next->label != scope.label)) {
    discard("a given object is missing");
  }
  enter();
}

void TapeChooser::close() {
  if (missing_scopes_ > 0) {
    --missing_scopes_;
    return;
  }
  while (peek() != nullptr) at_ = end_of(tape_, at_);
  if (at_ < tape_.size()) ++at_;
}

}  // namespace metamorph::detail
