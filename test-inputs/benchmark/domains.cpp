// What the five relations leave out: default domains, discards, and large inputs.
#include <metamorph/annotations.h>

#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <vector>

struct Employee {
  std::string name;
  std::optional<double> bonus;
  std::vector<short> reviews;
};
struct Team {
  Employee lead;
  std::vector<Employee> members;
};

MT_RELATION(default_integers, when(std::swap(a, b)))
unsigned mix(unsigned a, unsigned b) { return a ^ b; }

MT_RELATION(default_vector, when(mt::permute(values)))
std::size_t count(const std::vector<int>& values) { return values.size(); }

MT_RELATION(default_text, when(mt::reverse(text)))
std::size_t bytes(const std::string& text) { return text.size(); }

MT_RELATION(default_map, when(stock.insert({"", 0})), then(after >= before))
std::size_t kinds(const std::map<std::string, int>& stock) { return stock.size(); }

MT_RELATION(nested_structs, when(mt::permute(team.members)))
std::size_t headcount(const Team& team) { return team.members.size() + 1; }

// The same as default_integers, but for its precondition.
MT_PRECONDITION((a + b) % 2 == 0)
MT_RELATION(half_discarded, when(std::swap(a, b)))
unsigned mix_alike(unsigned a, unsigned b) { return a ^ b; }

inline std::size_t elements() { return std::strtoul(std::getenv("ELEMENTS"), nullptr, 10); }

MT_INPUT(values, mt::vector<int>(elements(), elements()))
MT_RELATION(large_held, when(mt::permute(values)), cases(20))
MT_RELATION(large_violated, when(values.back() = 0))
unsigned checksum(const std::vector<int>& values) {
  unsigned sum = 0;
  for (const int value : values) sum += static_cast<unsigned>(value);
  return sum;
}
