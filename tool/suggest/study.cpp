#include "suggest/study.h"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

namespace metamorph::tool::suggest {

Study::Study(const Subject& studied)
    : subject(studied),
      conditions(studied),
      changes(studied.skipped.empty() ? changes_for(studied) : std::vector<Change>()),
      skipped(studied.skipped) {}

Words Study::setup() const {
  Words lines = subject.setup;
  if (!rejects.empty()) lines.push_back(fmt::format("MT_REJECTS({})", rejects));
  if (domain != 0) lines.push_back(fmt::format("MT_PRECONDITION({})", conditions.text(domain)));
  return lines;
}

Words Study::annotations() const {
  if (suggestions.empty()) return {};
  Words lines = setup();
  for (const Law& law : suggestions) lines.push_back(annotation_of(law, conditions));
  return lines;
}

std::string mishap(const RelationResult& failure) {
  const std::string call = evidence(failure, "source.call"), detail = evidence(failure, "detail");
  const std::string where = call.empty() ? "" : " on " + call;
  if (failure.verdict == "held") return "is slow";
  if (failure.verdict == "timed_out") return "hangs, or is slow," + where;
  if (failure.verdict == "threw") return fmt::format("throws {}{}", detail, where);
  if (failure.verdict == "vacuous")
    return failure.checks == 0 ? "accepts no input that was tried" : "always gives the same output";
  if (failure.verdict != "crashed") return "gives different outputs for the same input";
  // This is how the traps for undefined behaviour end a program.
  const bool is_trap = llvm::any_of(std::array{SIGILL, SIGTRAP}, [&](int number) {
    return llvm::StringRef(detail).contains_insensitive(strsignal(number));
  });
  return (is_trap ? "overflows, or has other undefined behaviour," : "crashes") + where;
}

}  // namespace metamorph::tool::suggest
