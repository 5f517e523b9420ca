#include "reader/places.h"

#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace metamorph::tool {

std::string absolute_path(const clang::SourceManager& sources, llvm::StringRef path) {
  llvm::SmallString<256> absolute(path);
  sources.getFileManager().makeAbsolutePath(absolute);
  llvm::sys::path::remove_dots(absolute);
  return absolute.str().str();
}

std::string real_path(const clang::SourceManager& sources, clang::SourceLocation location) {
  const clang::OptionalFileEntryRef file =
      sources.getFileEntryRefForID(sources.getFileID(sources.getExpansionLoc(location)));
  return file ? sources.getFileManager().getCanonicalName(*file).str() : "";
}

Place place_of(const clang::SourceManager& sources, clang::SourceLocation location) {
  const clang::PresumedLoc presumed = sources.getPresumedLoc(sources.getFileLoc(location));
  if (presumed.isInvalid()) return {};
  return {absolute_path(sources, presumed.getFilename()), presumed.getLine(), presumed.getColumn()};
}

}  // namespace metamorph::tool
