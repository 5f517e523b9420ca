#include "report/html.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/NativeFormatting.h"
#include "llvm/Support/raw_ostream.h"

namespace metamorph::tool::report {

std::string escaped(std::string_view text) {
  constexpr int control_pictures = 0x2400;
  std::string markup;
  llvm::raw_string_ostream out(markup);
  for (const char& c : text) {
    // A browser would drop a control character, so its symbol stands in.
    if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t')
      out << "&#" << control_pictures + c << ';';
    else
      llvm::printHTMLEscaped({&c, 1}, out);
  }
  return markup;
}

std::string grouped(std::uint64_t count) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::write_integer(out, count, 0, llvm::IntegerStyle::Number);
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace metamorph::tool::report
