// Alone in its file, so that the linker takes it only if the user has no main.
#include "run/googletest.h"

int main(int argc, char** argv) { return metamorph::detail::run_tests(argc, argv); }
