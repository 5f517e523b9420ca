// From sources to generated files: `read` parses, `generate` writes, and a scan is both.
#pragma once

#include <string>
#include <vector>

#include "driver/project.h"
#include "model/manifest.h"
#include "model/source.h"
#include "reader/consumer.h"

namespace metamorph::tool {

/// The files that were read for a source, as absolute paths.
struct Inputs {
  Words user_files;
  Words system_files;
};

struct Reading {
  Source source;
  SourceModel model;
  Inputs inputs;
};

struct Scan {
  Source source;
  std::string folder;  ///< Holds the files that the manifest names.
  Manifest manifest;
  Inputs inputs;
};

/// Prints the diagnostics, or adds them to `diagnostics` if that is given.
llvm::Expected<Reading> read(const Source& source, ReaderOptions options = {},
                             std::string* diagnostics = nullptr);
llvm::Expected<std::vector<Reading>> read_all(const Project& project, ReaderOptions options = {});

llvm::Expected<Scan> generate(const Reading& reading, const std::string& folder);
llvm::Expected<std::vector<Scan>> generate_all(llvm::ArrayRef<Reading> readings,
                                               const std::string& folder);

llvm::Expected<std::vector<Scan>> scan_all(const Project& project, const std::string& folder);

/// Every file whose change would change the scans, once each.
Words dependencies_of(llvm::ArrayRef<Scan> scans);

}  // namespace metamorph::tool
