// What the companions have enrolled.
#pragma once

#include <metamorph/registry.h>

#include <utility>
#include <vector>

namespace metamorph::detail {

struct Registry {
  std::vector<const companion::Function*> functions;
  std::vector<std::pair<const char*, companion::Constants>> constants;
};

// Usable before static initialisers have run.
inline Registry& registry() {
  static Registry the_registry;
  return the_registry;
}

}  // namespace metamorph::detail
