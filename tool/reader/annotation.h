// An annotation as the user wrote it, in either spelling.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "clang/Basic/SourceLocation.h"
#include "reader/tokens.h"

namespace clang {
class Decl;
}

namespace metamorph::tool {

enum class AttributeKind : std::uint8_t {
  relation,
  input,
  precondition,
  example,
  buffer,
  output,
  rejects,
  types,
  include,
};

struct Attribute {
  AttributeKind kind;
  const char* name;
  const char* scoped_name;
  const char* macro;
  const char* arguments;  ///< For messages.
};

inline constexpr std::array<Attribute, 9> attributes{{
    {AttributeKind::relation, "relation", "mt::relation", "MT_RELATION",
     "name, when(statements), then(condition)"},
    {AttributeKind::input, "input", "mt::input", "MT_INPUT", "parameter, expression"},
    {AttributeKind::precondition, "precondition", "mt::precondition", "MT_PRECONDITION",
     "condition"},
    {AttributeKind::example, "example", "mt::example", "MT_EXAMPLE",
     "call(arguments), returns(value)"},
    {AttributeKind::buffer, "buffer", "mt::buffer", "MT_BUFFER", "pointer, length"},
    {AttributeKind::output, "output", "mt::output", "MT_OUTPUT", "expression"},
    {AttributeKind::rejects, "rejects", "mt::rejects", "MT_REJECTS", "Exception..."},
    {AttributeKind::types, "types", "mt::types", "MT_TYPES", "T..."},
    {AttributeKind::include, "include", "mt::include", "MT_INCLUDE", "\"header\""},
}};

/// It is never moved, because its tokens point into its text.
struct Annotation {
  const Attribute* attribute = nullptr;
  bool is_macro = false;
  clang::SourceLocation name;  ///< Of its name, which may lie within a macro.
  clang::SourceLocation at;    ///< Where the user sees it.

  std::string text;  ///< What stands in the parentheses.
  std::vector<Token> tokens;
  clang::SourceLocation text_begin;  ///< Invalid if macros made the text.

  clang::SourceLocation limit;  ///< For a macro: its declaration's name must come before this.
  std::vector<clang::Decl*> declarations;

  const char* spelling() const { return is_macro ? attribute->macro : attribute->scoped_name; }

  clang::SourceLocation location_of(const Token& token) const {
    if (text_begin.isInvalid()) return at;
    return text_begin.getLocWithOffset(static_cast<int>(token.text.data() - text.data()));
  }
};

/// Some of an annotation's tokens.
struct Span {
  const Annotation* annotation = nullptr;
  Tokens tokens;
  std::size_t declaration = 0;  ///< Which of the function's annotated declarations it stands on.

  Span with(Tokens part) const { return {annotation, part, declaration}; }
  clang::SourceLocation location() const {
    return tokens.empty() ? annotation->at : annotation->location_of(tokens.front());
  }
};

}  // namespace metamorph::tool
