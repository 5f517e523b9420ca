// Inputs that are kept as they are: interfaces, handles, callbacks and shared set-up.
// RUN: %verdicts
#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Fees {
  virtual ~Fees() = default;
  virtual int fee() const { return 0; }
};
struct Flat : Fees {
  int fee() const override { return 5; }
};
const Fees& usual_fees() {
  static const Flat flat;
  return flat;
}

// CHECK: by_reference.returned_reference_is_not_sliced held
[[mt::input(fees, usual_fees())]]
[[mt::relation(returned_reference_is_not_sliced, then(before == 5))]]
int by_reference(const Fees& fees) { return fees.fee(); }

// CHECK: by_pointer.smart_pointer held
[[mt::input(fees, std::make_shared<Flat>())]]
[[mt::relation(smart_pointer, then(before == fees->fee()))]]
int by_pointer(Fees* fees) { return fees->fee(); }

// CHECK: by_owner.derived_owner held
[[mt::input(fees, std::make_unique<Flat>())]]
[[mt::relation(derived_owner, when(), then(after == 5))]]
int by_owner(std::unique_ptr<Fees> fees) { return fees->fee(); }

// CHECK: print.stream held
[[mt::input(out, std::ostringstream())]] [[mt::output(out.str())]]
[[mt::relation(stream, when(mt::negate(n)), then(n >= 0 || after == "-" + before))]]
void print(std::ostream& out, int n) { out << n; }

// CHECK: write_line.c_file held
[[mt::input(file, std::unique_ptr<FILE, int (*)(FILE*)>(std::fopen("/dev/null", "w"), std::fclose))]]
[[mt::relation(c_file, when(line += 'x'), then(after == before + 1))]]
int write_line(FILE* file, const char* line) { return std::fprintf(file, "%s\n", line); }

bool is_odd(int n) { return n % 2 != 0; }

// CHECK: count_matches.callbacks held
[[mt::input(first, is_odd)]]
[[mt::input(second, [](int n) { return n > 0; })]]
[[mt::input(third, [limit = mt::any<int>()](int n) { return n < limit; })]]
[[mt::input(context, std::make_unique<int>(0))]]
[[mt::relation(callbacks, when(mt::permute(values)))]]
long count_matches(const std::vector<int>& values, bool (*first)(int), bool (&second)(int),
                   const std::function<bool(int)>& third, void* context) {
  int& count = *static_cast<int*>(context);
  for (const int n : values) count += first(n) && second(n) && third(n);
  return count;
}

// It points to the callable that it was made from.
class function_ref {
 public:
  template <class Callable>
  function_ref(const Callable& callable)
      : callable_(&callable), call_([](const void* f) { return (*static_cast<const Callable*>(f))(); }) {}
  int operator()() const { return call_(callable_); }

 private:
  const void* callable_;
  int (*call_)(const void*);
};

// CHECK: call.borrowed_callable held
[[mt::input(get, [text = std::string(40, 'x')] { return static_cast<int>(text.find('x')); })]]
[[mt::relation(borrowed_callable, then(before == 0))]]
int call(function_ref get) { return get(); }

struct Tally {
  short count;
};

// CHECK: bump.shared_target_is_the_output violated
[[mt::relation(shared_target_is_the_output, when(tally->count ^= 1))]]
void bump(std::shared_ptr<Tally> tally) { tally->count ^= 2; }

struct Refused {};

// CHECK: checked.several_exceptions held
[[mt::rejects(Refused, const std::out_of_range&)]] [[mt::rejects(int)]]
[[mt::relation(several_exceptions, when(n ^= 4), then(after == (before ^ 4)))]]
unsigned checked(unsigned n) {
  if (n % 4 == 1) throw Refused();
  if (n % 4 == 2) throw std::out_of_range("n");
  if (n % 4 == 3) throw 3;
  return n;
}
