// The only code that knows GoogleTest. Companions enrol before static initialisers run, and this
// file's initialiser registers their tests as TEST does, so any GoogleTest main runs them.
#include "run/googletest.h"

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>

#include "check/registry.h"
#include "isolation/serve.h"
#include "isolation/system.h"
#include "run/session.h"

namespace metamorph::detail {
namespace {

constexpr int usage_status = 2;

[[noreturn]] void give_up(const char* message) {
  std::fflush(stdout);
  std::fprintf(stderr, "metamorph: error: %s\n", message);
  std::_Exit(usage_status);
}

class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

// With plain testing::Test for a fixture, so that users' own TESTs can share a suite with it.
void register_test(const char* suite, const char* name, const char* file, int line,
                   const std::function<void()>& body) {
  testing::RegisterTest(suite, name, nullptr, nullptr, file, line,
                        [body]() -> testing::Test* { return new FunctionTest(body); });
}

// While it lives, a failed EXPECT_* or ASSERT_* fails the check and not the test.
class ExpectationCatcher : public testing::ScopedFakeTestPartResultReporter {
 public:
  ExpectationCatcher() : ScopedFakeTestPartResultReporter(INTERCEPT_ALL_THREADS, nullptr) {}

  void ReportTestPartResult(const testing::TestPartResult& result) override {
    if (!result.failed()) return;
    const std::string file = result.file_name() != nullptr ? result.file_name() : "";
    fail_expectation(file + ":" + std::to_string(result.line_number()) + ": " + result.message());
  }
};

class ReportWriter : public testing::EmptyTestEventListener {
 public:
  explicit ReportWriter(const Session& session) : session_(session) {}

  void OnTestProgramEnd(const testing::UnitTest& /*unused*/) override {
    try {
      session_.finish();
    } catch (const std::exception& error) {
      give_up(error.what());
    }
  }

 private:
  const Session& session_;
};

bool has_argument(std::string_view prefix) {
  const auto& arguments = invocation().arguments;
  return std::any_of(arguments.begin(), arguments.end(),
                     [&](const std::string& argument) { return argument.rfind(prefix, 0) == 0; });
}

// Not while GoogleTest writes a file, which would keep the escape codes.
bool wants_colours() {
  const auto is_set = [](const char* variable) { return std::getenv(variable) != nullptr; };
  return isatty(STDOUT_FILENO) != 0 && !is_set("NO_COLOR") && !is_set("GTEST_OUTPUT") &&
         !has_argument("--gtest_output") && !has_argument("--gtest_color=no");
}

void register_worker(const Assignment& assigned) {
  register_test(worker_suite, worker_test, __FILE__, __LINE__, [&] {
    const ExpectationCatcher catcher;
    serve(assigned);
  });
}

void run_subject(Session& session, const Subject& subject) {
  std::vector<Problem> failures;
  try {
    std::optional<ExpectationCatcher> catcher;
    if (session.replays()) catcher.emplace();
    failures = session.run(subject);
  } catch (const std::exception& error) {
    give_up(error.what());
  }
  for (const Problem& failure : failures) {
    GTEST_MESSAGE_AT_(failure.file.c_str(), failure.line, failure.message.c_str(),
                      testing::TestPartResult::kNonFatalFailure);
  }
}

void register_relations() {
  if (has_argument("--help")) std::printf("%s\n", options_help().c_str());
  static Session session(parse_options(invocation().arguments, std::getenv), wants_colours());
  for (const Subject* subject : session.subjects()) {
    register_test(subject->function->suite, subject->name.c_str(), subject->relation->file,
                  subject->relation->line, [subject] { run_subject(session, *subject); });
  }
  testing::UnitTest::GetInstance()->listeners().Append(new ReportWriter(session));
}

[[maybe_unused]] const bool is_registered = [] {
  try {
    assignment() ? register_worker(*assignment()) : register_relations();
  } catch (const std::exception& error) {
    give_up(error.what());
  }
  return true;
}();

}  // namespace

int run_tests(int argc, char** argv) {
  const bool only_asks = has_argument("--gtest_list_tests") || has_argument("--help");
  if (!assignment() && all_subjects().empty() && !only_asks)
    give_up("this program has no relation to run");
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  // A shard may well be empty.
  const bool may_be_empty = only_asks || std::getenv("GTEST_TOTAL_SHARDS") != nullptr;
  if (!may_be_empty && testing::UnitTest::GetInstance()->test_to_run_count() == 0) {
    give_up(
        "the filter matches no test. Their names are like my_namespace_function.relation: see "
        "--gtest_list_tests");
  }
  return status;
}

}  // namespace metamorph::detail

// These are here so that linking a companion also links the initialiser above.
namespace metamorph::companion {

void enrol(const Function& function) { detail::registry().functions.push_back(&function); }

void add_constants(const char* identity, const Constants& constants) {
  detail::registry().constants.emplace_back(identity, constants);
}

}  // namespace metamorph::companion
