// Whatever a function does to its process becomes a verdict with a shrunk input.
// RUN: %metamorph build %s -o %t -- -O0
// RUN: %exits 1 %t --mt_timeout=0.3 --mt_cases=2000 | FileCheck %s --implicit-check-not=chatter
#include <metamorph/annotations.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>
#include <vector>

// CHECK:      segfault.again crashed
// CHECK-NEXT: source segfault({0, 0, 0})
// CHECK-NEXT: crashed in the source call: a segmentation fault
// CHECK-NEXT: printed chatter about 3
MT_RELATION(again, when())
std::size_t segfault(const std::vector<int>& values) {
  std::printf("chatter about %zu\n", values.size());
  if (values.size() >= 3) std::raise(SIGSEGV);
  return values.size();
}

// CHECK:      source quits(1) = 1
// CHECK-NEXT: follow-up quits(-1)
// CHECK-NEXT: crashed in the follow-up call: exit(0)
// CHECK:      crashed in `when`: abort
// CHECK:      crashed in `then`: abort
MT_INPUT(n, mt::pick(0, 1000))
MT_RELATION(even, when(n = -n))
MT_RELATION(bad_when, when(if (n > 5) std::abort()))
MT_RELATION(bad_then, when(), then(after < 5 || (std::abort(), true)))
int quits(int n) {
  if (n < 0) std::exit(0);
  return n;
}

// CHECK:      stalls.again timed out
// CHECK-NEXT: source stalls(7)
// CHECK-NEXT: timed out in the source call: no result after 0.3 s
MT_INPUT(n, mt::pick(0, 20))
MT_RELATION(again, when())
int stalls(int n) {
  while (n >= 7) pause();
  return n;
}

// CHECK:      recurses.again crashed
// CHECK-NEXT: source recurses(true)
MT_RELATION(again, when())
int recurses(bool forever) { return forever ? 1 + recurses(forever) : 0; }

// A thread that was started before main is there in the worker too.
// Its promises are never destroyed, since the thread may outlive main.
std::promise<void>& asked = *new std::promise<void>;
std::promise<int>& answered = *new std::promise<int>;
const std::shared_future<int> answer = [] {
  std::thread([question = asked.get_future()] {
    question.wait();
    answered.set_value(42);
  }).detach();
  return answered.get_future().share();
}();

// CHECK: threaded.even held
MT_RELATION(even, when(mt::negate(n)), cases(50))
long threaded(int n) {
  [[maybe_unused]] static const bool has_asked = (asked.set_value(), true);
  return std::async(std::launch::async, [n] { return std::labs(n) + answer.get(); }).get();
}
