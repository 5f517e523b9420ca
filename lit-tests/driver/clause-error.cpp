// An error in a clause is shown with the line that the user wrote.
// RUN: %exits 2 %metamorph run %s --cxx %clangxx 2>&1 | FileCheck %s
// CHECK: clause-error.cpp:[[@LINE+3]]:{{[0-9]+}}: error:
// CHECK: clause-error.cpp:[[@LINE+2]]: note: as written: then(after.missing > before))
[[mt::relation(grows, when(++n),
               then(after.missing > before))]]
int same(int n) { return n; }
