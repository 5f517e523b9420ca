// A file, and how it is compiled.
#pragma once

#include <string>

#include "driver/flags.h"
#include "driver/words.h"

namespace metamorph::tool {

struct Compiler {
  Words command;          ///< Such as {"ccache", "g++"}.
  Words flags;            ///< See `compile_flags`.
  std::string directory;  ///< Absolute. Paths in the flags start here.
};

struct Source {
  std::string path;  ///< Absolute.
  Language language = Language::cxx;
  Compiler compiler;
};

/// The compiler of a whole command line, fit to read and compile tests: C++ is at least 17, our
/// headers are found, and a precompiled header is included as text from a copy in `folder`.
llvm::Expected<Compiler> compiler_of(const Words& command, Language language,
                                     const std::string& directory, llvm::StringRef folder);

Language language_of(llvm::StringRef path);
bool is_header(llvm::StringRef path);

/// A piece of a header, such as an .inl file, that need not compile alone.
bool is_fragment(llvm::StringRef path);

/// An object file or a library.
bool is_link_input(llvm::StringRef path);

}  // namespace metamorph::tool
