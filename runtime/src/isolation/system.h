// Owners of the operating system's resources. A call that fails throws std::system_error.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "check/progress.h"

namespace metamorph::detail {

int checked(int result, const std::string& what);

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_;
};

// Starts as zeros, and takes memory only where it is written.
Descriptor memory_file(std::size_t size);

class SharedProgress {
 public:
  SharedProgress() : SharedProgress(memory_file(sizeof(Progress))) {}
  explicit SharedProgress(Descriptor file);
  SharedProgress(const SharedProgress&) = delete;
  SharedProgress& operator=(const SharedProgress&) = delete;
  ~SharedProgress();

  int file() const { return file_.get(); }
  Progress& operator*() const { return *progress_; }
  Progress* operator->() const { return progress_; }

 private:
  Descriptor file_;
  Progress* progress_;
};

// How this program was started, whatever main has changed since. The first call settles it.
struct Invocation {
  std::vector<std::string> arguments;
  std::filesystem::path directory;
};
const Invocation& invocation();

std::string read_file(const std::filesystem::path& path);
// A reader sees all of the old text or all of the new, even if this process is killed.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace metamorph::detail
