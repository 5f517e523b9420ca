#include "syntax.h"

#include <cctype>
#include <map>
#include <stdexcept>
#include <utility>

#include "../common/planted.h"

namespace {

using Kind = Statement::Kind;

// As in C. It is 0 for a token that is no operator.
int precedence(const std::string& token) {
  static const std::map<std::string, int> levels = {{"|", 1},  {"^", 2}, {"&", 3}, {"==", 4},
                                                    {"!=", 4}, {"<", 5}, {">", 5}, {"<=", 5},
                                                    {">=", 5}, {"+", 6}, {"-", 6}, {"*", 7}};
  const auto level = levels.find(token);
  return level == levels.end() ? 0 : level->second;
}

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::size_t after_comment(const std::string& text, std::size_t start) {
  std::size_t end = text.find("*/", start + 2);
  if (planted("greedy_comments")) end = text.rfind("*/");
  if (end == std::string::npos) throw std::invalid_argument("unterminated comment");
  return end + 2;
}

std::vector<std::string> tokens_of(const std::string& text) {
  std::vector<std::string> tokens;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + 1;
    if (std::isspace(static_cast<unsigned char>(text[at])) != 0) continue;
    if (text.compare(at, 2, "/*") == 0) {
      end = after_comment(text, at);
      continue;
    }
    while (is_word(text[at]) && is_word(text[end])) ++end;
    if (text[end] == '=' && precedence(text.substr(at, 2)) > 0) ++end;
    tokens.push_back(text.substr(at, end - at));
  }
  return tokens;
}

class Parser {
 public:
  explicit Parser(const std::string& text) : tokens_(tokens_of(text)) {}

  Function function() {
    Function result;
    expect("unsigned");
    result.name = word();
    expect("(");
    do {
      expect("unsigned");
      result.parameters.push_back(word());
    } while (accept(","));
    expect(")");
    result.body = block();
    if (next_ < tokens_.size()) throw std::invalid_argument("text after the function");
    return result;
  }

 private:
  const std::string& peek() const {
    if (next_ == tokens_.size()) throw std::invalid_argument("unexpected end");
    return tokens_[next_];
  }

  bool accept(const char* token) {
    if (peek() != token) return false;
    ++next_;
    return true;
  }

  void expect(const char* token) {
    if (!accept(token)) throw std::invalid_argument("expected " + (token + (" at " + peek())));
  }

  std::string word() {
    if (!is_word(peek().front())) throw std::invalid_argument("unexpected " + peek());
    return tokens_[next_++];
  }

  Expression expression_before(const char* closer) {
    Expression result = expression(0);
    expect(closer);
    return result;
  }

  // Takes the operators that bind more tightly than `level`.
  Expression expression(int level) {
    Expression left = accept("(") ? expression_before(")") : Expression{word(), {}};
    while (precedence(peek()) > level) {
      const std::string token = tokens_[next_++];
      left = {token, {left, expression(precedence(token))}};
    }
    return left;
  }

  Statement conditional(Kind kind) {
    expect("(");
    Statement result{kind, "", expression_before(")"), block(), {}};
    if (kind == Kind::branch && accept("else")) result.otherwise = block();
    return result;
  }

  Statement statement() {
    if (accept("if")) return conditional(Kind::branch);
    if (accept("while")) return conditional(Kind::loop);
    if (accept("return")) return {Kind::result, "", expression_before(";"), {}, {}};
    const Kind kind = accept("unsigned") ? Kind::declaration : Kind::assignment;
    const std::string variable = word();
    expect("=");
    return {kind, variable, expression_before(";"), {}, {}};
  }

  std::vector<Statement> block() {
    std::vector<Statement> statements;
    expect("{");
    while (!accept("}")) statements.push_back(statement());
    return statements;
  }

  std::vector<std::string> tokens_;
  std::size_t next_ = 0;
};

// In parentheses if it binds less tightly than `level`.
std::string print(const Expression& expression, int level = 0) {
  if (expression.operands.empty()) return expression.token;
  const int own = precedence(expression.token);
  const std::string text = print(expression.operands[0], own) + ' ' + expression.token + ' ' +
                           print(expression.operands[1], own + 1);
  return own < level ? '(' + text + ')' : text;
}

std::string print(const std::vector<Statement>& block);

std::string print(const Statement& statement) {
  const std::string value = print(statement.value);
  switch (statement.kind) {
    case Kind::declaration:
      return "unsigned " + statement.variable + " = " + value + ';';
    case Kind::assignment:
      return statement.variable + " = " + value + ';';
    case Kind::branch:
      return "if (" + value + ") " + print(statement.body) + " else " + print(statement.otherwise);
    case Kind::loop:
      return "while (" + value + ") " + print(statement.body);
    default:
      return "return " + value + ';';
  }
}

std::string print(const std::vector<Statement>& block) {
  std::string text = "{";
  for (const Statement& statement : block) text += ' ' + print(statement);
  return text + " }";
}

}  // namespace

Function parse(const std::string& text) { return Parser(text).function(); }

std::string print(const Function& function) {
  std::string text = "unsigned " + function.name;
  const char* separator = "(";
  for (const std::string& parameter : function.parameters)
    text += std::exchange(separator, ", ") + ("unsigned " + parameter);
  return text + ") " + print(function.body) + '\n';
}
