#include "reader/outline.h"

#include "llvm/ADT/STLExtras.h"

namespace metamorph::tool {
namespace {

bool is_builtin_type(const Token& token) {
  return token.is_any({"auto", "bool", "char", "char8_t", "char16_t", "char32_t", "wchar_t",
                       "short", "int", "long", "signed", "unsigned", "float", "double",
                       "__int128"});
}

bool is_specifier(const Token& token) {
  return token.is_any({"const", "volatile", "constexpr", "static", "thread_local", "typename"});
}

bool is_statement_keyword(const Token& token) {
  return token.is_any({"if",     "else",    "for",       "while",  "do",     "switch", "case",
                       "try",    "catch",   "return",    "throw",  "delete", "new",    "goto",
                       "using",  "typedef", "namespace", "struct", "class",  "enum",   "union",
                       "sizeof", "and",     "or",        "not",    "xor"});
}

// A statement that ends in a block needs no semicolon before the next one.
Tokens without_leading_blocks(Tokens statement) {
  while (token_at(statement, 0)
             .is_any({"if", "else", "for", "while", "switch", "try", "catch", "{"})) {
    std::size_t i = statement[0].is("{") ? 0 : 1;
    if (statement[0].is("else") && token_at(statement, 1).is("if")) ++i;
    if (token_at(statement, i).is("constexpr")) ++i;
    if (token_at(statement, i).is("(")) i = closing_bracket(statement, i) + 1;
    if (!token_at(statement, i).is("{")) return {};
    statement = statement.drop_front(closing_bracket(statement, i) + 1);
  }
  return statement;
}

// The index after the type that starts the statement, or 0 if none does.
std::size_t skip_type(Tokens statement, const Names& values) {
  const auto at = [&](std::size_t index) -> const Token& { return token_at(statement, index); };
  std::size_t i = 0;
  while (is_specifier(at(i))) ++i;
  if (is_builtin_type(at(i))) {
    while (is_builtin_type(at(i)) || is_specifier(at(i))) ++i;
    return i;
  }
  if (at(i).is("decltype")) return closing_bracket(statement, i + 1) + 1;
  if (is_statement_keyword(at(i)) || (values.count(at(i).text.str()) && !at(i + 1).is("::")))
    return 0;
  if (at(i).is("::")) ++i;
  while (at(i).is_word()) {
    ++i;
    if (at(i).is("<")) i = closing_angle(statement, i) + 1;
    if (!at(i).is("::")) return i;
    ++i;
  }
  return 0;
}

void add_declarators(Tokens declarators, std::vector<const Token*>& variables) {
  for (Tokens declarator : split_types(declarators)) {
    declarator = declarator.drop_while(
        [](const Token& token) { return token.is_any({"&", "&&", "*", "const"}); });
    if (token_at(declarator, 0).is("[")) {
      for (const Token& token : declarator.take_front(closing_bracket(declarator, 0)))
        if (token.is_word()) variables.push_back(&token);
      return;
    }
    const Token& next = token_at(declarator, 1);
    const bool declares_function = next.is("(") && token_at(declarator, 2).is(")");
    if (!token_at(declarator, 0).is_word() || declares_function ||
        !next.is_any({"", "=", "{", "(", "["}))
      return;
    variables.push_back(&declarator.front());
  }
}

bool assigns(const Token& token) {
  return token.is_any(
      {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"});
}

// One mention of a parameter, with its members, elements and calls: `order.lines[0].name()`.
struct Use {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<llvm::StringRef> methods;
};

Use use_at(Tokens tokens, std::size_t index) {
  Use use{index, index + 1, {}};
  while (true) {
    const Token& next = token_at(tokens, use.end);
    if (next.is_any({"[", "("})) {
      use.end = closing_bracket(tokens, use.end) + 1;
    } else if (next.is_any({".", "->"})) {
      if (token_at(tokens, use.end + 2).is("(")) use.methods.push_back(tokens[use.end + 1].text);
      use.end += 2;
    } else {
      return use;
    }
  }
}

// Whether the value of the expression in [begin, end) is thrown away.
bool is_whole_statement(Tokens tokens, std::size_t begin, std::size_t end) {
  return token_at(tokens, begin - 1).is_any({"", ";", "{", "}", ")", "else", "do"}) &&
         token_at(tokens, end).is_any({"", ";"});
}

// The `(` whose list holds the token at `index`, and how many commas lie between them.
std::optional<std::pair<std::size_t, std::size_t>> enclosing_list(Tokens tokens,
                                                                  std::size_t index) {
  std::size_t commas = 0;
  int depth = 0;
  while (index-- > 0) {
    depth += int{tokens[index].closes()} - int{tokens[index].opens()};
    if (depth == 0 && tokens[index].is(",")) ++commas;
    if (depth < 0) break;
  }
  if (!token_at(tokens, index).is("(")) return std::nullopt;
  return std::pair(index, commas);
}

// `auto& alias = parameter` and `for (auto& element : parameter)`.
bool binds_modifiable_reference(Tokens tokens, const Use& use) {
  if (!token_at(tokens, use.begin - 1).is_any({"=", ":"})) return false;
  bool is_reference = false;
  for (std::size_t i = use.begin - 1; i-- > 0 && !tokens[i].is_any({";", "(", "{", "}"});) {
    if (tokens[i].is("const")) return false;
    is_reference |= tokens[i].is_any({"&", "&&"});
  }
  return is_reference;
}

bool call_modifies(Tokens tokens, const Use& use, const Effects& effects) {
  const auto list = enclosing_list(tokens, use.begin);
  if (!list || !token_at(tokens, use.end).is_any({",", ")", "+", "-"})) return false;
  const auto [open, position] = *list;
  const Token& callee = token_at(tokens, open - 1);
  if (!callee.is_word() || is_statement_keyword(callee)) return false;
  std::size_t start = open - 1;
  while (token_at(tokens, start - 1).is("::") && token_at(tokens, start - 2).is_word()) start -= 2;

  if (callee.is_any({"swap", "iter_swap", "exchange"})) return true;
  if (tokens[start].is_any({"mt", "metamorph"}))
    return position == 0 &&
           callee.is_any({"permute", "reverse", "add", "scale", "negate", "perturb", "insert",
                          "remove", "duplicate", "change_case", "redraw"});
  if (!tokens[start].is("std"))
    if (const auto known = effects.function_modifies(callee.text, position)) return *known;
  const bool only_reads = callee.text.starts_with("EXPECT_") || callee.text.contains("print") ||
                          callee.text.starts_with_insensitive("assert") || callee.is("puts");
  return !only_reads && is_whole_statement(tokens, start, closing_bracket(tokens, open) + 1);
}

bool use_modifies(Tokens tokens, const Use& use, const Effects& effects) {
  if (assigns(token_at(tokens, use.end)) || token_at(tokens, use.begin - 1).is_any({"++", "--"}))
    return true;
  if (llvm::any_of(use.methods, [&](llvm::StringRef name) {
        return effects.method_modifies(name).value_or(false);
      }))
    return true;
  // A call whose result is dropped is made for its effect.
  if (!use.methods.empty() && is_whole_statement(tokens, use.begin, use.end))
    return !effects.method_modifies(use.methods.back()).has_value();
  return binds_modifiable_reference(tokens, use) || call_modifies(tokens, use, effects);
}

bool opens_template_arguments(Tokens tokens, std::size_t index, const Names& values) {
  const Token& name = token_at(tokens, index - 1);
  if (!name.is_word()) return false;
  if (is_plain_name(tokens, index - 1) && values.count(name.text.str())) return false;
  const std::size_t end = closing_angle(tokens, index);
  return end < tokens.size() && token_at(tokens, end + 1).is_any({"(", "{", "::"});
}

}  // namespace

std::vector<const Token*> declared_variables(Tokens statements, const Names& values) {
  std::vector<const Token*> variables;
  for (Tokens statement : split(statements, ";")) {
    statement = without_leading_blocks(statement);
    const std::size_t type_end = skip_type(statement, values);
    // `table[i] = 0` is no structured binding.
    const bool is_subscript = token_at(statement, type_end).is("[") &&
                              !token_at(statement, type_end - 1).is_any({"auto", "const"});
    if (type_end > 0 && type_end < statement.size() && !is_subscript)
      add_declarators(statement.drop_front(type_end), variables);
  }
  return variables;
}

bool is_declared_at(Tokens tokens, std::size_t index) {
  std::size_t i = index - 1;
  if (!token_at(tokens, i).is_any({"&", "&&", "*", ">"}))
    return token_at(tokens, i).is_word() && !is_statement_keyword(tokens[i]);
  return is_builtin_type(token_at(tokens, i - 1)) || token_at(tokens, index + 1).is_any({"=", "{"});
}

bool modifies_any(Tokens statements, const Names& parameters, const Effects& effects) {
  for (std::size_t i = 0; i < statements.size(); ++i)
    if (is_plain_name(statements, i) && parameters.count(statements[i].text.str()) &&
        use_modifies(statements, use_at(statements, i), effects))
      return true;
  return false;
}

std::optional<Sides> sides_of(Tokens condition, const Names& values) {
  std::optional<Sides> sides;
  for (std::size_t i = 0; i < condition.size(); ++i) {
    const Token& token = condition[i];
    if (token.opens()) {
      i = closing_bracket(condition, i);
    } else if (token.is("<") && opens_template_arguments(condition, i, values)) {
      i = closing_angle(condition, i);
    } else if (token.is_any({"==", "!=", "<", "<=", ">", ">="})) {
      if (sides || i == 0 || i + 1 == condition.size()) return std::nullopt;
      sides = {condition.take_front(i), token.text, condition.drop_front(i + 1)};
    } else if (assigns(token) || token.is_any({"&&", "||", "and", "or", "?", ",", "&", "|", "^",
                                               "xor", "bitand", "bitor", "not_eq", "#"})) {
      return std::nullopt;
    }
  }
  return sides;
}

std::optional<Tokens> tolerance_of(const Sides& sides) {
  const bool is_reversed = sides.symbol.starts_with(">");
  if (!is_reversed && !sides.symbol.starts_with("<")) return std::nullopt;
  Tokens distance = is_reversed ? sides.right : sides.left;
  if (distance[0].is("std")) distance = distance.drop_front();
  if (token_at(distance, 0).is("::")) distance = distance.drop_front();
  if (distance.size() != 6 || !distance[0].is_any({"abs", "fabs", "fabsf", "labs", "llabs"}) ||
      !distance[3].is("-"))
    return std::nullopt;
  const auto is_after = [](const Token& token) { return token.is_any({"after", "mt_after"}); };
  const auto is_before = [](const Token& token) { return token.is_any({"before", "mt_before"}); };
  if (!(is_after(distance[2]) && is_before(distance[4])) &&
      !(is_before(distance[2]) && is_after(distance[4])))
    return std::nullopt;
  return is_reversed ? sides.left : sides.right;
}

}  // namespace metamorph::tool
