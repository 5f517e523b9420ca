// Replays a tape, however shrinking has edited it. The answers never leave their domains.
#pragma once

#include "choices/chooser.h"

namespace metamorph::detail {

class TapeChooser final : public Chooser {
 public:
  // The tape is balanced, and outlives the chooser.
  explicit TapeChooser(const Tape& tape) : tape_(tape) {}

  void restart() override { at_ = missing_scopes_ = made_up_ = 0; }
  Wide integer(IntegerDomain domain) override;
  double real(RealDomain domain) override;
  std::size_t open_sequence(Lengths lengths) override;
  void close_sequence() override { close(); }
  void open(const Scope& scope) override;
  void close() override;

 private:
  const Choice* peek() const;
  const Choice* take_leaf();
  bool enter();

  const Tape& tape_;
  std::size_t at_ = 0;
  std::size_t missing_scopes_ = 0;  // open, but not on the tape
  std::size_t made_up_ = 0;
};

}  // namespace metamorph::detail
