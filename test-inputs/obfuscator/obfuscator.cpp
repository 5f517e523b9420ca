#include "obfuscator.h"

#include <cctype>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>

#include "../common/planted.h"
#include "syntax.h"

namespace {

using Kind = Statement::Kind;

Expression binary(Expression left, const std::string& token, Expression right) {
  return {token, {std::move(left), std::move(right)}};
}

Expression literal(std::uint32_t value) {
  std::ostringstream text;
  text << "0x" << std::hex << value << 'u';
  return {text.str(), {}};
}

Expression complement(Expression value) { return binary(std::move(value), "^", literal(~0U)); }

std::uint32_t value_of(const std::string& token) {
  if (planted("reads_only_decimal")) return static_cast<std::uint32_t>(std::stoul(token));
  return static_cast<std::uint32_t>(std::stoul(token, nullptr, 0));
}

// Swaps an operator for its dual: a + b == ~(~a - b), a & b == ~(~a | ~b), and so on.
Expression substituted(const Expression& a, const std::string& token, const Expression& b) {
  if (token == "+") return complement(binary(complement(a), "-", b));
  if (token == "-") return complement(binary(complement(a), "+", b));
  if (token == "&") return complement(binary(complement(a), "|", complement(b)));
  if (token == "|") return complement(binary(complement(a), "&", complement(b)));
  return binary(a, token, b);
}

std::string negated(const std::string& comparison) {
  static const std::map<std::string, std::string> opposites = {
      {"==", "!="}, {"!=", "=="}, {"<", ">="}, {">=", "<"}, {">", "<="}, {"<=", ">"}};
  if (planted("negates_less_as_greater") && comparison == "<") return ">";
  const auto opposite = opposites.find(comparison);
  if (opposite == opposites.end()) throw std::invalid_argument("a condition must be a comparison");
  return opposite->second;
}

class Obfuscator {
 public:
  explicit Obfuscator(std::uint32_t time) : engine_(time), key_(engine_()) {}

  void rewrite(Function& function) {
    for (std::string& parameter : function.parameters) parameter = renamed(parameter);
    rewrite(function.body);
  }

 private:
  std::string fresh_name() {
    std::string name = "_";
    do {
      name += static_cast<char>('a' + engine_() % 26);
      if (planted("names_may_collide")) break;
    } while (!taken_.insert(name).second);
    return name;
  }

  std::string renamed(const std::string& name) {
    if (names_.count(name) == 0) names_[name] = fresh_name();
    return names_[name];
  }

  Expression disguised(const Expression& expression) {
    const auto& [token, operands] = expression;
    if (!operands.empty()) {
      const Expression left = disguised(operands[0]);
      return substituted(left, token, disguised(operands[1]));
    }
    if (std::isdigit(static_cast<unsigned char>(token.front())) == 0) return {renamed(token), {}};
    return binary(literal(value_of(token) ^ key_), "^", literal(key_));
  }

  void rewrite(std::vector<Statement>& block) {
    for (Statement& statement : block) {
      if (!statement.variable.empty()) statement.variable = renamed(statement.variable);
      statement.value = disguised(statement.value);
      rewrite(statement.body);
      rewrite(statement.otherwise);
      if (statement.kind != Kind::branch) continue;
      statement.value.token = negated(statement.value.token);
      std::swap(statement.body, statement.otherwise);
    }
  }

  std::mt19937 engine_;
  std::uint32_t key_;
  std::map<std::string, std::string> names_;
  std::set<std::string> taken_;
};

}  // namespace

std::string obfuscate(const std::string& program, std::uint32_t time) {
  Function function = parse(program);
  Obfuscator(time).rewrite(function);
  return print(function);
}
