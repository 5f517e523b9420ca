// Stands in for the compiler: the "object" that it writes is the source's scan.

#include "driver/cmake/compiler_call.h"
#include "driver/cmake/records.h"
#include "driver/commands.h"
#include "driver/files.h"

namespace metamorph::tool {
namespace {

llvm::Error scan(const CompilerCall& call) {
  if (call.precompiles_header()) {
    return llvm::joinErrors(call.write_depfile({call.source}), write_file(call.object, ""));
  }
  const std::string folder = absolute_path(call.object + ".mt");
  auto source = call.to_source(folder);
  if (!source) return source.takeError();
  auto reading = read(*source);
  if (!reading) return reading.takeError();
  auto scan = generate(*reading, folder);
  if (!scan) return scan.takeError();
  if (auto error = call.write_depfile(dependencies_of(*scan))) return error;
  return write_file(call.object, json_text(*scan));
}

}  // namespace

llvm::Expected<int> cmake_scan_command(CommandLine& line) {
  auto call = parse_compiler_call(line);
  if (!call) return call.takeError();
  if (auto error = scan(*call)) return error;
  return exit_success;
}

}  // namespace metamorph::tool
