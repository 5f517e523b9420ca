#include "driver/cmake/compiler_call.h"

#include "driver/errors.h"
#include "driver/files.h"

namespace metamorph::tool {
namespace {

// Ninja knows its own outputs by their paths from the build folder, and by no other name.
Words as_the_build_names_them(const Words& paths) {
  Words names;
  for (const std::string& path : paths) names.push_back(short_path(path));
  return names;
}

}  // namespace

bool CompilerCall::precompiles_header() const { return is_cmake_pch(source); }

llvm::Expected<Source> CompilerCall::to_source(llvm::StringRef folder) const {
  auto compiler = compiler_of(command, language, absolute_path("."), folder);
  if (!compiler) return compiler.takeError();
  return Source{source, language, std::move(*compiler)};
}

llvm::Error CompilerCall::write_depfile(const Words& prerequisites) const {
  const std::string target = flag_value(command, "-MT").value_or(object);
  return write_file(depfile, depfile_rule(target, as_the_build_names_them(prerequisites)));
}

llvm::Error CompilerCall::extend_depfile(const Words& prerequisites) const {
  auto rule = read_file(depfile);
  if (!rule) return rule.takeError();
  return write_file(depfile, llvm::StringRef(*rule).rtrim().str() +
                                 depfile_prerequisites(as_the_build_names_them(prerequisites)));
}

llvm::Expected<CompilerCall> parse_compiler_call(CommandLine& line) {
  namespace cl = llvm::cl;
  cl::opt<std::string> language("language", cl::sub(line.options()), cl::Required,
                                cl::desc("C or CXX"));
  if (auto error = line.parse()) return error;

  const Words& command = line.flags();
  const auto object = flag_value(command, "-o");
  if (!object) return failure("expected a compile command after '--'");
  return CompilerCall{command, language == "C" ? Language::c : Language::cxx,
                      absolute_path(command.back()), *object,
                      flag_value(command, "-MF").value_or(*object + ".d")};
}

}  // namespace metamorph::tool
