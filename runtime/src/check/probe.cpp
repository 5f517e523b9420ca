#include <metamorph/detail/observation.h>
#include <metamorph/detail/probe.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "values/compare.h"

// Every sanitizer's runtime defines this.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __sanitizer_set_report_path(const char*);

namespace metamorph::detail {
namespace {

// A made-up argument may be a size to allocate. A sanitizer needs all the address space there is.
void limit_memory() {
  constexpr rlim_t most_bytes = rlim_t{1} << 30;
  const rlimit limit{most_bytes, most_bytes};
  if (&__sanitizer_set_report_path == nullptr) setrlimit(RLIMIT_DATA, &limit);
}

Observation current;
std::uint64_t source_hash = 0;

const char* setting(const char* variable) {
  const char* const text = std::getenv(variable);
  return text != nullptr ? text : "";
}

std::uint64_t exact_hash(const Value& value) { return hash_of(value, {false, true}); }

void add_numbers(const Value& value, Digest& digest) {
  if (value.is_number() || value.kind == Value::Kind::boolean ||
      value.kind == Value::Kind::enumerator) {
    if (digest.count < digest.numbers.size()) digest.numbers[digest.count] = value.number();
    ++digest.count;
  }
  for (const Value& item : value.items) add_numbers(item, digest);
}

Digest digest_of(const Value& value) {
  Digest digest{{}, exact_hash(value), 0};
  add_numbers(value, digest);
  return digest;
}

std::vector<std::uint64_t> sorted_elements(const Value& value) {
  std::vector<std::uint64_t> hashes;
  if (value.kind == Value::Kind::text) hashes.assign(value.text.begin(), value.text.end());
  for (const Value& item : value.items) hashes.push_back(exact_hash(item));
  std::sort(hashes.begin(), hashes.end());
  return hashes;
}

// A worker serves one relation, so it has one file.
void save(int probe, const Observation& observation) {
  static const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen((setting(observations_variable) + ('/' + std::to_string(probe))).c_str(), "wb"),
      std::fclose);
  if (!file || std::fwrite(&observation, sizeof observation, 1, file.get()) != 1)
    throw std::runtime_error("cannot save an observation");
}

}  // namespace

bool probe_inputs(std::initializer_list<bool> conditions, std::initializer_list<Shown> inputs) {
  static const std::uint64_t domain = [] {
    limit_memory();
    return std::strtoull(setting(domain_variable), nullptr, 10);
  }();
  std::uint64_t met = 0, bit = 1;
  for (const bool condition : conditions) {
    if (condition) met |= bit;
    bit <<= 1;
  }
  if ((met & domain) != domain) return false;

  std::vector<Value> values;
  for (const Shown input : inputs) values.push_back(value_of(input));
  const std::uint64_t hash = exact_hash(list_value(std::move(values)));
  if (*state.phase == Phase::precondition) {
    source_hash = hash;
    current.conditions = met;
  }
  current.conditions &= met;
  current.input_changed = hash != source_hash;
  return true;
}

bool probe_outputs(int probe, Shown before, Shown expected, Shown actual,
                   std::initializer_list<long double> amounts) {
  const Value left = value_of(expected), right = value_of(actual);
  current.expected = digest_of(left);
  current.actual = digest_of(right);
  current.output_hash =
      before.object == expected.object ? current.expected.hash : exact_hash(value_of(before));
  std::copy_n(amounts.begin(), std::min(amounts.size(), current.amounts.size()),
              current.amounts.begin());
  const std::vector<std::uint64_t> had = sorted_elements(left), has = sorted_elements(right);
  current.lost_elements = !std::includes(has.begin(), has.end(), had.begin(), had.end());
  current.gained_elements = !std::includes(had.begin(), had.end(), has.begin(), has.end());
  save(probe, current);
  return true;
}

}  // namespace metamorph::detail
