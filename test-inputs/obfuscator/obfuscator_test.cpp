#include "obfuscator.h"

#include <gtest/gtest.h>

#include <stdexcept>

#include "compiler.h"

namespace {

constexpr std::uint32_t noon = 1700049600;

std::string results_of(const std::string& body) {
  return compile_and_run(obfuscate("unsigned f(unsigned a, unsigned b) {" + body + "}", noon));
}

TEST(HandWritten, Arithmetic) {
  EXPECT_EQ(results_of("return (a & 15u) * 10u + (b & 15u);"), "0 12 73 5");
}

TEST(HandWritten, Branch) {
  EXPECT_EQ(results_of("/* the lesser */ if (a < b) { return a; } else { return b; }"),
            "0 1 3 123456789");
}

TEST(HandWritten, Loop) {
  EXPECT_EQ(results_of("unsigned bits = 0u;"
                       "while (a != 0u) { a = a & (a - 1u); bits = bits + 1u; }"
                       "return bits;"),
            "0 1 3 13");
}

TEST(HandWritten, HidesNamesAndConstants) {
  const std::string text =
      obfuscate("unsigned f(unsigned secret) { return secret * 1234u; }", noon);
  EXPECT_EQ(text.find("secret"), std::string::npos);
  EXPECT_EQ(text.find("1234"), std::string::npos);
}

TEST(HandWritten, RefusesOtherC) {
  EXPECT_THROW(obfuscate("int main(void) { return 0; }", noon), std::invalid_argument);
}

}  // namespace
