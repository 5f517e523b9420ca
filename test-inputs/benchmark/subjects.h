// The functions that every tool tests. They are compiled apart, so that no call is inlined.
#pragma once

#include <string>
#include <vector>

struct Order {
  std::string name;
  int quantity;
  int cents;
};

inline constexpr char printable[] =
    " !\"#$%&'()*+,-./"
    "0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";

int common_divisor(int a, int b);
double sine(double x);
int find_min(const std::vector<int>& values);
int count_words(const std::string& text);
long long total(const std::vector<Order>& orders);
