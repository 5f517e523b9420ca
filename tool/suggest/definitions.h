// What Clang knows of the functions that a source defines, beyond the reader's model.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/source.h"
#include "llvm/Support/Error.h"
#include "suggest/hazards.h"
#include "suggest/shape.h"

namespace metamorph::tool::suggest {

struct Definition {
  std::string name;  ///< Qualified.
  unsigned line = 0;
  std::optional<unsigned> offset;  ///< Where it begins in the file; none if a macro wrote it.
  std::vector<Shape> parameters;   ///< After `self`, for a member.
  std::vector<std::string> parameter_names;
  Shape result;
  bool is_plain_function = false;  ///< A clause can call it by name, and it modifies no argument.
  Reach reach;
};

struct Definitions {
  std::multimap<std::string, Definition> by_symbol;
  bool has_macros_first = false;  ///< annotations.h is included in front of all of them.
  unsigned include_offset = 0;    ///< Where an #include would go.
};

llvm::Expected<Definitions> read_definitions(const Source& source);

}  // namespace metamorph::tool::suggest
