#include "emitter/mentions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace metamorph::tool {
namespace {

bool is_in_word(char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); }

// `wanted` gets each word that is no member, with the text before it and the text after it.
template <class Predicate>
bool has_word(llvm::StringRef text, Predicate wanted) {
  for (std::size_t at = text.find_if(is_in_word); at != llvm::StringRef::npos;) {
    const llvm::StringRef front = text.take_front(at).rtrim();
    const llvm::StringRef word = text.drop_front(at).take_while(is_in_word);
    at += word.size();
    const bool is_member = front.ends_with(".") || front.ends_with("->");
    if (!is_member && wanted(front, word, text.drop_front(at).ltrim())) return true;
    at = text.find_if(is_in_word, at);
  }
  return false;
}

}  // namespace

bool mentions(llvm::StringRef text, llvm::StringRef word) {
  return has_word(text,
                  [&](auto /*front*/, llvm::StringRef one, auto /*rest*/) { return one == word; });
}

bool calls_helper(const SourceModel& model, const Clause& clause) {
  return has_word(clause.shown, [&](llvm::StringRef front, auto word, llvm::StringRef rest) {
    if (!rest.starts_with("(") || front.ends_with("mt::") || front.ends_with("std::")) return false;
    return llvm::any_of(model.helper_files, [&](const std::string& path) {
      const auto file = llvm::MemoryBuffer::getFile(path);
      return file && mentions((*file)->getBuffer(), word);
    });
  });
}

}  // namespace metamorph::tool
