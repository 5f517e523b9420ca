// The parent's side of a worker: asks it things, and turns its death or silence into an outcome.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "check/evidence.h"
#include "check/request.h"
#include "check/subject.h"
#include "isolation/system.h"

namespace metamorph::detail {

struct Reply : Answer {
  Evidence evidence;
  std::vector<Event> findings;  // the events about a search as a whole
  std::string printed;          // if the request explains
  Case recorded;                // if it failed or was explained, and was no search
  std::uint64_t position = 0;   // where a search ended
  Tally tally{};
  double seconds = 0;

  void add(Event event);
  void read_progress(const Progress& progress, const Request& request);
};

class Worker {
 public:
  explicit Worker(const Subject& subject) : subject_(subject) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { finish(); }

  // Starts a process if there is none. `timeout` is for each check.
  Reply ask(const Request& request, double timeout);

  // Lets the process exit. If that goes wrong, as when it has leaked, the reply says how.
  Reply finish();

 private:
  void start(bool explains);
  void await_answer(Reply& reply, double timeout, double search_seconds);
  bool has_exited() const;
  Outcome reap();
  Outcome end_hang(double timeout);
  double seconds_starved() const;
  std::string take_output() const;

  const Subject& subject_;
  pid_t process_ = 0;
  Descriptor socket_, output_;
  std::optional<SharedProgress> progress_;
};

}  // namespace metamorph::detail
