#include "run/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <random>
#include <sstream>

#include "values/print.h"

namespace metamorph::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = "--mt_";

template <class Number>
bool read(const std::string& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && number >= 0;
}

// Absolute, since main may change the directory.
bool read(const std::string& text, fs::path& path) {
  path = text.empty() ? fs::path() : fs::absolute(text);
  return true;
}

bool read_seed(const std::string& text, Options& options) {
  options.is_seed_random = text == "random";
  if (!options.is_seed_random) return read(text, options.seed);
  options.seed = std::random_device()();
  return true;
}

bool read_corpus(const std::string& text, Options& options) {
  options.corpus.clear();
  std::istringstream folders(text);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!folder.empty()) options.corpus.push_back(fs::absolute(folder));
  }
  return true;
}

struct Flag {
  std::string_view name, value, meaning;
  bool (*read)(const std::string&, Options&);
};

constexpr std::array<Flag, 11> flags{{
    {"cases", "N", "checks for each relation, at least 1 (100000)",
     [](const std::string& text, Options& options) {
       return read(text, options.cases) && options.cases > 0;
     }},
    {"time", "SECONDS", "stop a relation early at this time, once it has made 20 checks (1)",
     [](const std::string& text, Options& options) { return read(text, options.time); }},
    {"timeout", "SECONDS", "the longest that one check may take, above 0 (10)",
     [](const std::string& text, Options& options) {
       return read(text, options.timeout) && options.timeout > 0;
     }},
    {"shrink_time", "SECONDS", "the longest to shrink a failure; 0 reports only its verdict (30)",
     [](const std::string& text, Options& options) { return read(text, options.shrink_time); }},
    {"seed", "N|random", "which sequence of cases to try (1)", read_seed},
    {"replay", "TOKEN", "run one reported case in this process, for a debugger",
     [](const std::string& text, Options& options) { return options.replay = text, true; }},
    {"corpus", "DIR[:DIR...]", "run these cases first, and save failures in the first folder",
     read_corpus},
    {"export", "FILE", "write derived cases with their expected results",
     [](const std::string& text, Options& options) { return read(text, options.export_file); }},
    {"export_cases", "N", "the most to export for each relation (1000)",
     [](const std::string& text, Options& options) { return read(text, options.export_cases); }},
    {"json", "FILE", "write the results as JSON",
     [](const std::string& text, Options& options) { return read(text, options.json); }},
    {"fuzz_input", "FILE", "shrink and report an input that a fuzzer found",
     [](const std::string& text, Options& options) { return read(text, options.fuzz_input); }},
}};

void apply(const Flag& flag, std::string_view spelling, const std::string& text, Options& options) {
  if (!flag.read(text, options)) {
    throw UsageError(fmt::format("{} takes {}, not '{}': {}", spelling, flag.value, harmless(text),
                                 flag.meaning));
  }
}

}  // namespace

Options parse_options(const std::vector<std::string>& arguments,
                      const std::function<const char*(const char*)>& environment) {
  Options options;
  for (const Flag& flag : flags) {
    std::string variable = fmt::format("METAMORPH_{}", flag.name);
    std::transform(variable.begin(), variable.end(), variable.begin(),
                   [](char letter) { return std::toupper(letter); });
    const char* const text = environment(variable.c_str());
    if (text != nullptr && *text != '\0') apply(flag, variable, text, options);
  }
  for (const std::string& argument : arguments) {
    if (argument.rfind(prefix, 0) != 0) continue;
    const std::size_t equals = argument.find('=');
    const std::string spelling = argument.substr(0, equals);
    const auto* const flag = std::find_if(flags.begin(), flags.end(), [&](const Flag& known) {
      return known.name == spelling.substr(prefix.size());
    });
    if (flag == flags.end())
      throw UsageError(fmt::format("there is no flag {}\n{}", harmless(spelling), options_help()));
    if (equals == std::string::npos)
      throw UsageError(fmt::format("{0} needs a value: {0}={1}", spelling, flag->value));
    apply(*flag, spelling, argument.substr(equals + 1), options);
  }
  return options;
}

std::string options_help() {
  std::string help =
      "Metamorph's flags, also read as METAMORPH_CASES and so on from the environment:\n";
  for (const Flag& flag : flags)
    help += fmt::format("  {:28}{}\n", fmt::format("{}{}={}", prefix, flag.name, flag.value),
                        flag.meaning);
  return help;
}

}  // namespace metamorph::detail
