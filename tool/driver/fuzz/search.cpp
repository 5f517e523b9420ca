#include "driver/fuzz/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <mutex>

#include "driver/errors.h"
#include "driver/parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

namespace metamorph::tool {
namespace {

/// Short stints show progress, reach every relation early, and hand a failed one's time to the
/// rest.
constexpr double longest_stint = 10;
constexpr std::uint64_t retry_lengths[] = {8, 16, 64};

/// Why libFuzzer stopped, without its lines of progress.
std::string last_words(llvm::StringRef log) {
  const llvm::StringRef words = log.rsplit("\n#").second.split('\n').second;
  const llvm::StringRef text = words.empty() ? log : words;
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

class Search {
 public:
  Search(const FuzzTarget& target, const FuzzSettings& settings)
      : target_(target), settings_(settings) {}

  /// It runs the examples and the corpus, and sees a vacuous relation, as libFuzzer would not.
  llvm::Error search_ordinarily(std::vector<FuzzedTest>& tests) {
    const double seconds = std::min(1.0, settings_.seconds / waves(tests.size()) / 4);
    return in_parallel("Searching", tests.size(), settings_.jobs, [&](std::size_t i) {
      FuzzedTest& test = tests[i];
      if (auto error = run_test(test, fmt::format("--mt_time={}", seconds))) return error;
      // The output may vary so seldom that only a search of the usual length sees it.
      if (test.result.verdict == "vacuous" && seconds < 1) {
        if (auto error = run_test(test, "--mt_time=1")) return error;
      }
      if (!test.holds() && !test.result.verdict.empty()) print(test.result.message + "\n\n");
      return llvm::Error(llvm::Error::success());
    });
  }

  llvm::Error search_guided(std::vector<FuzzedTest>& tests) {
    for (unsigned round = 0;; ++round) {
      std::vector<FuzzedTest*> live;
      for (FuzzedTest& test : tests) {
        if (test.holds() && llvm::is_contained(target_.relations, test.name)) live.push_back(&test);
      }
      if (live.empty()) return llvm::Error::success();
      const double share = (settings_.seconds - elapsed()) / waves(live.size());
      if (round > 0 && share < shortest_stint) return llvm::Error::success();
      const auto seconds =
          static_cast<unsigned>(std::clamp<double>(share, shortest_stint, longest_stint));
      auto error = in_parallel("Fuzzing", live.size(), settings_.jobs,
                               [&](std::size_t i) { return fuzz_for(*live[i], seconds, round); });
      if (error) return error;
    }
  }

 private:
  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  double waves(std::size_t count) const {
    return std::ceil(static_cast<double>(count) /
                     llvm::hardware_concurrency(settings_.jobs).compute_thread_count());
  }

  static std::string file_name(std::string test) {
    std::replace(test.begin(), test.end(), '/', '.');
    return test;
  }

  void print(const std::string& text) {
    const std::lock_guard lock(output_);
    llvm::outs() << text;
    llvm::outs().flush();
  }

  llvm::Error run_test(FuzzedTest& test, const std::string& flag) const {
    const std::string json = settings_.folder + "/" + file_name(test.name) + ".json";
    (void)llvm::sys::fs::remove(json);
    const Words command = {target_.program,
                           "--gtest_filter=" + test.name,
                           "--mt_json=" + json,
                           "--mt_corpus=" + llvm::join(settings_.corpus, ":"),
                           fmt::format("--mt_seed={}", settings_.seed),
                           fmt::format("--mt_timeout={}", settings_.timeout),
                           flag};
    auto outcome = run_captured(
        {command, "", neutral_environment() + Words{"METAMORPH_COMMAND=" + settings_.command}});
    if (!outcome) return outcome.takeError();
    test.result = read_relation_result(json).value_or(RelationResult());
    // Such as an unreadable line in the corpus.
    if (outcome->status != 0 && (test.holds() || test.result.verdict.empty())) {
      return failure("cannot run " + test.name + ":\n" + outcome->output);
    }
    return llvm::Error::success();
  }

  llvm::Error fuzz_for(FuzzedTest& test, unsigned seconds, unsigned round) {
    const Stint stint{static_cast<std::size_t>(llvm::find(target_.relations, test.name) -
                                               target_.relations.begin()),
                      settings_.inputs + "/" + file_name(test.name),
                      settings_.folder + "/" + file_name(test.name) + ".finding",
                      seconds,
                      // To libFuzzer, the seed 0 means a random one.
                      {fmt::format("-seed={}", (settings_.seed * 1000 + round) % 2'000'000'000 + 1),
                       fmt::format("-timeout={}", std::ceil(settings_.timeout))}};
    auto result = run_stint(target_, stint);
    if (!result) return result.takeError();
    test.inputs += result->inputs;
    test.edges = std::max(test.edges, result->edges);
    print_diagnostics(fmt::format("[{:3.0f} s] {}: {} inputs, {} edges covered{}\n", elapsed(),
                                  test.name, test.inputs, test.edges,
                                  result->found ? "; libFuzzer found a failure" : ""));
    if (!result->found) return llvm::Error::success();
    auto finding = shortest_finding(stint);
    if (!finding) return finding.takeError();
    return report(test, *finding, result->log);
  }

  /// The shrinker cannot drop a byte that a checksum covers, but libFuzzer can solve the check
  /// again on a shorter input.
  llvm::Expected<std::string> shortest_finding(const Stint& first) const {
    std::uint64_t found_length = 0;
    (void)llvm::sys::fs::file_size(first.finding, found_length);
    for (const std::uint64_t length : retry_lengths) {
      if (length + length / 2 > found_length) break;
      Stint retry = first;
      retry.finding += ".shorter";
      retry.seconds = shortest_stint;
      retry.flags.push_back(fmt::format("-max_len={}", length));
      auto result = run_stint(target_, retry);
      if (!result) return result.takeError();
      if (result->found) return retry.finding;
    }
    return first.finding;
  }

  llvm::Error report(FuzzedTest& test, const std::string& finding, llvm::StringRef log) {
    if (auto error = run_test(test, "--mt_fuzz_input=" + finding)) return error;
    RelationResult& result = test.result;
    if (test.holds()) {
      result.json["verdict"] = result.verdict = "flaky";
      result.message = test.name + " is flaky: the input that stopped libFuzzer passes alone\n" +
                       last_words(log);
      result.json["message"] = result.message;
    }
    print(result.message + "\n\n");
    return llvm::Error::success();
  }

  const FuzzTarget& target_;
  const FuzzSettings& settings_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex output_;
};

}  // namespace

llvm::Expected<std::vector<FuzzedTest>> fuzz(const FuzzTarget& target, const Words& tests,
                                             const FuzzSettings& settings) {
  std::vector<FuzzedTest> results;
  for (const std::string& test : tests) results.push_back({test});
  Search search(target, settings);
  if (auto error = search.search_ordinarily(results)) return error;
  llvm::erase_if(results, [](const FuzzedTest& test) { return test.result.verdict.empty(); });
  if (auto error = search.search_guided(results)) return error;
  return results;
}

}  // namespace metamorph::tool
