// A user's type, as the runtime's Description needs it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace metamorph::tool {

struct Field {
  enum class Kind : std::uint8_t {
    plain,
    array,
    bits,
    packed,  ///< No reference can bind to it.
    base,    ///< A base class that is treated as one part.
  };

  Kind kind = Kind::plain;
  std::string name;    ///< Unique within the type.
  std::string member;  ///< What follows `object.`, qualified if it is inherited.
  std::string type;
  unsigned bits = 0;
};

/// One element of an aggregate's braces: a field, or braces around further elements.
struct Initializer {
  int field = -1;  ///< An index into the fields, or -1 for braces.
  std::vector<Initializer> parts;
};

struct ConstructorArgument {
  enum class Binding : std::uint8_t { moved, constant, modifiable };

  std::string name;
  std::string type;
  Binding binding = Binding::moved;
  bool is_size = false;  ///< A count of elements, which is drawn small.
};

using Constructor = std::vector<ConstructorArgument>;

struct Enumerator {
  std::string name;
  std::int64_t bits = 0;
};

struct TypeDescription {
  enum class Drawing : std::uint8_t {
    none,
    braces,        ///< An aggregate, through `initializer`.
    assignment,    ///< Default-constructed, then each public field is assigned.
    constructors,  ///< Simplest first.
  };

  std::string type;
  std::string name;

  bool is_enum = false;
  std::vector<Enumerator> enumerators;

  bool copyable = false;
  bool plain = false;
  bool loadable = false;
  bool recursive = false;
  bool printable = true;
  bool equality = true;

  bool opaque = false;  ///< Its fields do not tell its value.
  std::vector<Field> fields;

  Drawing drawing = Drawing::none;
  Initializer initializer;
  std::vector<Constructor> constructors;
};

}  // namespace metamorph::tool
