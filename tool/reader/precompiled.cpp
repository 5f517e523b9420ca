#include "reader/precompiled.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Serialization/ASTReader.h"
#include "fmt/core.h"
#include "reader/macros.h"

namespace metamorph::tool {
namespace {

// The text without its directives, in which annotations are only defined.
std::string without_directives(llvm::StringRef text) {
  std::string code;
  bool in_directive = false;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    in_directive |= line.ltrim().starts_with("#");
    if (!in_directive) code += line;
    code += '\n';
    in_directive &= line.rtrim().ends_with("\\");
  }
  return code;
}

bool has_annotation(llvm::StringRef text, clang::Preprocessor& preprocessor) {
  const std::string code = without_directives(text);
  const std::vector<Token> tokens = lex(code);
  Names words;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is("mt") && token_at(tokens, i - 1).is_any({"[", "using"}) &&
        token_at(tokens, i + 1).is_any({"::", ":"}))
      return true;
    if (tokens[i].is_word()) add_with_macros(preprocessor, tokens[i].text, {}, words);
  }
  return llvm::any_of(attributes,
                      [&](const Attribute& attribute) { return words.count(attribute.macro); });
}

}  // namespace

void refuse_precompiled_annotations(clang::CompilerInstance& compiler, Diagnostics& diagnostics) {
  if (!compiler.getASTReader()) return;
  std::vector<clang::FileEntryRef> headers;
  for (clang::serialization::ModuleFile& precompiled : compiler.getASTReader()->getModuleManager())
    compiler.getASTReader()->visitInputFiles(
        precompiled, /*IncludeSystem=*/false, /*Complain=*/false,
        [&](const clang::serialization::InputFile& input, bool /*is_system*/) {
          if (input.getFile()) headers.push_back(*input.getFile());
        });
  for (const clang::FileEntryRef header : headers) {
    const auto text = compiler.getFileManager().getBufferForFile(header);
    if (text && has_annotation((*text)->getBuffer(), compiler.getPreprocessor()))
      diagnostics.error({}, fmt::format("the annotations of '{}' cannot be read from a precompiled "
                                        "header; generate the tests in a step without it",
                                        header.getName().str()));
  }
}

}  // namespace metamorph::tool
