#include "emitter/standard_headers.h"

#include <utility>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace metamorph::tool {
namespace {

// Strings, vectors and <utility> come with the runtime.
constexpr std::pair<const char*, const char*> contents[] = {
    {"algorithm",
     "all_of any_of binary_search clamp copy copy_if count count_if equal fill find find_if "
     "for_each includes is_permutation is_sorted lower_bound max max_element merge min min_element "
     "minmax next_permutation none_of ranges remove remove_if replace reverse rotate sort "
     "stable_sort transform unique upper_bound"},
    {"array", "array"},
    {"bitset", "bitset"},
    {"cctype", "isalnum isalpha isdigit islower isspace isupper tolower toupper"},
    {"chrono", "chrono"},
    {"cmath",
     "abs acos asin atan atan2 cbrt ceil copysign cos exp fabs floor fmax fmin fmod hypot isfinite "
     "isinf isnan ldexp log log10 log2 lround nextafter pow round signbit sin sqrt tan tanh trunc"},
    {"complex", "complex"},
    {"cstring", "memcmp memcpy memset strchr strcmp strlen"},
    {"deque", "deque"},
    {"functional", "cref function greater less multiplies plus ref"},
    {"iterator", "back_inserter distance next prev"},
    {"list", "list"},
    {"map", "map multimap"},
    {"memory", "make_shared make_unique shared_ptr unique_ptr"},
    {"numeric", "accumulate gcd inner_product iota lcm partial_sum"},
    {"optional", "make_optional nullopt optional"},
    {"set", "multiset set"},
    {"sstream", "istringstream ostringstream stringstream"},
    {"stdexcept",
     "domain_error invalid_argument length_error logic_error out_of_range overflow_error "
     "range_error runtime_error"},
    {"tuple", "make_tuple tie tuple"},
    {"unordered_map", "unordered_map"},
    {"unordered_set", "unordered_set"},
    {"variant", "holds_alternative variant"},
};

llvm::StringMap<const char*> headers_by_name() {
  llvm::StringMap<const char*> headers;
  for (const auto& [header, names] : contents)
    for (const llvm::StringRef name : llvm::split(names, ' ')) headers[name] = header;
  return headers;
}

}  // namespace

std::set<std::string> standard_headers(llvm::ArrayRef<Function> functions) {
  static const llvm::StringMap<const char*> headers = headers_by_name();
  std::set<std::string> needed;
  for (const Function& function : functions) {
    for (const std::string& name : function.standard_names)
      if (const char* header = headers.lookup(name)) needed.insert(header);
    for (const Parameter& parameter : function.parameters)
      if (llvm::StringRef(parameter.owned).contains("std::array<")) needed.insert("array");
  }
  return needed;
}

}  // namespace metamorph::tool
