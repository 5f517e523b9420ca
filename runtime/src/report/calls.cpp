#include "report/calls.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "isolation/system.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

std::string shell_word(const std::string& word) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@,";
  if (!word.empty() && word.find_first_not_of(safe) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word)
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

std::string call_text(const companion::Function& function, const Call& call, const Call* other) {
  if (!call.inputs) return fmt::format("{}(...)", function.name);
  std::vector<std::string> arguments;
  for (const Value& input : call.inputs->items) {
    arguments.push_back(print_abridged(
        input, other != nullptr && other->inputs ? other->inputs->field(input.name) : nullptr));
  }
  const std::string_view name = function.name;
  if (arguments.empty() || call.inputs->items[0].name != "self" ||
      name.find("::") == std::string_view::npos) {
    return fmt::format("{}({})", name, fmt::join(arguments, ", "));
  }
  return fmt::format("{}.{}({})", arguments[0], name.substr(name.rfind("::") + 2),
                     fmt::join(arguments.begin() + 1, arguments.end(), ", "));
}

const char* phase_text(const Subject& subject, Phase phase) {
  switch (phase) {
    case Phase::draw:
      return "drawing the input";
    case Phase::precondition:
    case Phase::follow_up_precondition:
      return "a precondition";
    case Phase::source_call:
      return "the source call";
    case Phase::when:
      return subject.relation->when != nullptr ? "`when`" : "`then`";
    case Phase::follow_up_call:
      return "the follow-up call";
    case Phase::then:
      break;
  }
  return "`then`";
}

std::string shown_path(const std::string& path) {
  const std::string directory = (invocation().directory / "").string();
  return directory.size() > 1 && path.rfind(directory, 0) == 0 ? path.substr(directory.size())
                                                               : path;
}

std::string replay_command(const std::string& token) {
  // `metamorph run` deletes the program, and sets this to the command that builds it again.
  const char* const command = std::getenv("METAMORPH_COMMAND");
  return fmt::format(
      "{} --mt_replay={}",
      command != nullptr && *command != '\0' ? command : shell_word(invocation().arguments.at(0)),
      token);
}

}  // namespace metamorph::detail
