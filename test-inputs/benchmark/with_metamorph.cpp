#include <metamorph/annotations.h>

#include <cmath>

#include "subjects.h"

MT_INPUT(a, mt::pick(0, 1000000))
MT_INPUT(b, mt::pick(0, 1000000))
MT_RELATION(integers, when(std::swap(a, b)))
int common_divisor(int a, int b);

MT_INPUT(x, mt::pick(-1000.0, 1000.0))
MT_RELATION(reals, when(x = M_PI - x), then(std::abs(after - before) <= 1e-9))
double sine(double x);

MT_INPUT(values, mt::vector<int>(1, 64))
MT_RELATION(vectors, when(mt::permute(values)))
int find_min(const std::vector<int>& values);

MT_INPUT(text, mt::string(0, 64, printable))
MT_RELATION(strings, when(text += ' '))
int count_words(const std::string& text);

MT_INPUT(orders, mt::vector(0, 16, [] {
           return Order{mt::string(0, 12, printable), mt::pick(0, 100), mt::pick(0, 10000)};
         }))
MT_RELATION(structs, when(mt::permute(orders)))
long long total(const std::vector<Order>& orders);
