#include "driver/source.h"

#include "driver/installation.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

bool has_extension(llvm::StringRef path, std::initializer_list<llvm::StringRef> extensions) {
  return llvm::is_contained(extensions, llvm::sys::path::extension(path));
}

}  // namespace

llvm::Expected<Compiler> compiler_of(const Words& command, Language language,
                                     const std::string& directory, llvm::StringRef folder) {
  const auto first_flag =
      llvm::find_if(command, [](llvm::StringRef word) { return word.starts_with("-"); });
  auto flags = without_precompiled_header(
      for_language(compile_flags({first_flag, command.end()}), language), folder);
  if (!flags) return flags.takeError();
  if (language == Language::cxx) *flags = with_cxx17(*flags);
  // Not -isystem: with the prefix /usr that would break the standard library's #include_next.
  flags->push_back("-I" + installed("include"));
  return Compiler{{command.begin(), first_flag}, std::move(*flags), directory};
}

Language language_of(llvm::StringRef path) {
  return has_extension(path, {".c"}) ? Language::c : Language::cxx;
}

bool is_header(llvm::StringRef path) {
  return has_extension(path, {".h", ".hh", ".hpp", ".hxx", ".h++", ".H"}) || is_fragment(path);
}

bool is_fragment(llvm::StringRef path) {
  return has_extension(path, {".inc", ".inl", ".ipp", ".tcc", ".tpp"});
}

bool is_link_input(llvm::StringRef path) {
  return has_extension(path, {".a", ".o", ".so"}) ||
         llvm::sys::path::filename(path).contains(".so.");
}

}  // namespace metamorph::tool
