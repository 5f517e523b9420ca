// GCC 12 deletes this store at -O2, unless it is told to keep null dereferences.
// RUN: %exits 1 %metamorph run %s --cxx g++ | FileCheck %s
// CHECK: stores.again crashed
[[mt::relation(again, when())]]
int stores(int n) {
  int* volatile target = nullptr;
  if (n > 5) *target = n;
  return n;
}
