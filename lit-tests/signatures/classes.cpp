// Classes come from their public constructors, and every kind of member can be annotated.
// RUN: %verdicts
#include <algorithm>
#include <memory>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace money {

class Amount {
 public:
  enum class Sign { debit, credit };
  static constexpr int step = 5;

  // CHECK: money_Amount_Amount.constructor held
  [[mt::relation(constructor, when(mt::negate(cents)), then(after.cents_ == -before.cents_))]]
  explicit Amount(short cents) : cents_(cents) {}

  // CHECK: money_Amount_operator_minus.unary held
  [[mt::relation(unary, when(self = -self), then(mt::same(-after, before)))]]
  Amount operator-() const { return with(-cents_); }

  // CHECK: money_Amount_operator_plus_assign.returns_itself violated
  [[mt::relation(returns_itself, when(other.cents_ += step))]]
  Amount& operator+=(const Amount& other) {
    cents_ += other.cents_;
    return *this;
  }

  // CHECK: money_Amount_operator_long.conversion held
  [[mt::relation(conversion, when(self = with(self.cents_ + step)), then(after == before + step))]]
  explicit operator long() const { return cents_; }

  // CHECK: money_operator_times.hidden_friend held
  [[mt::relation(hidden_friend, when(std::swap(a, b)))]]
  friend long operator*(const Amount& a, const Amount& b) { return long{a.cents_} * b.cents_; }

  // CHECK: money_Amount_sign.nested_names held
  [[mt::relation(nested_names, then((before == Sign::debit) == (self.cents_ < 0)))]]
  Sign sign() const& noexcept;

 private:
  static Amount with(int cents) {
    Amount amount(0);
    amount.cents_ = cents;
    return amount;
  }

  int cents_;
};

// CHECK: money_Amount_sign.out_of_line violated
[[mt::relation(out_of_line, when(self = -self))]]
Amount::Sign Amount::sign() const& noexcept { return cents_ < 0 ? Sign::debit : Sign::credit; }

}  // namespace money

// A whole int of vertices would exhaust the memory.
class Graph {
 public:
  explicit Graph(int vertices) : edges_(vertices) {}

  // CHECK: Graph_order.counts_are_small held
  [[mt::relation(counts_are_small, then(before <= 64))]]
  std::size_t order() const { return edges_.size(); }

 private:
  std::vector<std::vector<int>> edges_;
};

class Text {
 public:
  Text(const char* text, std::size_t size) : text_(text, size) {}
  explicit Text(std::string text) : text_(std::move(text)) {}
  Text(const Text& left, const Text& right) : text_(left.text_ + right.text_) {}

  // CHECK: Text_take.consumes_itself held
  [[mt::relation(consumes_itself, then(before == self.text_))]]
  std::string take() && { return std::move(text_); }

  // CHECK: Text_length.cache_is_no_part_of_the_value held
  [[mt::output(self)]]
  [[mt::relation(cache_is_no_part_of_the_value, when(cost ^= 1))]]
  std::size_t length(bool cost = true) const { return calls_ += cost, text_.size(); }

 private:
  std::string text_;
  mutable int calls_ = 0;
};

struct Label : Text {
  using Text::Text;
};

// CHECK: width.inherited_constructors held
[[mt::relation(inherited_constructors, when(label = Label(label, label)), then(after == 2 * before))]]
std::size_t width(const Label& label) { return label.length(); }

struct Settings {
  Settings() : level(1) {}
  short level;
};

// CHECK: is_usual.open_fields_are_drawn violated
[[mt::relation(open_fields_are_drawn, then(before))]]
bool is_usual(const Settings& settings) { return settings.level == 1; }

// It owns memory and has no copy constructor of its own, so a copy would free it twice.
class Bytes {
 public:
  explicit Bytes(unsigned char size) : size_(size), data_(new char[size]()) {}
  ~Bytes() { delete[] data_; }

  // CHECK: Bytes_fill.never_copied held
  [[mt::relation(never_copied, when(with ^= 1))]]
  std::size_t fill(char with) { return std::fill_n(data_, size_, with) - data_; }

 private:
  std::size_t size_;
  char* data_;
};

class Counter {
 public:
  explicit Counter(short start) : total_(start) {}

  // CHECK: Counter_add.immovable_self held
  [[mt::relation(immovable_self, when(mt::permute(steps)))]]
  void add(const std::vector<short>& steps) {
    const std::lock_guard guard(lock_);
    total_ = std::accumulate(steps.begin(), steps.end(), total_);
  }

 private:
  std::mutex lock_;
  long total_;
};

// CHECK: make_counter.immovable_result violated
[[mt::relation(immovable_result, when(start ^= 1))]]
Counter make_counter(short start) { return Counter(start); }

struct Tree {
  short key;
  std::unique_ptr<Tree> next;
};

// CHECK: drop_first.consumed_and_still_there held
[[mt::relation(consumed_and_still_there, then(before == (tree ? tree->key : 0)))]]
int drop_first(std::unique_ptr<Tree> tree) { return tree ? tree->key : 0; }
