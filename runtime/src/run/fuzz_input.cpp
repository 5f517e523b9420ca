#include "run/fuzz_input.h"

#include <algorithm>

#include "check/checker.h"
#include "choices/byte_chooser.h"

namespace metamorph::detail {

const std::vector<const Subject*>& fuzzed_subjects() {
  static const std::vector<const Subject*> all = [] {
    std::vector<const Subject*> subjects;
    for (const Subject& subject : all_subjects()) {
      if (!subject.has(companion::checks_examples)) subjects.push_back(&subject);
    }
    return subjects;
  }();
  return all;
}

FuzzInput split_fuzz_input(std::string_view bytes) {
  if (fuzzed_subjects().empty()) return {nullptr, {}};
  const std::size_t selector_size = std::min<std::size_t>(bytes.size(), 2);
  std::size_t index = 0;
  for (std::size_t i = 0; i < selector_size; ++i)
    index |= std::size_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
  return {fuzzed_subjects()[index % fuzzed_subjects().size()], bytes.substr(selector_size)};
}

Outcome check_fuzz_input(const FuzzInput& input) {
  Checker checker(*input.subject);
  ByteChooser chooser(input.choices);
  stream.begin({&chooser});
  const Outcome::Kind kind = checker.run();
  stream.begin({&stream.random});
  return checker.outcome(kind);
}

}  // namespace metamorph::detail
