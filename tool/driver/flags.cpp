#include "driver/flags.h"

#include <initializer_list>

#include "driver/files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool {
namespace {

using Names = std::initializer_list<llvm::StringRef>;

/// One flag, and its value if that is a word of its own.
struct Flag {
  llvm::StringRef name;
  std::optional<llvm::StringRef> value;

  bool is(Names names) const { return llvm::is_contained(names, name); }
  bool starts_with(Names prefixes) const {
    return llvm::any_of(prefixes, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
  }
  bool is_input() const { return !name.starts_with("-"); }
};

bool takes_next_word(const Flag& flag) {
  // clang-format off
  return flag.is({
      "-B", "-D", "-F", "-I", "-L", "-MF", "-MJ", "-MQ", "-MT", "-T", "-U", "-e", "-l", "-o", "-u",
      "-x", "-z", "-Xassembler", "-Xclang", "-Xlinker", "-Xpreprocessor", "-arch", "-cxx-isystem",
      "-dumpbase", "-dumpdir", "-idirafter", "-imacros", "-imultilib", "-include", "-include-pch",
      "-iprefix", "-iquote", "-isysroot", "-isystem", "-ivfsoverlay", "-iwithprefix",
      "-iwithprefixbefore", "-mllvm", "-resource-dir", "-rpath", "-specs", "-target", "--config",
      "--param", "--serialize-diagnostics", "--sysroot"});
  // clang-format on
}

std::vector<Flag> split(const Words& words) {
  std::vector<Flag> flags;
  for (std::size_t i = 0; i < words.size(); ++i) {
    Flag flag{words[i], std::nullopt};
    if (takes_next_word(flag) && i + 1 < words.size()) flag.value = words[++i];
    flags.push_back(flag);
  }
  return flags;
}

void append(Words& words, const Flag& flag) {
  words.push_back(flag.name.str());
  if (flag.value) words.push_back(flag.value->str());
}

Words select(const Words& words, llvm::function_ref<bool(const Flag&)> wanted) {
  Words selected;
  for (const Flag& flag : split(words)) {
    if (wanted(flag)) append(selected, flag);
  }
  return selected;
}

bool is_for_linker(const Flag& flag) {
  return flag.is_input() || flag.starts_with({"-l", "-L", "-Wl,", "-fuse-ld=", "-static"}) ||
         flag.is({"-Xlinker", "-T", "-e", "-u", "-z", "-no-pie", "-pie", "-rdynamic", "-rpath"});
}

bool chooses_output(const Flag& flag) {
  return flag.is({"-c", "-o", "--", "--serialize-diagnostics"}) ||
         flag.starts_with({"-M", "-x", "-Wp,-M", "-save-temps"});
}

bool is_our_plugin(const Flag& flag) {
  return flag.starts_with({"-fplugin-arg-metamorph-"}) ||
         (flag.starts_with({"-fplugin="}) && flag.name.contains("metamorph_plugin"));
}

bool is_for_preprocessor(const Flag& flag) {
  return flag.starts_with({"-D", "-U", "-I", "-i", "-Wp,"}) && !flag.is({"-include-pch"});
}

bool chooses_platform(const Flag& flag) {
  if (flag.is({"-mllvm"})) return false;
  return flag.starts_with({"-m", "-stdlib=", "--sysroot", "--target=", "--gcc-"}) ||
         flag.is({"-pthread", "-target"});
}

bool is_cxx_standard(const Flag& flag) { return flag.name.contains("++"); }

bool is_standard(const Flag& flag) { return flag.starts_with({"-std=", "--std="}); }

llvm::Expected<std::string> copy_as_plain_header(llvm::StringRef header, llvm::StringRef folder) {
  auto text = read_file(header);
  if (!text) return text.takeError();
  // Its pragma would make system headers of the user's own.
  std::string plain;
  for (const llvm::StringRef line : llvm::split(*text, '\n')) {
    if (!line.ends_with("system_header")) plain += (line + "\n").str();
  }
  std::string copy = (folder + "/precompiled" + llvm::sys::path::extension(header)).str();
  if (auto error = update_file(copy, plain)) return error;
  return copy;
}

}  // namespace

std::optional<std::string> flag_value(const Words& flags, llvm::StringRef name) {
  const Words found =
      select(flags, [&](const Flag& flag) { return flag.is({name}) && flag.value; });
  return found.empty() ? std::nullopt : std::optional(found.back());
}

Words inputs_among(const Words& flags) {
  return select(flags, [](const Flag& flag) { return flag.is_input(); });
}

Words compile_flags(const Words& flags) {
  return select(flags, [](const Flag& flag) {
    return !is_for_linker(flag) && !chooses_output(flag) && !is_our_plugin(flag);
  });
}

Words link_flags(const Words& flags) {
  return select(flags, [](const Flag& flag) {
    return !is_for_preprocessor(flag) && !is_standard(flag) && !chooses_output(flag) &&
           !is_our_plugin(flag);
  });
}

Words implied_link_flags(const Words& flags) {
  return select(flags, [](const Flag& flag) {
    return chooses_platform(flag) ||
           flag.starts_with({"-fsanitize", "-fno-sanitize", "--coverage", "-fprofile-arcs",
                             "-fprofile-generate", "-fprofile-instr-generate", "-fopenmp",
                             "-flto"});
  });
}

Words platform_flags(const Words& flags) { return select(flags, chooses_platform); }

Words preprocessor_flags(const Words& flags) {
  return select(
      flags, [](const Flag& flag) { return is_for_preprocessor(flag) && !flag.is({"-include"}); });
}

Words parse_flags(const Words& flags) {
  const Words relevant = select(flags, [](const Flag& flag) {
    if (flag.starts_with({"-fplugin", "-fprofile", "-flto", "-fmodule", "-fdiagnostics", "-ftime-",
                          "-fmax-errors", "-ferror-limit", "-mtune", "-mfpmath"})) {
      return false;
    }
    return is_for_preprocessor(flag) || chooses_platform(flag) || is_standard(flag) ||
           flag.starts_with({"-f", "-O", "-nostd", "-ansi", "-cxx-isystem"});
  });
  // Given to Clang's driver, -include would pick up a precompiled header that lies beside the file.
  Words words;
  for (const Flag& flag : split(relevant)) {
    if (flag.is({"-include"}) && flag.value) {
      words += {"-Xclang", "-include", "-Xclang", flag.value->str()};
    } else {
      append(words, flag);
    }
  }
  return words;
}

Words for_language(const Words& flags, Language language) {
  return select(flags, [&](const Flag& flag) {
    return !is_standard(flag) || is_cxx_standard(flag) == (language == Language::cxx);
  });
}

Words with_cxx17(const Words& flags) {
  const Words standards = select(flags, is_standard);
  if (standards.empty()) return flags + Words{"-std=gnu++17"};
  const auto [dialect, year] = llvm::StringRef(standards.back()).split("++");
  if (!llvm::is_contained(Names{"98", "03", "0x", "11", "1y", "14"}, year)) return flags;
  return flags + Words{dialect.str() + "++17"};
}

bool is_cmake_pch(llvm::StringRef path) {
  return llvm::sys::path::filename(path).starts_with("cmake_pch.");
}

llvm::Expected<Words> without_precompiled_header(const Words& flags, llvm::StringRef folder) {
  const std::vector<Flag> all = split(flags);
  Words words;
  for (std::size_t i = 0; i < all.size(); ++i) {
    // GCC has `-include X`; Clang has `-Xclang -include -Xclang X`, and the same for -include-pch.
    Flag flag = all[i];
    const bool is_pair = flag.is({"-Xclang"}) && i + 1 < all.size() && all[i + 1].is({"-Xclang"});
    if (is_pair) flag = {*flag.value, all[i + 1].value};
    if (!flag.is({"-include", "-include-pch"}) || !is_cmake_pch(flag.value.value_or(""))) {
      append(words, all[i]);
      continue;
    }
    if (is_pair) ++i;
    if (flag.is({"-include-pch"})) continue;
    auto copy = copy_as_plain_header(*flag.value, folder);
    if (!copy) return copy.takeError();
    words += {"-include", *copy};
  }
  return words;
}

}  // namespace metamorph::tool
