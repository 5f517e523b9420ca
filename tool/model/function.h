// An annotated function, with all that its companion needs. Every type is spelt as C++ that is
// valid in any namespace and may stand in front of a name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/place.h"

namespace metamorph::tool {

/// A piece of the user's C++.
struct Clause {
  std::string text;   ///< As written, with its line breaks and comments.
  std::string shown;  ///< On one line, for reports.
  Place place;
  std::size_t declaration = 0;  ///< Whose names it uses: an index into Function::parameter_names.
};

/// A `then` that is exactly one comparison.
struct Comparison {
  Clause left;
  std::string symbol;
  Clause right;
};

struct Relation {
  std::string name;
  Place place;
  std::size_t declaration = 0;
  std::optional<Clause> when;
  std::optional<Clause> then;
  std::optional<Clause> samples;
  std::optional<Clause> cases;
  std::optional<Clause> timeout;

  std::vector<std::string> variables;  ///< Those that `when` declares at its top level.
  std::optional<Comparison> comparison;
  std::optional<Clause> tolerance;  ///< X, where `then` is `abs(after - before) < X`.
  bool modifies_input = false;
  bool compares_outputs = false;
};

struct Example {
  Clause arguments;
  std::optional<Clause> returns;
};

/// How the owned value that clauses see becomes the argument of the call.
enum class Passing : std::uint8_t {
  value,
  reference,
  rvalue_reference,
  pointer,
  null,            ///< The `input` is a null pointer.
  c_string,        ///< Owned as a string.
  view,            ///< A string_view or span, built from a pointer and a size.
  array,           ///< `T p[3]` or `T (&p)[3]`, owned as a std::array.
  buffer,          ///< A pointer to the elements of the owned sequence.
  iterator,        ///< The beginning of the owned sequence.
  length,          ///< This and those below are hidden: each follows from a buffer.
  length_pointer,  ///< The function may cut the buffer through it.
  length_reference,
  end,
};

/// The type of the value that an `input` gives.
enum class Holding : std::uint8_t {
  owned,   ///< The owned type.
  either,  ///< The owned type, unless it is a derived object, a smart pointer or a std::ref.
  kept,    ///< Whatever it is.
};

struct Parameter {
  std::string name;        ///< Unique, also where the user gave none.
  std::string type;        ///< As the function takes it.
  std::string target;      ///< What `type` refers or points to, with its const; else `type`.
  std::string owned;       ///< What clauses see.
  std::string shown_type;  ///< The owned type, for reports.
  Passing passing = Passing::value;
  Holding holding = Holding::owned;

  std::optional<Clause> input;
  std::optional<Clause> default_argument;
  std::optional<Clause> length;       ///< The expression that a buffer's size must equal.
  std::optional<std::size_t> leader;  ///< The buffer whose length this one is, or shares.

  bool is_size = false;          ///< Has no `input`, and stands in a length expression.
  bool writable = false;         ///< The call may modify or consume it.
  bool is_cursor = false;        ///< The call may narrow it: `std::string_view&` or `const char*&`.
  bool must_survive = false;     ///< It is needed again after the call, even if it is move-only.
  bool address_matters = false;  ///< `output` may compare the result with its address.

  bool hidden() const { return passing >= Passing::length; }
};

enum class Callee : std::uint8_t {
  function,  ///< Also a static member.
  member,    ///< The first parameter is `self`.
  constructor,
  hidden_friend,  ///< Only argument-dependent lookup finds it.
};

struct Namespace {
  std::string name;  ///< Empty for an anonymous one.
  bool is_inline = false;
};

/// What a macro meant where the annotations stand.
struct Macro {
  std::string name;
  std::optional<std::string> definition;  ///< All that follows `#define`; none if undefined.
};

struct Function {
  std::string name;       ///< `shop::pack`
  std::string suite;      ///< `shop_pack`
  std::string signature;  ///< `bool (char *, int)`, for people.
  std::string symbol;     ///< See symbol_of.
  /// The same in every source that sees these relations. A function whose relations stand in two
  /// files is two Functions, so that each relation runs once whoever includes what.
  std::string identity;
  std::string annotation_file;  ///< The real path of the file with the relations.
  Place place;
  bool defined_here = false;  ///< This source holds its non-inline definition.

  std::vector<Namespace> namespaces;
  std::vector<std::string> aliases;  ///< Declarations that name template parameters and members.
  std::vector<Macro> macros;         ///< Those that mean something else at the source's end.
  std::set<std::string> user_names;  ///< Every identifier that generated names must avoid.
  std::set<std::string> standard_names;  ///< The X of each `std::X` in a clause.

  Callee callee = Callee::function;
  std::string target;        ///< The name to take the address of, or the class to construct.
  std::string pointer_type;  ///< The type of that address.
  std::string result_type;   ///< `void` if there is none.
  bool result_is_immovable = false;

  std::vector<Parameter> parameters;    ///< In declaration order, after `self`.
  std::vector<std::size_t> draw_order;  ///< The visible parameters.
  /// For each annotated declaration, its name for each parameter; empty where it has none.
  std::vector<std::vector<std::string>> parameter_names;

  std::optional<Clause> output;
  std::optional<std::size_t> output_parameter;  ///< Without either, the result is the output.

  std::vector<Clause> preconditions;
  std::vector<Clause> rejects;  ///< One exception type each.
  std::vector<Example> examples;
  std::vector<Relation> relations;
  bool may_redraw = false;

  /// An error that counts only if this source turns out to be the one that tests the function.
  std::optional<Clause> deferred_error;
};

}  // namespace metamorph::tool
