#pragma once

namespace metamorph::detail {

// The whole of a test program's main.
int run_tests(int argc, char** argv);

}  // namespace metamorph::detail
