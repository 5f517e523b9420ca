#include "subjects.h"

#include <cmath>

int common_divisor(int a, int b) {
  while (b != 0) {
    const int rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

double sine(double x) { return std::sin(x); }

int find_min(const std::vector<int>& values) {
  int least = values[0];
  for (const int value : values) least = value < least ? value : least;
  return least;
}

int count_words(const std::string& text) {
  int words = 0;
  char last = ' ';
  for (const char letter : text) {
    words += last == ' ' && letter != ' ';
    last = letter;
  }
  return words;
}

long long total(const std::vector<Order>& orders) {
  long long cents = 0;
  for (const Order& order : orders) cents += 1LL * order.quantity * order.cents;
  return cents;
}
