// The probes' side of capture, inside the user's own program. It knows nothing of GoogleTest or of
// relations. Each new case goes at once to a log, which the tool makes a corpus of, so a crash
// loses nothing.
#include <fcntl.h>
#include <fmt/format.h>
#include <metamorph/capture/limits.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <exception>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "capture/call.h"
#include "values/json.h"

namespace metamorph::capture {
namespace {

struct Function {
  const Recorder* recorder;
  const void* instance;
  std::atomic<bool> is_full{false};
  // The rest is guarded by Capture's mutex.
  std::unordered_set<std::size_t> seen{};  // hashes of lines and notes
  std::size_t cases = 0, bytes = 0, oversized = 0;
};

// What a call has added, until it is known how the call ends.
struct OpenCall {
  int exceptions = std::uncaught_exceptions();
  pid_t process = getpid();
  std::vector<std::pair<Function*, std::string>> lines;
};

// The user's printers may call probed functions, and so may a signal handler.
thread_local bool is_busy = false;

// Keeps the probe out of the program's sight.
class Intrusion {
 public:
  Intrusion() { is_busy = true; }
  Intrusion(const Intrusion&) = delete;
  Intrusion& operator=(const Intrusion&) = delete;
  ~Intrusion() {
    is_busy = false;
    errno = error_;
  }

 private:
  int error_ = errno;
};

std::string from_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

class Capture {
 public:
  // It is never destroyed, since destructors of statics may call probed functions.
  static Capture& get() {
    static auto* const capture = new Capture;
    return *capture;
  }

  // Several sources may bring the same recorder.
  void enrol(const Recorder& recorder) {
    auto& functions = functions_[recorder.key];
    for (const auto& known : functions) {
      if (known->instance == recorder.instance() &&
          std::string_view(known->recorder->name) == recorder.name)
        return;
    }
    functions.emplace_back(new Function{&recorder, recorder.instance()});
  }

  std::unique_ptr<OpenCall> enter(std::uint64_t key, const void* instance,
                                  const void* const* arguments) {
    const auto found = functions_.find(key);
    if (found == functions_.end() || log_.empty()) return nullptr;
    std::unique_ptr<OpenCall> call;
    for (const auto& function : found->second) {
      if (function->is_full || (instance != nullptr && instance != function->instance)) continue;
      Recording recording = record(*function->recorder, arguments);
      if (!admit(*function, recording)) continue;
      if (!call) call = std::make_unique<OpenCall>();
      if (is_main_process()) write(*function, "case", recording.line);
      call->lines.emplace_back(function.get(), std::move(recording.line));
    }
    return call;
  }

  // Tests make calls that must throw, or die in a child process. Those are no good source cases.
  void leave(const OpenCall& call) {
    if (call.process != getpid()) return;
    const bool threw = std::uncaught_exceptions() > call.exceptions;
    for (const auto& [function, line] : call.lines) {
      if (!threw && !is_main_process()) write(*function, "case", line);
      if (!threw) continue;
      write(*function, "threw", line);
      const std::lock_guard lock(mutex_);
      --function->cases;
    }
  }

 private:
  Capture() {
    const auto unlock = [] { get().mutex_.unlock(); };
    pthread_atfork([] { get().mutex_.lock(); }, unlock, unlock);
  }

  bool is_main_process() const { return getpid() == main_process_; }

  // Whether the recording is a new case, with room for it.
  bool admit(Function& function, const Recording& recording) {
    const std::lock_guard lock(mutex_);
    const auto is_new = [&](const std::string& text) {
      return function.seen.insert(std::hash<std::string>()(text)).second;
    };
    for (const std::string& note : recording.notes) {
      if (is_new(note)) write(function, "note", note);
    }
    // Each of them takes time to refuse.
    if (recording.was_too_large && ++function.oversized >= most_cases)
      stop(function, fmt::format("{} calls that were too large", most_cases));
    if (recording.line.empty() || !is_new(recording.line)) return false;
    if (function.cases >= most_cases) stop(function, fmt::format("{} cases", most_cases));
    function.bytes += recording.line.size();
    if (function.bytes > most_bytes) stop(function, fmt::format("{} bytes", most_bytes));
    if (function.is_full) return false;
    ++function.cases;
    return true;
  }

  void stop(Function& function, const std::string& limit) const {
    if (!function.is_full.exchange(true))
      write(function, "note", "recording stopped at the limit of " + limit);
  }

  // One appending write, so that threads and processes do not mix their entries. The file is opened
  // each time, because programs close descriptors that they do not know.
  void write(const Function& function, const char* kind, const std::string& text) const {
    const Recorder& recorder = *function.recorder;
    detail::Value entry;
    add_field(entry, "key", detail::text_value(fmt::format("{:016x}", recorder.key)));
    add_field(entry, "suite", detail::text_value(recorder.suite));
    add_field(entry, "function", detail::text_value(recorder.name));
    add_field(entry, kind, detail::text_value(text));
    // The first line break ends whatever a killed process left unfinished.
    const std::string bytes = '\n' + to_json(entry) + '\n';
    const int file = open(log_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0 || TEMP_FAILURE_RETRY(::write(file, bytes.data(), bytes.size())) !=
                        static_cast<ssize_t>(bytes.size())) {
      std::perror("metamorph: cannot record a call");
    }
    if (file >= 0) close(file);
  }

  const std::string log_ = from_environment("METAMORPH_CAPTURE_LOG");
  const pid_t main_process_ =
      from_environment("METAMORPH_CAPTURE_PARENT") == std::to_string(getppid()) ? getpid() : 0;
  // Complete before the program's own code runs.
  std::unordered_map<std::uint64_t, std::vector<std::unique_ptr<Function>>> functions_;
  std::mutex mutex_;
};

}  // namespace

void enrol(const Recorder& recorder) { Capture::get().enrol(recorder); }

}  // namespace metamorph::capture

namespace capture = metamorph::capture;

void* metamorph_enter(unsigned long long key, const void* instance, const void* const* arguments) {
  if (capture::is_busy) return nullptr;
  const capture::Intrusion intrusion;
  return capture::Capture::get().enter(key, instance, arguments).release();
}

void metamorph_leave(void** call) { metamorph_leave_at_once(*call); }

void metamorph_leave_at_once(void* call) {
  if (call == nullptr) return;
  const capture::Intrusion intrusion;
  const std::unique_ptr<capture::OpenCall> ended(static_cast<capture::OpenCall*>(call));
  capture::Capture::get().leave(*ended);
}
