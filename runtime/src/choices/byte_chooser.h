// Reads choices from a fuzzer's bytes. Numbers and text appear in them as they do in memory, so
// that the fuzzer can plant the operands of the comparisons that it sees.
#pragma once

#include <string_view>

#include "choices/chooser.h"

namespace metamorph::detail {

class ByteChooser final : public Chooser {
 public:
  explicit ByteChooser(std::string_view bytes) : bytes_(bytes) {}

  void restart() override { at_ = made_up_ = 0; }
  Wide integer(IntegerDomain domain) override;
  double real(RealDomain domain) override;
  std::size_t open_sequence(Lengths lengths) override;
  std::string text(Lengths lengths, const Alphabet& alphabet) override;
  void swaps(std::uint32_t* partners, std::size_t count) override;

 private:
  // Zeros, once the bytes have run out.
  std::uint64_t take(std::size_t count);

  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t made_up_ = 0;
};

}  // namespace metamorph::detail
