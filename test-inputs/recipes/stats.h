#pragma once
#include <metamorph/annotations.h>

#include <vector>

MT_ORDER_FREE(values)
long sum(const std::vector<int>& values);

long widen(int value);
