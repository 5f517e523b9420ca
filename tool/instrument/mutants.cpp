#include "instrument/mutants.h"

#include <fmt/format.h>

#include <vector>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

namespace metamorph::tool {
namespace {

constexpr llvm::StringLiteral byte_order_mark = "\xEF\xBB\xBF";

// While the compiler evaluates a constant expression no mutant is on, so the expression stays
// constant. This includes nothing that could disturb the file. The other half of the switch is
// runtime/src/mutant_switch.cpp.
constexpr llvm::StringLiteral switch_declaration = R"(#ifndef METAMORPH_MUTANT
#define METAMORPH_MUTANT_IS_ON(n) \
  (__builtin_expect(metamorph_mutant_watched[n], 0) && metamorph_mutant_reach(n))
#ifdef __cplusplus
extern "C" bool metamorph_mutant_watched[];
extern "C" bool metamorph_mutant_reach(int) noexcept;
#define METAMORPH_MUTANT(n) (!__builtin_is_constant_evaluated() && METAMORPH_MUTANT_IS_ON(n))
#else
extern _Bool metamorph_mutant_watched[];
_Bool metamorph_mutant_reach(int);
#define METAMORPH_MUTANT(n) METAMORPH_MUTANT_IS_ON(n)
#endif
#endif
)";

// A replacement holds the original operands, with no mutants in them: one is on at a time.
std::string opening(const Change& change, std::size_t number) {
  const std::string replacement = on_one_line(change.replacement);
  switch (change.form) {
    case Change::Form::dropped_jump:
      return fmt::format("if (METAMORPH_MUTANT({})) {{}} else ", number);
    case Change::Form::dropped_expression:
      return fmt::format("(METAMORPH_MUTANT({}) ? (void)0 : (void)(", number);
    case Change::Form::truth:
      return fmt::format("(METAMORPH_MUTANT({}) ? !!({}) : !!(", number, replacement);
    case Change::Form::value:
      break;
  }
  return fmt::format("(METAMORPH_MUTANT({}) ? ({}) : (", number, replacement);
}

}  // namespace

std::string plant_mutants(llvm::StringRef file, llvm::StringRef text,
                          llvm::ArrayRef<Mutant> mutants) {
  std::string copy;
  llvm::raw_string_ostream out(copy);
  out << switch_declaration << "#line 1 \"";
  out.write_escaped(file) << "\"\n";

  std::size_t written = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  std::vector<const Change*> open;
  const auto write_until = [&](std::size_t offset) {
    for (; !open.empty() && open.back()->end <= offset; open.pop_back()) {
      out << text.slice(written, open.back()->end);
      if (open.back()->form != Change::Form::dropped_jump) out << "))";
      written = open.back()->end;
    }
    out << text.slice(written, offset);
    written = offset;
  };
  for (std::size_t number = 0; number < mutants.size(); ++number) {
    const Change& change = mutants[number].change;
    if (change.file != file) continue;
    write_until(change.begin);
    out << opening(change, number);
    open.push_back(&change);
  }
  write_until(text.size());
  return copy;
}

std::string describe(const Change& change, llvm::StringRef text) {
  const std::string original = on_one_line(text.slice(change.begin, change.end));
  if (change.replacement.empty()) return "drop " + original;
  return original + " -> " + on_one_line(change.replacement);
}

ChangedLines changed_lines(const Change& change, llvm::StringRef text) {
  const llvm::StringRef above = text.take_front(change.begin);
  llvm::StringRef before = above.substr(above.rfind('\n') + 1);
  before.consume_front(byte_order_mark);
  const llvm::StringRef after = text.substr(change.end).split('\n').first;
  const auto join = [&](llvm::StringRef middle) {
    std::string lines = (before + middle + after).str();
    llvm::erase(lines, '\r');
    return llvm::StringRef(lines).trim() == ";" ? std::string() : lines;
  };
  return {join(text.slice(change.begin, change.end)), join(change.replacement)};
}

}  // namespace metamorph::tool
