// Each fault needs a value that drawing does not find.
#include <cstdlib>
#include <string>
#include <vector>

namespace shop {

struct Item {
  std::string name;
  unsigned char count;
};

inline unsigned hash(const std::string& text) {
  unsigned sum = 2166136261U;
  for (const unsigned char letter : text) sum = (sum ^ letter) * 16777619U;
  return sum;
}

[[mt::relation(order, when(mt::permute(items)))]]
int total(const std::vector<Item>& items, bool gift) {
  int sum = gift ? 1 : 0;
  for (const Item& item : items) sum += item.count;
  return sum;
}

[[mt::relation(padding, when(int spaces = mt::pick(1, 3); query.append(spaces, ' ')))]]
bool accepts(const std::string& query) {
  return hash(query.substr(0, 6)) == 0xb4293aadU ? query.size() < 14 : query.rfind('#', 0) == 0;
}

// With FAULT, one of the million offsets of one price is wrong.
[[mt::input(price, mt::pick(0, 1000))]]
[[mt::relation(shifts, when(int offset = mt::pick(0, 999999); price += offset),
               then(after == before + offset))]]
int round_up(int price) {
  static const char* const fault = std::getenv("FAULT");
  if (fault == nullptr) return price;
  return (*fault == '>' ? price >= std::atoi(fault + 1) : price == std::atoi(fault)) ? 0 : price;
}

[[mt::relation(a, then(before != 1))]] [[mt::relation(b, then(before != 2))]]
[[mt::relation(c, then(before != 3))]] [[mt::relation(d, then(before != 4))]]
int digit(unsigned char code) { return code % 8; }

[[mt::relation(runs, then(before))]] bool same_name(int x) { return true; }
[[mt::relation(runs, then(before))]] bool same_name(const std::string& x) { return true; }

}  // namespace shop
