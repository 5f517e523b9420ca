// Sorts the flags of GCC and Clang by what they are for.
#pragma once

#include <optional>
#include <string>

#include "driver/words.h"
#include "llvm/Support/Error.h"

namespace metamorph::tool {

enum class Language { c, cxx };

/// The value of the last `name VALUE` among the flags.
std::optional<std::string> flag_value(const Words& flags, llvm::StringRef name);

/// The words that are neither a flag nor a flag's value.
Words inputs_among(const Words& flags);

/// What says how to compile: no input, output, depfile, linker flag or plugin of ours.
Words compile_flags(const Words& flags);

/// What a link needs of flags that a user gave for compiler and linker alike.
Words link_flags(const Words& flags);

/// What a link must repeat of a compile's flags: sanitizers, coverage, the target and so on.
Words implied_link_flags(const Words& flags);

/// The machine, the system and the standard library to build for.
Words platform_flags(const Words& flags);

/// Definitions and include folders.
Words preprocessor_flags(const Words& flags);

/// What decides how a source reads, without what only another compiler or a back end understands.
Words parse_flags(const Words& flags);

/// Drops the other language's standard.
Words for_language(const Words& flags, Language language);

/// Raises the C++ standard to 17 if it is lower or left to the compiler.
Words with_cxx17(const Words& flags);

/// Whether the file is CMake's precompiled header, or what it is made from.
bool is_cmake_pch(llvm::StringRef path);

/// Includes CMake's precompiled header as text, through a copy written to `folder`: it was compiled
/// for other flags or another compiler, and no tool sees the annotations in it.
llvm::Expected<Words> without_precompiled_header(const Words& flags, llvm::StringRef folder);

}  // namespace metamorph::tool
