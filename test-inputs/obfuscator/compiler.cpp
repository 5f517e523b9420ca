#include "compiler.h"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace {

constexpr char caller[] = R"(
int printf(const char*, ...);
int main(void) {
  printf("%u %u %u %u", f(0, 0), f(1, 2), f(7, 3), f(4000000000u, 123456789));
  return 0;
}
)";

// Prints nothing if there is no compiler. The limit on CPU time ends an endless loop.
constexpr char script[] = R"(
  cc=${STUDY_CC:-tcc}
  command -v "$cc" >/dev/null && folder=$(mktemp -d) || exit
  exec 2>/dev/null
  if printf %s "$STUDY_SOURCE" | "$cc" -w -xc - -o "$folder/program"
  then (ulimit -t 1; "$folder/program") || printf 'does not finish'
  else printf 'does not compile'
  fi
  rm -r "$folder"
)";

}  // namespace

std::string compile_and_run(const std::string& program) {
  setenv("STUDY_SOURCE", (program + caller).c_str(), 1);
  const auto close = [](std::FILE* file) { pclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> shell(popen(script, "r"), close);
  char printed[64];
  if (!shell || !std::fgets(printed, sizeof printed, shell.get()))
    throw std::runtime_error("cannot run the C compiler: install tcc, or set STUDY_CC");
  return printed;
}
