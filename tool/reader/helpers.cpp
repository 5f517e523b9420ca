#include "reader/helpers.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "fmt/core.h"
#include "reader/outline.h"
#include "reader/places.h"

namespace metamorph::tool {
namespace {

bool can_modify_through(Tokens parameter) {
  return llvm::any_of(parameter,
                      [](const Token& token) { return token.is_any({"&", "&&", "*"}); }) &&
         llvm::none_of(parameter, [](const Token& token) { return token.is("const"); });
}

}  // namespace

void Helpers::include(const Span& name) {
  const clang::SourceManager& sources = preprocessor_.getSourceManager();
  const clang::SourceLocation at = name.annotation->at;
  const llvm::StringRef spelling = text_of(name.tokens);
  const clang::OptionalFileEntryRef file =
      find(spelling, sources.getFileEntryRefForID(sources.getFileID(at)), at);
  if (!file) {
    const std::string error = fmt::format(
        "cannot find the header {} beside this file or on the include path", spelling.str());
    if (sources.isInMainFile(at)) return diagnostics_.error(name.location(), error);
    missing_.emplace(sources.getFileID(at), Clause{error, error, place_of(sources, at)});
    return;
  }
  // The source's own headers are there already, and may have no guard.
  if (preprocessor_.getLangOpts().CPlusPlus && preprocessor_.alreadyIncluded(*file)) return;
  if (named_.insert(&file->getFileEntry()).second)
    headers_.push_back({absolute_path(sources, file->getName()), place_of(sources, at)});
  read(*file, at);
}

std::optional<Clause> Helpers::missing_for(clang::SourceLocation annotation) const {
  const auto found = missing_.find(preprocessor_.getSourceManager().getFileID(annotation));
  return found == missing_.end() ? std::nullopt : std::optional(found->second);
}

clang::OptionalFileEntryRef Helpers::find(llvm::StringRef spelling,
                                          clang::OptionalFileEntryRef from,
                                          clang::SourceLocation at) const {
  std::vector<std::pair<clang::OptionalFileEntryRef, clang::DirectoryEntryRef>> includers;
  if (from) includers.emplace_back(from, from->getDir());
  return preprocessor_.getHeaderSearchInfo().LookupFile(
      spelling.drop_front().drop_back(), at, spelling.starts_with("<"), nullptr, nullptr, includers,
      nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
}

void Helpers::read(clang::FileEntryRef file, clang::SourceLocation at) {
  if (!included_.insert(&file.getFileEntry()).second || preprocessor_.alreadyIncluded(file)) return;
  auto text = preprocessor_.getFileManager().getBufferForFile(file);
  if (!text)
    return diagnostics_.error(
        at, fmt::format("cannot read '{}': {}", file.getName().str(), text.getError().message()));
  files_.push_back(absolute_path(preprocessor_.getSourceManager(), file.getName()));
  const Tokens tokens =
      tokens_.emplace_back(lex(texts_.emplace_back(std::move(*text))->getBuffer()));
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is("#") && token_at(tokens, i + 1).is("include"))
      read_include(tokens.drop_front(i + 2), file, at);
    else if (tokens[i].is_word())
      read_word(tokens, i);
  }
}

void Helpers::read_include(Tokens after_directive, clang::FileEntryRef from,
                           clang::SourceLocation at) {
  const bool is_angled = token_at(after_directive, 0).is("<");
  const llvm::StringRef spelling =
      text_of(after_directive.take_front(is_angled ? closing_angle(after_directive, 0) + 1 : 1));
  if (spelling.size() < 3 || spelling.drop_front().starts_with("metamorph/")) return;
  const clang::OptionalFileEntryRef file = find(spelling, from, at);
  if (file && preprocessor_.getHeaderSearchInfo().getFileDirFlavor(*file) == clang::SrcMgr::C_User)
    read(*file, at);
}

void Helpers::read_word(Tokens tokens, std::size_t index) {
  const Token& word = tokens[index];
  const Token& next = token_at(tokens, index + 1);
  words_.insert(word.text.str());
  define_equality_ |= word.is("operator") && next.is_any({"==", "<=>"});
  if (word.is("Generator") && next.is("<")) {
    const std::size_t end = closing_angle(tokens, index + 1);
    if (!token_at(tokens, end + 1).is_any({"{", ":"})) return;
    // Its own `>` stays, as it may be half of a `>>`.
    generated_types_.push_back(tokens.slice(index + 2, end - index - 1));
  }
  if (!next.is("(") || token_at(tokens, index - 1).is_any({".", "->", "::"})) return;
  const std::size_t end = closing_bracket(tokens, index + 1);
  const bool has_body = token_at(tokens, end + 1).is_any({"{", "noexcept", "->"});
  if (end == tokens.size() || !(has_body || is_declared_at(tokens, index))) return;
  std::set<std::size_t>& modified = modified_arguments_[word.text.str()];
  for (const auto& [position, parameter] :
       llvm::enumerate(split_types(tokens.slice(index + 2, end - index - 2))))
    if (can_modify_through(parameter)) modified.insert(position);
}

std::optional<bool> Helpers::function_modifies(llvm::StringRef name, std::size_t argument) const {
  const auto found = modified_arguments_.find(name.str());
  if (found == modified_arguments_.end()) return std::nullopt;
  return found->second.count(argument) > 0;
}

}  // namespace metamorph::tool
