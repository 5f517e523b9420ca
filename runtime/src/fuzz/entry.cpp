// The standard entry points of a fuzz target. Only a fuzzing engine refers to them, so no other
// program links this file.
//
// Given a flag of a test program, the target acts as one. So the very binary that found a failure
// shrinks and replays it. Two flags serve `metamorph fuzz`; libFuzzer ignores any with two dashes:
//
//   --list_relations   prints the tests that can be fuzzed, in the order of their indices
//   --relation=INDEX   fuzzes only that one, on inputs without the two bytes that would select it
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "isolation/serve.h"
#include "run/fuzz_input.h"
#include "run/googletest.h"

namespace metamorph::detail {
namespace {

constexpr std::string_view relation_flag = "--relation=";

const Subject* chosen = nullptr;
const char* program = "";

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool is_test_flag(std::string_view word) {
  return starts_with(word, "--mt_") || starts_with(word, "--gtest_");
}

[[noreturn]] void give_up(const char* message) {
  std::fprintf(stderr, "metamorph: error: %s\n", message);
  std::exit(2);
}

void initialise(int argc, char** argv) {
  program = argv[0];
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  if (assignment() || std::any_of(words.begin(), words.end(), is_test_flag)) {
    std::exit(run_tests(argc, argv));
  }
  const std::vector<const Subject*>& subjects = fuzzed_subjects();
  if (subjects.empty()) give_up("this program has no relation to fuzz");
  for (const std::string_view word : words) {
    if (word == "--list_relations") {
      for (const Subject* subject : subjects)
        std::printf("relation: %s\n", subject->test().c_str());
      std::exit(EXIT_SUCCESS);
    }
    if (!starts_with(word, relation_flag)) continue;
    const std::size_t index = std::strtoul(word.data() + relation_flag.size(), nullptr, 10);
    if (index >= subjects.size()) give_up("--relation takes an index from --list_relations");
    chosen = subjects[index];
  }
}

// A relation's own `timeout` wins over the command line's, as it does in a test program.
void add_timeout(double seconds, int& argc, char**& argv) {
  static std::string flag = "-timeout=" + std::to_string(std::lround(std::ceil(seconds)));
  static std::vector<char*> words(argv, argv + argc);
  words.insert(words.end(), {flag.data(), nullptr});
  argv = words.data();
  ++argc;
}

void check(std::string_view bytes) {
  const FuzzInput input = chosen != nullptr ? FuzzInput{chosen, bytes} : split_fuzz_input(bytes);
  const Outcome outcome = check_fuzz_input(input);
  // Outside a test, GoogleTest keeps a helper's failed EXPECT_* to itself.
  if (!outcome.failed() && !testing::Test::HasFailure()) return;
  std::fprintf(stderr, "%s:%d: %s failed%s%s\nTo shrink and explain it: %s --mt_fuzz_input=FILE\n",
               input.subject->relation->file, input.subject->relation->line,
               input.subject->test().c_str(), outcome.detail.empty() ? "" : ": ",
               outcome.detail.c_str(), program);
  std::abort();
}

}  // namespace
}  // namespace metamorph::detail

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names.
extern "C" [[gnu::visibility("default")]] int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using namespace metamorph::detail;
  initialise(*argc, *argv);
  if (chosen != nullptr && chosen->relation->timeout > 0) {
    add_timeout(chosen->relation->timeout, *argc, *argv);
  }
  return 0;
}

// A discarded input may stay in the corpus: its coverage leads the way through the preconditions.
extern "C" [[gnu::visibility("default")]] int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                                                     std::size_t size) {
  metamorph::detail::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
