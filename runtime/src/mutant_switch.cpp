// Switches one mutant on, in a program that `metamorph mutate` built. Nothing else refers to this
// file, so no other program links it. tool/driver/mutate/trial.cpp sets:
//
//   METAMORPH_MUTANT        "NUMBER LIMIT MEGABYTES". NUMBER is -1 for the unmutated program.
//   METAMORPH_MUTANT_VISITS a file with a 64-bit counter for each mutant
//
// The mutant that is on may be reached LIMIT times: more means that it hangs, which a count tells
// sooner than a clock, and alike on every machine. Without a mutant, all are counted up to LIMIT.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iterator>

extern "C" {

/// Mutated code tests its flag inline, so the mutants that are off cost next to nothing.
bool metamorph_mutant_watched[1 << 20];

/// Every sanitizer's runtime defines this.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
[[gnu::weak]] void __sanitizer_set_report_path(const char*);
}

namespace {

/// Ends a mutant that hangs before `main`, where no watchdog runs yet.
constexpr rlim_t max_cpu_seconds = 600;

long long active = -1;
std::uint64_t visit_limit = 0;
std::uint64_t* visits = nullptr;

void restrict_to(int resource, rlim_t amount) {
  const rlimit limit{amount, amount};
  setrlimit(resource, &limit);
}

// Runs before the user's static initialisers, which may call mutated code.
[[gnu::constructor(101)]] void read_settings() {
  const char* settings = std::getenv("METAMORPH_MUTANT");
  const char* path = std::getenv("METAMORPH_MUTANT_VISITS");
  if (settings == nullptr || path == nullptr) return;
  char* rest = nullptr;
  active = std::strtoll(settings, &rest, 10);
  visit_limit = std::strtoull(rest, &rest, 10);
  const rlim_t megabytes = std::strtoull(rest, &rest, 10);

  const int file = open(path, O_RDWR | O_CLOEXEC);
  const auto size = static_cast<std::size_t>(lseek(file, 0, SEEK_END));
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  const std::size_t count = size / sizeof *visits;
  if (memory == MAP_FAILED || count > std::size(metamorph_mutant_watched)) {
    std::perror(path);
    std::_Exit(2);
  }
  close(file);
  visits = static_cast<std::uint64_t*>(memory);
  if (active < 0)
    std::fill_n(metamorph_mutant_watched, count, true);
  else
    metamorph_mutant_watched[active] = true;

  restrict_to(RLIMIT_CORE, 0);
  if (active >= 0) restrict_to(RLIMIT_CPU, max_cpu_seconds);
  // A sanitizer reserves terabytes for its shadow memory.
  if (megabytes != 0 && __sanitizer_set_report_path == nullptr)
    restrict_to(RLIMIT_DATA, megabytes << 20);
}

}  // namespace

extern "C" bool metamorph_mutant_reach(int number) noexcept {
  // Threads may lose a count to one another, which is cheaper than a locked addition.
  const std::uint64_t count = __atomic_load_n(&visits[number], __ATOMIC_RELAXED) + 1;
  __atomic_store_n(&visits[number], count, __ATOMIC_RELAXED);
  if (count > visit_limit) {
    if (number == active) std::_Exit(EXIT_FAILURE);
    __atomic_store_n(&metamorph_mutant_watched[number], false, __ATOMIC_RELAXED);
  }
  return number == active;
}
