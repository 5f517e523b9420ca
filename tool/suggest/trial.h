// Builds test programs from annotated copies of the sources, and runs one relation at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "driver/test_program.h"
#include "suggest/subject.h"

namespace metamorph::tool::suggest {

/// One function with candidate relations.
struct Trial {
  const Subject* subject = nullptr;
  Words setup;
  Words relations;  ///< One annotation each, on one line.

  std::string program = {};  ///< Empty if it could not be built.
  std::string trouble = {};  ///< Then, why not.
  /// The test of each relation that compiled, by its index.
  std::map<std::size_t, std::string> tests = {};
};

enum class Purpose : std::uint8_t {
  observe,  ///< Quick to compile, with probes, and with traps for undefined behaviour.
  confirm,  ///< As the user would build it.
};

struct RunSettings {
  std::uint64_t seed = 1;
  std::uint64_t cases = 0;
  double seconds = 0;
  double timeout = 0;
  double shrink_seconds = 0;
  Words environment = {};
};

class Workshop {
 public:
  Workshop(const Project& project, llvm::ArrayRef<SourceFile> files)
      : project_(project), files_(files) {}

  /// Leaves out a relation or a trial that does not compile, and builds the rest.
  llvm::Error build(llvm::MutableArrayRef<Trial> trials, Purpose purpose);

  /// Runs in a scratch directory. Any number may run at once.
  llvm::Expected<RelationResult> run(const Trial& trial, std::size_t relation,
                                     const RunSettings& settings) const;

  /// A new, empty folder.
  llvm::Expected<std::string> new_folder() const;

  unsigned jobs() const;

 private:
  class Batch;

  llvm::Error compile_plain_sources();

  const Project& project_;
  llvm::ArrayRef<SourceFile> files_;
  std::map<const SourceFile*, Words> plain_objects_;
};

/// A field of the result's counterexample, such as "source.call"; empty if it has none.
std::string evidence(const RelationResult& result, llvm::StringRef path);

}  // namespace metamorph::tool::suggest
