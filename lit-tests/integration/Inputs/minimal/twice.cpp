#include <metamorph/annotations.h>

MT_ODD(x)
int twice(short x) { return 2 * x; }
