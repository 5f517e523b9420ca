#include "isolation/coverage.h"

#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

// Null unless the program was built for coverage.
// NOLINTBEGIN: the compilers' names
extern "C" {
[[gnu::weak]] void __gcov_exit();
[[gnu::weak]] void __gcov_dump();
[[gnu::weak]] int __llvm_profile_write_file();
[[gnu::weak]] const char* __llvm_profile_get_filename();
[[gnu::weak]] int __llvm_profile_set_file_object(FILE* file, int merge);
}
// NOLINTEND

namespace metamorph::detail {
namespace {

constexpr const char* profile_variable = "METAMORPH_WORKER_PROFILE";

void merge_profile_into(const char* path) {
  // It stays open until the profile is written, at exit.
  if (FILE* const file = fdopen(open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666), "r+b"))
    __llvm_profile_set_file_object(file, 1);
}

}  // namespace

bool has_coverage() {
  return __gcov_exit != nullptr || __gcov_dump != nullptr || __llvm_profile_write_file != nullptr;
}

// gcov's files are always merged. An LLVM profile is overwritten, unless its name has a pattern.
std::vector<std::string> share_coverage() {
  static const std::vector<std::string> entries = []() -> std::vector<std::string> {
    const char* const pattern = std::getenv("LLVM_PROFILE_FILE");
    if (__llvm_profile_set_file_object == nullptr ||
        (pattern != nullptr && std::strchr(pattern, '%') != nullptr))
      return {};
    static const char* const name = __llvm_profile_get_filename();
    if (*name == '\0') return {};
    merge_profile_into(name);
    return {"LLVM_PROFILE_FILE=/dev/null",
            std::string(profile_variable) + "=" + std::filesystem::absolute(name).string()};
  }();
  return entries;
}

void join_coverage() {
  const char* const path = std::getenv(profile_variable);
  if (path != nullptr && __llvm_profile_set_file_object != nullptr) merge_profile_into(path);
}

void flush_coverage() {
  if (__gcov_dump != nullptr) {
    __gcov_dump();
  } else if (__gcov_exit != nullptr) {
    __gcov_exit();
  }
  if (__llvm_profile_write_file != nullptr) __llvm_profile_write_file();
}

}  // namespace metamorph::detail
