#pragma once

#include <string>

// Compiles a definition of `unsigned f(unsigned, unsigned)` and returns what it gives for a few
// arguments, or why it gave nothing. The compiler is $STUDY_CC, or else tcc, which is quick.
std::string compile_and_run(const std::string& program);
