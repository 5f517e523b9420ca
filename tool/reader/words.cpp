#include "reader/words.h"

#include <initializer_list>
#include <vector>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace metamorph::tool {
namespace {

using Words = std::initializer_list<llvm::StringRef>;

// Splits snake_case and camelCase, and drops digits.
std::vector<std::string> words_of(llvm::StringRef name) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!llvm::isAlpha(name[i]) || (i > 0 && llvm::isUpper(name[i]) && llvm::isLower(name[i - 1])))
      words.emplace_back();
    if (llvm::isAlpha(name[i])) words.back() += llvm::toLower(name[i]);
  }
  return words;
}

bool has_word(llvm::StringRef name, Words wanted) {
  return llvm::any_of(words_of(name),
                      [&](const std::string& word) { return llvm::is_contained(wanted, word); });
}

bool has_ending(llvm::StringRef name, Words endings) {
  return llvm::any_of(words_of(name), [&](llvm::StringRef word) {
    return llvm::any_of(endings, [&](llvm::StringRef ending) { return word.ends_with(ending); });
  });
}

// clang-format off
llvm::StringRef operator_in_words(llvm::StringRef symbol) {
  static const llvm::StringMap<llvm::StringRef> words{
      {"+", "plus"}, {"-", "minus"}, {"*", "times"}, {"/", "divide"}, {"%", "modulo"},
      {"^", "xor"}, {"&", "bit_and"}, {"|", "bit_or"}, {"~", "complement"}, {"!", "not"},
      {"=", "assign"}, {"<", "less"}, {">", "greater"}, {"<=", "less_equal"},
      {">=", "greater_equal"}, {"==", "equal"}, {"!=", "not_equal"}, {"<=>", "compare"},
      {"+=", "plus_assign"}, {"-=", "minus_assign"}, {"*=", "times_assign"},
      {"/=", "divide_assign"}, {"%=", "modulo_assign"}, {"^=", "xor_assign"},
      {"&=", "bit_and_assign"}, {"|=", "bit_or_assign"}, {"<<", "shift_left"},
      {">>", "shift_right"}, {"<<=", "shift_left_assign"}, {">>=", "shift_right_assign"},
      {"&&", "and"}, {"||", "or"}, {"++", "increment"}, {"--", "decrement"}, {",", "comma"},
      {"->", "arrow"}, {"->*", "arrow_star"}, {"()", "call"}, {"[]", "subscript"}};
  return words.lookup(symbol);
}
// clang-format on

}  // namespace

bool names_length(llvm::StringRef name) {
  return has_word(name, {"n", "num", "cnt", "sz", "cb", "cap", "argc", "nmemb", "nelem", "nelems",
                         "nitems", "nvalues", "npoints"}) ||
         (has_ending(name, {"len", "length", "size", "count", "bytes", "capacity"}) &&
          !has_word(name, {"discount", "account"}));
}

bool names_dimension(llvm::StringRef name) {
  return has_word(name, {"rows", "cols", "nrows", "ncols", "columns", "width", "height", "dim",
                         "dims", "dimension", "stride", "channels"});
}

bool names_position(llvm::StringRef name) {
  return has_word(name, {"pos", "position", "index", "idx", "i", "at", "offset", "start", "from",
                         "seed", "hash", "id", "key", "value", "width", "indent", "consumed"});
}

bool names_end(llvm::StringRef name) { return has_word(name, {"end", "last", "stop", "limit"}); }

bool names_destination(llvm::StringRef name) {
  return has_word(name, {"out", "output", "dst", "dest", "destination", "buf", "buffer", "result",
                         "target", "outbuf"});
}

std::string in_words(llvm::StringRef name) {
  if (llvm::StringRef symbol = name; symbol.consume_front("operator"))
    if (const llvm::StringRef word = operator_in_words(symbol); !word.empty())
      return "operator_" + word.str();
  std::string words;
  bool gap = false;
  for (const char c : name) {
    const bool is_kept = llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c);
    if (is_kept && gap && !words.empty()) words += '_';
    if (is_kept) words += c;
    gap = !is_kept;
  }
  return words;
}

}  // namespace metamorph::tool
