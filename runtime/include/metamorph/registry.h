// What a companion tells the runtime about one annotated function. All of it is constant data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace metamorph::companion {

// A view of a constant array.
template <class T>
class List {
 public:
  constexpr List() = default;
  constexpr List(const T* items, std::size_t size) : items_(items), size_(size) {}
  template <std::size_t Size>
  constexpr List(const T (&items)[Size]) : items_(items), size_(Size) {}  // NOLINT: implicit

  constexpr const T* begin() const { return items_; }
  constexpr const T* end() const { return items_ + size_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const T& operator[](std::size_t index) const { return items_[index]; }

 private:
  const T* items_ = nullptr;
  std::size_t size_ = 0;
};

struct Parameter {
  const char* name;
  const char* type;
  bool has_input;
};

struct Clause {
  const char* file;
  int line;
  const char* text;
};

// Flags of a relation.
inline constexpr unsigned modifies_input = 1;    // `when` can modify a parameter
inline constexpr unsigned compares_outputs = 2;  // `then` uses both `after` and `before`
inline constexpr unsigned checks_examples = 4;   // the function's test `examples`

struct Relation {
  const char* name;
  const char* file;
  int line;
  const char* when;  // null without a `when`
  const char* then;
  void (*check)();
  unsigned flags;
  std::uint64_t samples;  // 0 where the annotation does not set them
  std::uint64_t cases;
  double timeout;
};

// Harvested from the function and what it calls, nearest first.
struct Constants {
  List<std::int64_t> integers;
  List<double> reals;
  List<std::string_view> texts;
  List<std::int64_t> sizes{};  // large integers that a length is compared with
};

// Pieces of C++ that call the function without Metamorph, for exported tests. They expect a
// variable for each parameter.
struct PlainCall {
  List<const char*> includes{};  // each is some lines that a file needs once
  const char* scope = "";        // the function's namespace
  const char* aliases = "";      // declarations of other names that clauses use
  const char* statements = "";   // these come before
  const char* output = "";       // this expression
  const char* modified = "";     // the names of the parameters that the call may change
};

struct Function {
  const char* suite;
  const char* name;
  const char* signature;
  const char* identity;  // the same in every source that includes the annotation
  const char* file;
  int line;
  List<Parameter> parameters;
  List<Clause> preconditions;
  List<Clause> examples;  // the text is that of `returns`, or null
  List<Relation> relations;
  bool (*rejects)();  // asked while an exception is being handled
  Constants constants;
  PlainCall plain{};
};

// Both are called before static initialisers run, and keep pointers to their arguments' data.
void enrol(const Function& function);
void add_constants(const char* identity, const Constants& constants);

}  // namespace metamorph::companion
