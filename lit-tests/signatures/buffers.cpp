// Pointers, arrays and their lengths. The sanitizer would see any buffer of the wrong size.
// REDEFINE: %{flags} = -- -fsanitize=address -O0
// RUN: %verdicts
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// CHECK: sort_all.length_first held
[[mt::buffer(values, n)]]
[[mt::relation(length_first, when(mt::permute(values)))]]
void sort_all(unsigned char n, short* values) { std::sort(values, values + n); }

// CHECK: dot.shared_length_with_an_input held
// CHECK: dot.unequal_lengths threw
[[mt::buffer(a, n)]] [[mt::buffer(b, n)]] [[mt::input(b, mt::vector<short>(1, 4))]]
[[mt::relation(shared_length_with_an_input, when(std::swap(a, b)))]]
[[mt::relation(unequal_lengths, when(a.push_back(1)))]]
long dot(const short* a, const short* b, int n) { return std::inner_product(a, a + n, b, 0L); }

// CHECK: to_hex.length_of_another held
[[mt::buffer(in, n)]] [[mt::buffer(out, 2 * n)]]
[[mt::relation(length_of_another, when(out.assign(out.size(), '?')))]]
void to_hex(const unsigned char* in, std::size_t n, char* out) {
  for (std::size_t i = 0; i < 2 * n; ++i) out[i] = "0123456789abcdef"[in[i / 2] >> (i % 2 ? 0 : 4) & 15];
}

// CHECK: drop_zeros.cut_by_reference held
[[mt::buffer(values, count)]]
[[mt::relation(cut_by_reference, when(mt::insert(values, 0)))]]
void drop_zeros(int* values, std::size_t& count) { count = std::remove(values, values + count, 0) - values; }

constexpr int key_size = 16;

// CHECK: parity.constant_length held
[[mt::buffer(key, key_size)]]
[[mt::relation(constant_length, when(mt::permute(key)))]]
int parity(const void* key) {
  const auto* bytes = static_cast<const unsigned char*>(key);
  return std::accumulate(bytes, bytes + key_size, 0) % 2;
}

// CHECK: transpose.fixed_arrays held
[[mt::relation(fixed_arrays, when(matrix = before), then(after[0][1] == before[1][0]))]]
void transpose(short matrix[2][2]) { std::swap(matrix[0][1], matrix[1][0]); }

// CHECK: largest.array_reference held
[[mt::relation(array_reference, when(mt::permute(three)))]]
int largest(const int (&three)[3]) { return *std::max_element(three, three + 3); }

// CHECK: sum_x.rows held
[[mt::buffer(points, n)]]
[[mt::relation(rows, when(mt::permute(points)))]]
long sum_x(const short (*points)[2], int n) { return n == 0 ? 0 : points[0][0] + sum_x(points + 1, n - 1); }

// CHECK: cut_at_space.writable_string held
[[mt::relation(writable_string, when(text += " more"))]]
void cut_at_space(char* text) { text[std::strcspn(text, " ")] = 0; }

// CHECK: wide_length.wide_string held
[[mt::relation(wide_string, when(text += L'x'), then(after == before + 1))]]
std::size_t wide_length(const wchar_t* text) { return std::wcslen(text); }

// CHECK: find_colon.result_points_into_the_text held
[[mt::output(result ? result - text.data() : -1)]]
[[mt::relation(result_points_into_the_text, when(text = " " + text), then(after == before + (before >= 0)))]]
const char* find_colon(const char* text) { return std::strchr(text, ':'); }

// CHECK: find_least.result_is_an_iterator held
[[mt::output(result == values.end() ? 0 : *result)]]
[[mt::relation(result_is_an_iterator, when(mt::permute(values)))]]
std::vector<int>::const_iterator find_least(const std::vector<int>& values) {
  return std::min_element(values.begin(), values.end());
}

// CHECK: skip_spaces.narrowed_view held
[[mt::relation(narrowed_view, when(rest = " " + rest))]]
void skip_spaces(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
}

// CHECK: skip_word.moved_pointer held
[[mt::relation(moved_pointer, when(rest = "word" + rest))]]
void skip_word(const char*& rest) { rest += std::strcspn(rest, " "); }

// CHECK: is_blank.optional_view held
[[mt::input(text, std::string(40, ' '))]]
[[mt::relation(optional_view, then(before))]]
bool is_blank(std::optional<std::string_view> text) { return text->find_first_not_of(' ') == text->npos; }

struct Slice {
  Slice(const char* data, std::size_t size) : data(data), size(size) {}
  const char* data;
  std::size_t size;
};

// CHECK: count_spaces.view_of_another_library held
[[mt::relation(view_of_another_library, when(mt::reverse(text)))]]
long count_spaces(const Slice& text) { return std::count(text.data, text.data + text.size, ' '); }

// CHECK: total_length.strings held
[[mt::buffer(argv, argc)]]
[[mt::relation(strings, when(mt::permute(argv)))]]
std::size_t total_length(int argc, const char* const* argv) {
  return argc == 0 ? 0 : std::strlen(*argv) + total_length(argc - 1, argv + 1);
}

// CHECK: to_long.null_input held
// CHECK: to_long.examples held
[[mt::input(end, nullptr)]] [[mt::input(base, 10)]]
[[mt::input(text, std::to_string(mt::any<int>()))]]
[[mt::relation(null_input, when(text = " " + text))]]
[[mt::example(call("12", nullptr), returns(12))]]
long to_long(const char* text, char** end, int base = 10) { return std::strtol(text, end, base); }
