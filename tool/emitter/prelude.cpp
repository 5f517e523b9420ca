#include "emitter/prelude.h"

#include "emitter/code.h"
#include "emitter/descriptions.h"
#include "emitter/standard_headers.h"
#include "llvm/Support/xxhash.h"

namespace metamorph::tool {
namespace {

void emit_c_interface(Code& code, const CInterface& interface) {
  for (const std::string& line : interface.includes) code.verbatim(line);
  code.blank();
  code.line("// What the tests need of the C source, declared again.");
  code.line("namespace {} {{", interface.scope);
  for (const std::string& declaration : interface.declarations) code.verbatim(declaration);
  code.line("}}  // namespace {}", interface.scope);
}

void emit_runtime_and_types(Code& code, const SourceModel& model) {
  for (const std::string& name : model.hidden_macros)
    code.verbatim(fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}", name));
  for (const std::string& header : standard_headers(model.functions))
    code.line("#include <{}>", header);
  code.line("#include <metamorph/companion.h>");
  if (model.is_c) emit_c_interface(code, model.c);
  for (const TypeDescription& type : model.types) {
    code.blank();
    emit_description(code, type);
  }
  code.blank();
  for (const std::string& name : model.hidden_macros) code.line("#pragma pop_macro(\"{}\")", name);
  for (const Macro& macro : model.c.macros)
    code.verbatim(fmt::format("#undef {}\n#define {}", macro.name, macro.definition.value_or("")));
}

}  // namespace

std::string emit_source_inclusion(const std::string& source, bool defines_main) {
  const std::string inclusion = fmt::format("#include \"{}\"\n", source);
  const std::string quiet = "#pragma GCC diagnostic ignored \"-Wattributes\"\n";
  if (!defines_main) return quiet + inclusion;
  // One test program may hold several sources with a main.
  return fmt::format("{}#define main mt_main_{:08x}\n{}#undef main\n", quiet,
                     llvm::xxh3_64bits(source) >> 32, inclusion);
}

std::string emit_prelude(const SourceModel& model, const std::string& path) {
  Code code(path);
  code.verbatim(banner(model.path));
  code.line("#pragma once");
  code.blank();
  if (!model.is_c) code.verbatim(emit_source_inclusion(model.path, model.defines_main));
  if (model.functions.empty() && model.untested.empty()) return code.take();
  code.blank();
  emit_runtime_and_types(code, model);
  if (model.is_c && !model.helpers.empty()) code.line("using namespace {};", model.c.scope);
  for (const Helper& helper : model.helpers)
    code.line_at(helper.place, fmt::format("#include \"{}\"", helper.path));
  return code.take();
}

std::vector<std::string> emit_c_exports(const CInterface& interface) {
  std::vector<std::string> lines;
  for (const CExport& exported : interface.exports) {
    // A macro may stand in front of a function of its own name.
    lines.push_back("#undef " + exported.name);
    if (exported.is_inline_only)
      lines.push_back(
          fmt::format("extern __typeof__({0}) {0} __attribute__((weak));", exported.name));
    lines.push_back(
        fmt::format("__typeof__({0})* const {1} = &{0};", exported.name, exported.pointer));
  }
  return lines;
}

}  // namespace metamorph::tool
