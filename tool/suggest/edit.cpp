#include "suggest/edit.h"

#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/StringExtras.h"
#include "reader/tokens.h"

namespace metamorph::tool::suggest {
namespace {

using llvm::StringRef;

constexpr StringRef byte_order_mark = "\xEF\xBB\xBF";
// Leaves room for a member's indentation within 100 columns.
constexpr std::size_t widest_line = 96;

std::size_t text_start(StringRef text) {
  return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

std::size_t line_start(StringRef text, std::size_t offset) {
  return std::max(text.take_front(offset).rfind('\n') + 1, text_start(text));
}

std::size_t next_line(StringRef text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size() - 1) + 1;
}

struct Directive {
  StringRef name;
  std::size_t end = 0;  ///< The start of the next line.
};

std::vector<Directive> directives_in(const std::string& head) {
  const std::vector<Token> tokens = lex(head);
  std::vector<Directive> directives;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!tokens[i].is("#")) continue;
    std::size_t end = next_line(head, tokens[i].text.data() - head.data());
    // A comment may begin on the directive's line and go on.
    const StringRef line = StringRef(head).slice(tokens[i].text.data() - head.data(), end);
    if (line.contains("/*") && !line.contains("*/")) end = next_line(head, head.find("*/", end));
    directives.push_back({tokens[i + 1].text, end});
  }
  return directives;
}

// The end of a comment that a blank line sets apart from what follows.
std::size_t after_opening_comment(const std::string& head) {
  const std::vector<Token> tokens = lex(head);
  const StringRef comments = StringRef(head).take_front(
      tokens.empty() ? head.size() : tokens[0].text.data() - head.data());
  for (std::size_t at = 0; at < comments.size(); at = next_line(comments, at)) {
    const StringRef before = comments.take_front(at),
                    line = comments.slice(at, next_line(comments, at));
    const bool is_in_comment = before.rfind("/*") + 1 > before.rfind("*/") + 1;
    if (line.ends_with("\n") && line.trim().empty() && !is_in_comment) return at + line.size();
  }
  return 0;
}

std::string include_text(StringRef text, unsigned offset, const std::string& newline) {
  const StringRef before = text.take_front(offset).drop_front(text_start(text));
  const bool follows_blank = before.empty() || before.drop_back().rtrim(" \t\r").ends_with("\n");
  const bool precedes_blank = text.slice(offset, next_line(text, offset)).trim().empty();
  return (follows_blank ? "" : newline) + "#include <metamorph/annotations.h>" + newline +
         (precedes_blank ? "" : newline);
}

// Above the function's line, unless something else stands on that line first.
std::pair<unsigned, std::string> placed(StringRef text, const Insertion& insertion,
                                        const std::string& newline) {
  const std::size_t start = line_start(text, insertion.offset);
  const StringRef prefix = text.slice(start, insertion.offset);
  const std::string indent = prefix.take_while(llvm::isSpace).str();
  const std::string lines = indent + llvm::join(insertion.lines, newline + indent) + newline;
  if (prefix.find_first_of(";{}/") == StringRef::npos && !prefix.rtrim().ends_with(":"))
    return {start, lines};
  return {insertion.offset, newline + lines + indent};
}

}  // namespace

unsigned include_offset(StringRef text, unsigned limit) {
  const std::size_t start = text_start(text);
  const std::string head = text.slice(start, limit).str();
  const std::vector<Directive> directives = directives_in(head);
  std::size_t offset = after_opening_comment(head);
  const auto opens = [](const Directive& one) { return one.name.starts_with("if"); };
  const auto closes = [](const Directive& one) { return one.name == "endif"; };
  // Conditions that are still open at the limit, such as an include guard, hold for the functions.
  const bool is_guarded = directives.size() > 1 && directives[0].name == "ifndef" &&
                          directives[1].name == "define" &&
                          llvm::count_if(directives, opens) > llvm::count_if(directives, closes);
  if (is_guarded) offset = directives[1].end;
  int depth = is_guarded ? -1 : 0;
  for (const Directive& directive : directives) {
    depth += int{opens(directive)} - int{closes(directive)};
    const bool is_first_pragma = directive.name == "pragma" && &directive == directives.data();
    if (depth == 0 && (directive.name == "include" || is_first_pragma)) offset = directive.end;
  }
  return start + offset;
}

llvm::Expected<std::string> annotated(StringRef text, llvm::ArrayRef<Insertion> insertions,
                                      std::optional<unsigned> include_at) {
  const std::string newline = text.take_front(text.find('\n')).ends_with("\r") ? "\r\n" : "\n";
  std::map<unsigned, std::string> additions;
  if (include_at) additions[*include_at] = include_text(text, *include_at, newline);
  for (const Insertion& insertion : insertions) {
    if (insertion.lines.empty()) continue;
    const auto [offset, lines] = placed(text, insertion, newline);
    additions[offset] += lines;
  }
  clang::tooling::Replacements replacements;
  for (const auto& [offset, addition] : additions)
    if (auto error = replacements.add({"source", offset, 0, addition})) return error;
  return clang::tooling::applyAllReplacements(text, replacements);
}

Words wrapped(StringRef annotation) {
  const std::string indent(annotation.find('(') + 1, ' ');
  Words lines{""};
  int depth = 0;
  for (std::size_t start = 0, at = 0; at < annotation.size(); ++at) {
    depth += int{StringRef("({").contains(annotation[at])} -
             int{StringRef(")}").contains(annotation[at])};
    const StringRef rest = annotation.substr(at);
    const bool may_break = (rest.starts_with(", ") && depth == 1) || rest.starts_with("; ");
    if (!may_break && rest.size() > 1) continue;
    const StringRef piece = annotation.slice(start, at + 1);
    if (start > 0 && lines.back().size() + piece.size() > widest_line) {
      lines.push_back(indent + piece.ltrim().str());
    } else {
      lines.back() += piece;
    }
    start = at + 1;
  }
  return lines;
}

}  // namespace metamorph::tool::suggest
