#include "report/difference.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include "report/alignment.h"
#include "report/values.h"

namespace metamorph::tool::report {
namespace {

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Value;
using Pieces = std::vector<std::string>;

Pieces words_of(StringRef text) {
  Pieces words;
  while (!text.empty()) {
    const std::size_t word = text.take_while(llvm::isAlnum).size();
    const std::size_t size = word ? word : llvm::getNumBytesForUTF8(text.front());
    words.push_back(text.take_front(size).str());
    text = text.substr(size);
  }
  return words;
}

Pieces lines_of(StringRef text) {
  Pieces lines;
  for (const StringRef line : llvm::split(text, '\n')) lines.push_back(line.str() + '\n');
  lines.back().pop_back();
  return lines;
}

Pieces elements_of(const Array& array) {
  Pieces elements;
  for (const Value& element : array) elements.push_back(to_text(element));
  return elements;
}

// Structs and long strings are easier to compare when each starts a line.
bool needs_a_line(const Value& element) {
  return element.getAsObject() || element.getAsString().value_or("").size() > 30;
}

std::string joined(const Pieces& pieces, Span span, StringRef separator = "") {
  return llvm::join(llvm::ArrayRef(pieces).slice(span.begin, span.size), separator);
}

// Writes two values side by side.
class Comparer {
 public:
  Difference result;

  void values(const Value& left, const Value& right) {
    if (left.getAsArray() && right.getAsArray())
      arrays(*left.getAsArray(), *right.getAsArray());
    else if (left.getAsObject() && right.getAsObject())
      objects(*left.getAsObject(), *right.getAsObject());
    else if (left.getAsString() && right.getAsString())
      strings(*left.getAsString(), *right.getAsString());
    else
      whole(to_text(left), to_text(right));
  }

  void lines(StringRef left_text, StringRef right_text) {
    const Pieces left = lines_of(left_text), right = lines_of(right_text);
    for (const Stretch& stretch : align(left, right)) {
      if (stretch.left.size != stretch.right.size) {
        words(joined(left, stretch.left), joined(right, stretch.right));
        continue;
      }
      for (std::size_t i = 0; i < stretch.left.size; ++i)
        words(left[stretch.left.begin + i], right[stretch.right.begin + i]);
    }
  }

 private:
  void both(const std::string& text) { whole(text, text); }

  void whole(const std::string& left, const std::string& right) {
    const bool same = left == right;
    if (!left.empty()) result.left += same ? html("{}", left) : html("<del>{}</del>", left);
    if (!right.empty()) result.right += same ? html("{}", right) : html("<ins>{}</ins>", right);
  }

  void separate(bool left, bool right, const std::string& separator = ", ") {
    if (left) result.left += html("{}", separator);
    if (right) result.right += html("{}", separator);
  }

  void words(StringRef left_text, StringRef right_text) {
    const Pieces left = words_of(left_text), right = words_of(right_text);
    for (const Stretch& stretch : align(left, right))
      whole(joined(left, stretch.left), joined(right, stretch.right));
  }

  // A text of several lines, such as a program, is easier to read as lines than as a literal.
  void strings(StringRef left, StringRef right) {
    const bool block = left.trim().contains('\n') || right.trim().contains('\n');
    both(block ? "\"\"\"\n" : "\"");
    if (block)
      lines(left, right);
    else
      words(with_escapes(left), with_escapes(right));
    both(block ? "\"\"\"" : "\"");
  }

  void arrays(const Array& left, const Array& right) {
    const bool tall = llvm::any_of(left, needs_a_line) || llvm::any_of(right, needs_a_line);
    const std::string separator = tall ? ",\n " : ", ";
    both("{");
    if (left.size() == right.size())
      in_step(left, right, {{0, left.size()}, {0, right.size()}}, separator);
    else
      aligned(left, right, separator);
    both("}");
  }

  void in_step(const Array& left, const Array& right, Stretch stretch,
               const std::string& separator) {
    for (std::size_t step = 0; step < stretch.left.size; ++step) {
      const std::size_t i = stretch.left.begin + step, j = stretch.right.begin + step;
      separate(i > 0, j > 0, separator);
      values(left[i], right[j]);
    }
  }

  void aligned(const Array& left, const Array& right, const std::string& separator) {
    const Pieces left_texts = elements_of(left), right_texts = elements_of(right);
    for (const auto& [a, b] : align(left_texts, right_texts)) {
      if (a.size == b.size) {
        in_step(left, right, {a, b}, separator);
        continue;
      }
      separate(a.begin > 0 && a.size > 0, b.begin > 0 && b.size > 0, separator);
      whole(joined(left_texts, a, separator), joined(right_texts, b, separator));
    }
  }

  void objects(const llvm::json::Object& left, const llvm::json::Object& right) {
    bool left_begun = false, right_begun = false;
    both("{");
    for (const std::string& name : names_in(left, right)) {
      const Value *a = left.get(name), *b = right.get(name);
      separate(a && std::exchange(left_begun, true), b && std::exchange(right_begun, true));
      if (!a || !b) {
        whole(a ? name + ": " + to_text(*a) : "", b ? name + ": " + to_text(*b) : "");
        continue;
      }
      both(name + ": ");
      values(*a, *b);
    }
    both("}");
  }
};

}  // namespace

Difference compare_values(const Value& left, const Value& right) {
  Comparer comparer;
  comparer.values(left, right);
  return std::move(comparer.result);
}

Difference compare_text(StringRef left, StringRef right) {
  Comparer comparer;
  comparer.lines(left, right);
  return std::move(comparer.result);
}

}  // namespace metamorph::tool::report
