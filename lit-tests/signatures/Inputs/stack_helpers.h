#pragma once
#include <memory>

extern "C" {
#include "stack.h"
}

inline auto new_stack() { return std::unique_ptr<stack, void (*)(stack*)>(stack_new(), stack_free); }
inline int clipped(int n) { return n % LIMIT; }
