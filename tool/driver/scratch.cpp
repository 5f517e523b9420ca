#include "driver/scratch.h"

#include <csignal>
#include <cstdlib>
#include <thread>

#include "driver/errors.h"
#include "driver/files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

namespace metamorph::tool {
namespace {

// Never destroyed: a signal may arrive while the tool exits.
std::string& folder = *new std::string;

void remove_folder() { (void)llvm::sys::fs::remove_directories(folder); }

// Removing a tree is too much for a signal handler, so a thread waits for the signals instead.
void remove_folder_when_interrupted() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int number = 0;
    sigwait(&signals, &number);
    remove_folder();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
  }).detach();
}

}  // namespace

llvm::Expected<std::string> scratch_folder() {
  if (!folder.empty()) return folder;
  llvm::SmallString<128> path;
  std::error_code error = llvm::sys::fs::createUniqueDirectory("metamorph", path);
  if (!error) error = llvm::sys::fs::setPermissions(path, llvm::sys::fs::owner_all);
  if (error) return failure("cannot create the folder " + path + ": " + error.message());
  folder = absolute_path(path);
  std::atexit(remove_folder);
  remove_folder_when_interrupted();
  return folder;
}

}  // namespace metamorph::tool
