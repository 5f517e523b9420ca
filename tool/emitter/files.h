// Turns a model into files.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "model/manifest.h"
#include "model/source.h"

namespace metamorph::tool {

struct GeneratedFile {
  std::string name;
  std::string text;
};

/// Writes the source's prelude `<stem>.mt.h`, its companions, its unit files `<stem>.unit.mt.cpp`
/// and, for C, `<stem>.unit.mt.c`, and its manifest `<stem>.mt.json`. Removes the companions that
/// it no longer has.
///
/// Sources may share a folder, also at the same time: a companion's name that another source has
/// taken gets a number. So does the stem, if it is left empty to mean the source's file name.
llvm::Expected<Manifest> write_generated(const SourceModel& model, const std::string& folder,
                                         const std::string& stem = "");

/// Whether a unit without companions still includes its source, with any `main` renamed.
enum class EmptyUnit : std::uint8_t { is_empty, includes_source };

/// The source's unit files, with only these of its companions.
std::vector<GeneratedFile> emit_unit(const Manifest& manifest, llvm::ArrayRef<Companion> kept,
                                     EmptyUnit empty = EmptyUnit::is_empty);

/// Creates the folder if need be. A file that is already right keeps its time stamp.
llvm::Error write_if_changed(const std::string& folder, llvm::ArrayRef<GeneratedFile> files);

}  // namespace metamorph::tool
