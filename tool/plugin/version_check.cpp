// Clang's classes change with every major version, so in any other Clang the plugin would misread
// memory. This check runs as the plugin is loaded, before anything else of it does.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "clang/Basic/Version.h"

namespace {

[[gnu::constructor(101)]] void require_matching_clang() {
  // Such as "Debian clang version 19.1.7 (3)".
  const std::string host = clang::getClangFullVersion();
  const std::string wanted = std::to_string(CLANG_VERSION_MAJOR);
  if (host.find("version " + wanted + ".") != std::string::npos) return;
  std::fprintf(stderr,
               "error: the Metamorph plugin was built for Clang %s, but this is %s\n"
               "note: compile with clang++-%s, build Metamorph with this Clang, or use "
               "'metamorph generate', which suits any compiler\n",
               wanted.c_str(), host.c_str(), wanted.c_str());
  std::_Exit(EXIT_FAILURE);
}

}  // namespace
