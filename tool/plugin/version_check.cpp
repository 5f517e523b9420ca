// What -fplugin loads. Clang's classes change with every major version, so in any other compiler
// the plugin's body would fail to link or misread memory. This checks first, and then loads it.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "clang/Basic/Version.h"

namespace clang {
// Weak, because the host may be no Clang at all.
[[gnu::weak]] std::string getClangFullVersion();
}  // namespace clang

namespace {

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "error: %s\n", message.c_str());
  std::_Exit(EXIT_FAILURE);
}

void require_matching_clang() {
  // Such as "Debian clang version 19.1.7 (3)".
  const std::string host = clang::getClangFullVersion ? clang::getClangFullVersion() : "not Clang";
  const std::string wanted = std::to_string(CLANG_VERSION_MAJOR);
  if (host.find("version " + wanted + ".") != std::string::npos) return;
  fail("the Metamorph plugin was built for Clang " + wanted + ", but this is " + host +
       "\nnote: compile with clang++-" + wanted +
       ", build Metamorph with this Clang, or use 'metamorph generate', which suits any compiler");
}

[[gnu::constructor(101)]] void load() {
  require_matching_clang();
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&load), &self);
  const std::string path = self.dli_fname;
  const std::string body = path.substr(0, path.rfind('/') + 1) + METAMORPH_PLUGIN_BODY;
  if (!dlopen(body.c_str(), RTLD_NOW)) fail(std::string("cannot load Metamorph: ") + dlerror());
}

}  // namespace
