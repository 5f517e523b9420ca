// Generates and rewrites C programs, one statement to a line. Only the tests include this.
// It needs no shrinker: simpler draws give a shorter program, which is still a valid one.
#pragma once

#include <metamorph/metamorph.h>

#include <string>
#include <vector>

#include "compiler.h"

inline std::string random_expression(int depth) {
  const int form = metamorph::pick(0, depth > 0 ? 3 : 1);
  if (form == 0) return metamorph::one_of({"a", "b"});
  if (form == 1) return std::to_string(metamorph::pick(0, 99)) + 'u';
  std::string text = '(' + random_expression(depth - 1);
  text += metamorph::one_of({" + ", " - ", " * ", " & ", " | ", " ^ "});
  return text + random_expression(depth - 1) + ')';
}

inline std::string random_condition() {
  std::string text = random_expression(1);
  text += metamorph::one_of({" < ", " <= ", " > ", " >= ", " == ", " != "});
  return text + random_expression(1);
}

inline std::string random_block(int depth, const std::string& indent);

inline std::string random_statement(int depth, const std::string& indent) {
  const int form = metamorph::pick(0, depth > 0 ? 3 : 1);
  if (form < 2) return indent + (form == 0 ? "a = " : "b = ") + random_expression(2) + ";\n";
  const std::string inner = indent + "  ";
  if (form == 2) {
    std::string text = indent + "if (" + random_condition() + ") {\n";
    text += random_block(depth - 1, inner);
    const std::string otherwise = random_block(depth - 1, inner);
    return text + (otherwise.empty() ? "" : indent + "} else {\n" + otherwise) + indent + "}\n";
  }
  // Nothing else assigns the counter, so the loop ends.
  const std::string counter = "i" + std::to_string(depth);
  return indent + counter + " = 3u;\n" + indent + "while (" + counter + " != 0u) {\n" +
         random_block(depth - 1, inner) + inner + counter + " = " + counter + " - 1u;\n" + indent +
         "}\n";
}

inline std::string random_block(int depth, const std::string& indent) {
  std::string text;
  for (const std::string& statement :
       metamorph::vector(0, depth + 2, [&] { return random_statement(depth, indent); }))
    text += statement;
  return text;
}

// All arithmetic is unsigned, so no program has undefined behaviour.
inline std::string random_program() {
  const std::string body = random_block(2, "  ");
  std::string text = "unsigned f(unsigned a, unsigned b) {\n";
  for (const std::string counter : {"i1", "i2"})
    if (body.find(counter) != std::string::npos) text += "  unsigned " + counter + " = 0u;\n";
  return text + body + "  return a + b * 31u;\n}\n";
}

inline std::string harmless_lines() {
  switch (metamorph::pick(0, 2)) {
    case 0:
      return "  /* a comment */\n";
    case 1:
      return "  a = a ^ b;\n  a = a ^ b;\n";
    default:
      return "  if (a != a) {\n" + random_block(0, "    ") + "  }\n";
  }
}

// Adds comments, dead code and statements that cancel out.
inline void rewrite_harmlessly(std::string& program) {
  for (const std::string& lines : metamorph::vector(1, 4, harmless_lines)) {
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at + 1 < program.size(); ++at)
      if (program[at] == '\n') places.push_back(at + 1);
    program.insert(metamorph::one_of(places), lines);
  }
}
