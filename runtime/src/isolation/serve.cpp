#include "isolation/serve.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "check/search.h"
#include "isolation/coverage.h"
#include "isolation/system.h"
#include "isolation/wire.h"

namespace metamorph::detail {
namespace {

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

void flush_coverage_on_crash() {
  // A stack of its own, in case the crash is an overflow.
  static std::array<char, 1 << 17> stack;
  const stack_t alternate{stack.data(), 0, stack.size()};
  sigaltstack(&alternate, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) {
    struct sigaction present{};
    sigaction(signal, nullptr, &present);
    // A sanitizer's handler has more to say.
    if (present.sa_handler != SIG_DFL) continue;
    handle(signal, [](int caught) {
      flush_coverage();
      raise(caught);
    });
  }
}

void become_worker(const Assignment& assigned) {
  // The worker leads a process group, so this also ends what the function has started.
  handle(stop_signal(), [](int /*unused*/) {
    flush_coverage();
    kill(0, SIGKILL);
  });
  prctl(PR_SET_PDEATHSIG, stop_signal());
  if (getppid() != assigned.parent) _exit(EXIT_FAILURE);
  for (const int inherited : {assigned.socket, assigned.progress})
    fcntl(inherited, F_SETFD, FD_CLOEXEC);
  // Shrinking crashes hundreds of times. A limit of 1 also stops a core from being piped to a
  // handler.
  const rlimit no_core{1, 1};
  setrlimit(RLIMIT_CORE, &no_core);
  join_coverage();
  if (has_coverage()) flush_coverage_on_crash();
}

// What the function prints is kept only while a case is explained.
class Output {
 public:
  void keep(bool keeps) {
    if (keeps == keeps_) return;
    flush();
    keeps_ = keeps;
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      dup2(keeps ? kept_.get() : dropped_.get(), stream);
  }

  // So that it survives a crash.
  static void stop_buffering() {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout << std::unitbuf;
  }

 private:
  static void flush() {
    std::cout.flush();
    std::fflush(stdout);
  }

  Descriptor kept_{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
  Descriptor dropped_{open("/dev/null", O_WRONLY | O_CLOEXEC)};
  bool keeps_ = true;
};

}  // namespace

int stop_signal() { return SIGRTMAX - 3; }

const std::optional<Assignment>& assignment() {
  static const std::optional<Assignment> taken = []() -> std::optional<Assignment> {
    const char* const text = std::getenv(assignment_variable);
    Assignment assigned{};
    if (text == nullptr ||
        std::sscanf(text, "%zu %zu %d %d %d", &assigned.function_index, &assigned.relation_index,
                    &assigned.socket, &assigned.progress, &assigned.parent) != 5) {
      return std::nullopt;
    }
    // A test program that the function starts is no worker.
    unsetenv(assignment_variable);
    become_worker(assigned);
    return assigned;
  }();
  return taken;
}

void serve(const Assignment& assigned) {
  const Subject subject = subject_at(assigned.function_index, assigned.relation_index);
  const SharedProgress progress{Descriptor(assigned.progress)};
  Cases cases(subject, *progress);
  const pid_t self = getpid();
  const auto send = [&](const Message& message) {
    // A child that the function forked, and that came back here, must not answer too.
    if (getpid() != self || !send_frame(assigned.socket, serialise(message))) _exit(EXIT_FAILURE);
  };
  Output output;
  output.keep(false);
  send({true});
  Request request;
  while (const std::optional<std::string> frame = receive_frame(assigned.socket)) {
    deserialise(*frame, request);
    if (request.kind == Request::Kind::finish) break;
    request.replayed.tape.assign(progress->tape.data(),
                                 progress->tape.data() + progress->tape_size);
    output.keep(request.explains);
    if (request.explains) Output::stop_buffering();
    send({true, {}, answer(cases, request, [&](Event event) { send({false, std::move(event)}); })});
  }
  // For a leak sanitizer's report, and an environment's failure.
  output.keep(true);
}

}  // namespace metamorph::detail
