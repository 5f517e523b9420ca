#include "isolation/worker.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "isolation/coverage.h"
#include "isolation/spawn.h"
#include "isolation/wire.h"
#include "values/print.h"

namespace metamorph::detail {
namespace {

using Kind = Outcome::Kind;

constexpr std::size_t most_output = 1 << 20;
// For the user's main and environments, to set up and to tear down.
constexpr double patience = 600;
constexpr int tick_milliseconds = 10;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool is_readable(int socket, int milliseconds) {
  pollfd wanted{socket, POLLIN, 0};
  return poll(&wanted, 1, milliseconds) > 0;
}

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "a segmentation fault (SIGSEGV): a bad pointer, or a stack overflow";
    case SIGABRT:
      return "abort (SIGABRT)";
    case SIGFPE:
      return "an arithmetic fault (SIGFPE), such as a division by zero";
    case SIGKILL:
      return "killed (SIGKILL), perhaps for using too much memory";
    default:
      return fmt::format("signal {} ({})", signal, strsignal(signal));
  }
}

// A sanitizer's own account says more than its exit status.
void add_sanitizer_summary(Outcome& outcome, const std::string& printed) {
  for (const std::string_view marker : {"runtime error: ", "SUMMARY: "}) {
    const std::size_t at = printed.find(marker);
    if (outcome.kind != Kind::crashed || at == std::string::npos) continue;
    const std::size_t first = at + marker.size();
    outcome.detail =
        "a sanitizer's report: " + printed.substr(first, printed.find('\n', first) - first);
    return;
  }
}

}  // namespace

void Reply::add(Event event) {
  event.kind >= Event::Kind::misfit ? findings.push_back(std::move(event))
                                    : evidence.add(std::move(event));
}

void Reply::read_progress(const Progress& progress, const Request& request) {
  if (request.kind != Request::Kind::search && (outcome.failed() || request.explains)) {
    recorded = progress.recorded();
  }
  position = progress.position;
  tally = progress.tally;
}

void Worker::start(bool explains) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
          "cannot create a socket");
  socket_ = Descriptor(ends[0]);
  {
    const Descriptor theirs(ends[1]);
    output_ = memory_file(most_output);
    progress_.emplace();
    const Assignment assigned{subject_.function_index, subject_.relation_index, theirs.get(),
                              progress_->file(), getpid()};
    process_ = spawn_worker(assigned, output_.get(), explains);
  }
  Reply ready;
  await_answer(ready, patience, 0);
  if (process_ == 0) {
    throw std::runtime_error(fmt::format(
        "the test program did not reach the relation when it was started again as a worker: {}\n{}",
        ready.outcome.detail, harmless(take_output())));
  }
}

Reply Worker::ask(const Request& request, double timeout) {
  if (process_ == 0) start(request.explains);
  lseek(output_.get(), 0, SEEK_SET);
  (*progress_)->half_time_up = (*progress_)->time_up = false;
  const Tape& tape = request.replayed.tape;
  (*progress_)->tape_size = std::min(tape.size(), Progress::most_choices);
  std::copy_n(tape.begin(), (*progress_)->tape_size, (*progress_)->tape.begin());
  const double started = now();
  Reply reply;
  send_frame(socket_.get(), serialise(request));
  await_answer(reply, timeout,
               request.kind == Request::Kind::search ? request.plan.seconds : patience);
  reply.seconds = now() - started;
  reply.read_progress(**progress_, request);
  if (request.explains) reply.printed = take_output();
  add_sanitizer_summary(reply.outcome, reply.printed);
  return reply;
}

void Worker::await_answer(Reply& reply, double timeout, double search_seconds) {
  Progress& progress = **progress_;
  // A busy machine must not turn into timeouts or fewer checks, so waiting for a core does not
  // count. That clock is costly to read, and so it starts at the first tick.
  std::optional<double> started;
  double last_tick = now(), last_advance = 0;
  std::array<std::uint64_t, 3> last_seen{};
  while (true) {
    if (is_readable(socket_.get(), tick_milliseconds)) {
      const std::optional<std::string> frame = receive_frame(socket_.get());
      if (!frame) break;
      Message message;
      deserialise(*frame, message);
      if (message.is_answer) return void(static_cast<Answer&>(reply) = std::move(message.answer));
      reply.add(std::move(message.event));
      if (now() - last_tick < tick_milliseconds * 1e-3) continue;
    } else if (has_exited() && !is_readable(socket_.get(), 0)) {
      // A child of the worker still holds the socket open.
      break;
    }
    last_tick = now();
    const double clock = last_tick - seconds_starved();
    const std::array<std::uint64_t, 3> seen{progress.position, progress.tally.checks,
                                            progress.tally.discards};
    if (!started || seen != last_seen) last_advance = clock;
    if (!started) started = clock - tick_milliseconds * 1e-3;
    last_seen = seen;
    if (clock - *started >= search_seconds / 2) progress.half_time_up = true;
    if (clock - *started >= search_seconds) progress.time_up = true;
    if (clock - last_advance >= timeout) return void(reply.outcome = end_hang(timeout));
  }
  reply.outcome = reap();
}

bool Worker::has_exited() const {
  siginfo_t exited{};
  return waitid(P_PID, static_cast<id_t>(process_), &exited, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         exited.si_pid != 0;
}

// The socket has closed, so the process is past saving: it is exiting, or it closed our descriptor.
Outcome Worker::reap() {
  const pid_t process = std::exchange(process_, 0);
  kill(-process, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  const std::string how = WIFSIGNALED(status) ? describe_signal(WTERMSIG(status))
                                              : fmt::format("exit({})", WEXITSTATUS(status));
  return {Kind::crashed, (*progress_)->phase, how, how};
}

Outcome Worker::end_hang(double timeout) {
  if (has_coverage()) {
    kill(process_, stop_signal());
    is_readable(socket_.get(), 1000);
  }
  return {Kind::timed_out, reap().phase, {}, fmt::format("no result after {:g} s", timeout)};
}

Reply Worker::finish() {
  Reply reply;
  if (process_ == 0) return reply;
  lseek(output_.get(), 0, SEEK_SET);
  send_frame(socket_.get(), serialise(Request{}));
  await_answer(reply, patience, patience);
  if (reply.outcome.cause == "exit(0)") return {};
  reply.printed = take_output();
  add_sanitizer_summary(reply.outcome, reply.printed);
  return reply;
}

double Worker::seconds_starved() const {
  std::uint64_t running = 0, waiting = 0;
  std::ifstream(fmt::format("/proc/{}/schedstat", process_)) >> running >> waiting;
  return static_cast<double>(waiting) * 1e-9;
}

std::string Worker::take_output() const {
  std::string text(static_cast<std::size_t>(std::max<off_t>(0, lseek(output_.get(), 0, SEEK_CUR))),
                   '\0');
  text.resize(static_cast<std::size_t>(
      std::max<ssize_t>(0, pread(output_.get(), text.data(), text.size(), 0))));
  return text;
}

}  // namespace metamorph::detail
