#include "driver/parallel.h"

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "llvm/Support/ThreadPool.h"

namespace metamorph::tool {
namespace {

std::mutex terminal;

void print_over_progress(const llvm::Twine& text) {
  const std::lock_guard lock(terminal);
  if (llvm::errs().has_colors()) llvm::errs() << "\r\033[K";
  llvm::errs() << text;
}

void show_progress(llvm::StringRef activity, std::size_t done, std::size_t count) {
  if (!llvm::errs().has_colors()) return;
  print_over_progress(activity + " " + llvm::Twine(done) + "/" + llvm::Twine(count));
}

}  // namespace

llvm::Error in_parallel(llvm::StringRef activity, std::size_t count, unsigned jobs,
                        llvm::function_ref<llvm::Error(std::size_t)> work) {
  std::vector<std::optional<llvm::Error>> errors(count);
  std::atomic<std::size_t> done = 0;
  show_progress(activity, 0, count);
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(jobs));
  for (std::size_t index = 0; index < count; ++index) {
    pool.async([&, index] {
      errors[index].emplace(work(index));
      show_progress(activity, ++done, count);
    });
  }
  pool.wait();
  print_over_progress("");

  llvm::Error all = llvm::Error::success();
  for (auto& error : errors) all = llvm::joinErrors(std::move(all), std::move(*error));
  return all;
}

void print_diagnostics(llvm::StringRef text) {
  if (!text.empty()) print_over_progress(text);
}

}  // namespace metamorph::tool
