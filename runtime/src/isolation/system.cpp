#include "isolation/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <sstream>
#include <system_error>

namespace metamorph::detail {

namespace fs = std::filesystem;

int checked(int result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor memory_file(std::size_t size) {
  Descriptor file(checked(memfd_create("metamorph", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                          "cannot create shared memory"));
  checked(ftruncate(file.get(), static_cast<off_t>(size)), "cannot size shared memory");
  checked(fcntl(file.get(), F_ADD_SEALS, F_SEAL_GROW), "cannot limit shared memory");
  return file;
}

SharedProgress::SharedProgress(Descriptor file) : file_(std::move(file)) {
  void* const memory = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_NORESERVE, file_.get(), 0);
  checked(memory == MAP_FAILED ? -1 : 0, "cannot map shared memory");
  progress_ = static_cast<Progress*>(memory);
}

SharedProgress::~SharedProgress() { munmap(progress_, sizeof(Progress)); }

const Invocation& invocation() {
  static const Invocation first = [] {
    Invocation started{{}, fs::current_path()};
    std::istringstream words(read_file("/proc/self/cmdline"));
    for (std::string word; std::getline(words, word, '\0');) started.arguments.push_back(word);
    return started;
  }();
  return first;
}

std::string read_file(const fs::path& path) {
  const std::string failure = "cannot read " + path.string();
  const Descriptor file(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC), failure));
  std::string text;
  std::array<char, 1 << 14> block;
  while (const int size = checked(
             static_cast<int>(TEMP_FAILURE_RETRY(read(file.get(), block.data(), block.size()))),
             failure)) {
    text.append(block.data(), static_cast<std::size_t>(size));
  }
  return text;
}

void replace_file(const fs::path& path, std::string_view text) {
  const std::string failure = "cannot write " + path.string();
  // A device or a pipe must be written, not replaced.
  const bool is_special = fs::exists(path) && !fs::is_regular_file(path);
  const fs::path target = is_special ? path : fs::weakly_canonical(path);
  const fs::path draft =
      is_special ? path : fs::path(target.string() + "." + std::to_string(getpid()) + ".tmp");
  if (!is_special) fs::create_directories(target.parent_path());
  const Descriptor file(
      checked(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), failure));
  while (!text.empty()) {
    const std::size_t most = std::min<std::size_t>(text.size(), 1 << 30);
    text.remove_prefix(static_cast<std::size_t>(checked(
        static_cast<int>(TEMP_FAILURE_RETRY(::write(file.get(), text.data(), most))), failure)));
  }
  if (!is_special) fs::rename(draft, target);
}

}  // namespace metamorph::detail
