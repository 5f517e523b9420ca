// Lines that only a worker ran are counted, even if it crashed.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %metamorph build %s -o llvm --cxx %clangxx -- -O0 -fprofile-instr-generate -fcoverage-mapping
// RUN: %exits 1 ./llvm --mt_cases=50
// RUN: "$(dirname %clangxx)/llvm-profdata" merge default.profraw -o merged
// RUN: "$(dirname %clangxx)/llvm-cov" show llvm -instr-profile=merged %s | FileCheck %s

// RUN: %metamorph generate %s -o generated
// RUN: g++ -I%include --coverage -c generated/*.unit.mt.cpp -o unit.o
// RUN: g++ --coverage unit.o %runtime -o gnu
// RUN: %exits 1 ./gnu --mt_cases=50
// RUN: gcov --stdout unit.o | FileCheck %s
#include <metamorph/annotations.h>

#include <cstdlib>

// CHECK: {{[1-9][0-9]*[|:].*}} return n ^ {{5}};
MT_RELATION(again, when())
int holds(int n) {
  return n ^ 5;  // Runs in a worker that exits.
}

// CHECK: {{[1-9][0-9]*[|:].*}} std::abort{{\(\)}};
MT_RELATION(again, when())
int crashes(int /*unused*/) {
  std::abort();  // Runs only in workers that crash.
}
