// A subset of C: one function of `unsigned` values, with declarations, assignments, `if`, `while`
// and `return`. Expressions use + - * & | ^, and a condition is one comparison.
#pragma once

#include <string>
#include <vector>

// A name or a literal, or an operator with two operands.
struct Expression {
  std::string token;
  std::vector<Expression> operands;
};

struct Statement {
  enum class Kind { declaration, assignment, branch, loop, result };
  Kind kind;
  std::string variable;
  Expression value;  // For a branch or a loop, its condition.
  std::vector<Statement> body, otherwise;
};

struct Function {
  std::string name;
  std::vector<std::string> parameters;
  std::vector<Statement> body;
};

// Throws std::invalid_argument.
Function parse(const std::string& text);

std::string print(const Function& function);
