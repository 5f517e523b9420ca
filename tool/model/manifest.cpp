#include "model/manifest.h"

#include "llvm/Support/MemoryBuffer.h"

namespace metamorph::tool {

llvm::json::Value toJSON(const Companion& companion) {
  return llvm::json::Object{{"file", companion.file},
                            {"identity", companion.identity},
                            {"annotation_file", companion.annotation_file},
                            {"symbol", companion.symbol},
                            {"defined_here", companion.defined_here}};
}

llvm::json::Value toJSON(const Manifest& manifest) {
  return llvm::json::Object{{"source", manifest.source},
                            {"prelude", manifest.prelude},
                            {"unit", manifest.unit},
                            {"c_unit", manifest.c_unit},
                            {"defines_main", manifest.defines_main},
                            {"companions", manifest.companions},
                            {"helper_files", manifest.helper_files},
                            {"c_exports", manifest.c_exports},
                            {"constants", toJSON(manifest.constants)}};
}

bool fromJSON(const llvm::json::Value& json, Companion& companion, llvm::json::Path path) {
  llvm::json::ObjectMapper object(json, path);
  return object && object.map("file", companion.file) &&
         object.map("identity", companion.identity) &&
         object.map("annotation_file", companion.annotation_file) &&
         object.map("symbol", companion.symbol) &&
         object.map("defined_here", companion.defined_here);
}

bool fromJSON(const llvm::json::Value& json, Manifest& manifest, llvm::json::Path path) {
  llvm::json::ObjectMapper object(json, path);
  return object && object.map("source", manifest.source) &&
         object.map("prelude", manifest.prelude) && object.map("unit", manifest.unit) &&
         object.map("c_unit", manifest.c_unit) &&
         object.map("defines_main", manifest.defines_main) &&
         object.map("companions", manifest.companions) &&
         object.map("helper_files", manifest.helper_files) &&
         object.map("c_exports", manifest.c_exports) && object.map("constants", manifest.constants);
}

std::string manifest_name(const std::string& stem) { return stem + ".mt.json"; }

llvm::Expected<Manifest> read_manifest(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer) return llvm::createFileError(path, buffer.getError());
  auto manifest = llvm::json::parse<Manifest>((*buffer)->getBuffer(), "manifest");
  if (!manifest) return llvm::createFileError(path, manifest.takeError());
  return manifest;
}

}  // namespace metamorph::tool
