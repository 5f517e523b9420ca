#include "instrument/capture_recorders.h"

#include "emitter/code.h"
#include "emitter/mentions.h"
#include "emitter/prelude.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "instrument/capture_probes.h"
#include "llvm/ADT/STLExtras.h"

namespace metamorph::tool {
namespace {

class RecorderWriter {
 public:
  RecorderWriter(Code& code, const Function& function) : code_(code), function_(function) {}

  void write() {
    code_.open("void @record(mt_rt::Call& @call)");
    std::vector<std::string> types;
    for (const auto& [index, parameter] : llvm::enumerate(function_.parameters)) {
      types.push_back(parameter.type);
      code_.line("auto& {} = mt_rt::argument<{}>(@call, {});", argument(parameter), parameter.type,
                 index);
    }
    // A length expression may use another sequence.
    for (const bool has_expression : {false, true}) {
      for (const std::size_t index : function_.draw_order) {
        const Parameter& parameter = function_.parameters[index];
        if (is_sequence(parameter) && sizer_of(parameter).length.has_value() == has_expression)
          write_sequence(parameter);
      }
    }
    for (const Parameter& parameter : function_.parameters) {
      if (!parameter.hidden()) write_input(parameter);
    }
    code_.close();
    code_.line(
        "constexpr mt_rt::Recorder @recorder{{0x{}, mt_rt::instance<{}>, {}, {}, {}, @record}};",
        probe_key(function_.symbol), fmt::join(types, ", "), literal(function_.suite),
        literal(function_.name), literal(function_.signature));
    code_.line("[[gnu::constructor(101)]] void @enrol() {{ mt_rt::enrol(@recorder); }}");
  }

 private:
  static std::string argument(const Parameter& parameter) { return "@arg_" + parameter.name; }

  static bool is_sequence(const Parameter& parameter) {
    return llvm::is_contained(
        {Passing::c_string, Passing::view, Passing::buffer, Passing::iterator}, parameter.passing);
  }

  // The buffer that has the length which this one shares.
  const Parameter& sizer_of(const Parameter& buffer) const {
    return buffer.leader ? function_.parameters[*buffer.leader] : buffer;
  }

  // The name of the parameter in the declaration that has this clause, if the clause uses it.
  std::string name_in(const Clause& clause, const Parameter& parameter) const {
    const std::string& name =
        function_.parameter_names[clause.declaration][&parameter - function_.parameters.data()];
    return !name.empty() && mentions(clause.shown, name) ? name : "";
  }

  // What clauses would see.
  static std::string value(const Parameter& parameter) {
    if (is_sequence(parameter)) return "@value_" + parameter.name;
    const std::string named = fmt::format("({}, {})", literal(parameter.name), argument(parameter));
    if (parameter.passing == Passing::array)
      return fmt::format("mt_rt::array<{}>{}", parameter.owned, named);
    if (parameter.passing == Passing::pointer) return "mt_rt::pointee" + named;
    return parameter.passing == Passing::null ? "nullptr" : argument(parameter);
  }

  std::string hidden_length(const Parameter& buffer) const {
    const Parameter& sizer = sizer_of(buffer);
    const Parameter& length = *llvm::find_if(function_.parameters, [&](const Parameter& other) {
      return other.hidden() && &sizer_of(other) == &sizer;
    });
    if (length.passing == Passing::end)
      return fmt::format("mt_rt::distance({}, {})", argument(sizer), argument(length));
    if (length.passing == Passing::length_pointer)
      return fmt::format("mt_rt::pointee({}, {})", literal(length.name), argument(length));
    return argument(length);
  }

  void write_sequence(const Parameter& parameter) {
    const std::string start =
        fmt::format("auto {} = mt_rt::{}<{}>({}, {}", value(parameter),
                    parameter.passing == Passing::c_string ? "c_string" : "sequence",
                    parameter.owned, literal(parameter.name), argument(parameter));
    if (parameter.passing == Passing::c_string) return code_.line("{});", start);
    if (parameter.passing == Passing::view)
      return code_.line("{}.data(), {}.size());", start, argument(parameter));
    const std::optional<Clause>& length = sizer_of(parameter).length;
    if (!length) return code_.line("{}, {});", start, hidden_length(parameter));
    code_.open("{}, [&]", start);
    for (const Parameter& other : function_.parameters) {
      if (const std::string name = name_in(*length, other); !name.empty() && &other != &parameter)
        code_.line("auto&& {} = {};", name, value(other));
    }
    code_.clause("return ", *length, ";");
    code_.close("());");
  }

  void write_input(const Parameter& parameter) {
    std::vector<const char*> flags;
    const bool is_pointer = parameter.passing == Passing::pointer;
    if (parameter.writable && (is_pointer || parameter.passing == Passing::reference))
      flags.push_back("mt_rt::may_be_output");
    if (llvm::any_of(function_.parameters, [&](const Parameter& other) {
          return other.input && &other != &parameter && !name_in(*other.input, parameter).empty();
        }))
      flags.push_back("mt_rt::shapes_others");
    if (flags.empty()) flags.push_back("0");
    code_.line("mt_rt::add{}(@call, {}, {}, {});", is_pointer ? "_pointee" : "",
               literal(parameter.name), is_pointer ? argument(parameter) : value(parameter),
               fmt::join(flags, " | "));
  }

  Code& code_;
  const Function& function_;
};

void emit_recorder(Code& code, const Function& function, std::size_t number) {
  for (const Namespace& space : function.namespaces)
    code.line("{}namespace {} {{", space.is_inline ? "inline " : "", space.name);
  code.line("namespace {{ namespace mt_capture_{} {{", number);
  code.line("namespace mt = ::metamorph;");
  code.line("namespace mt_rt = ::metamorph::capture;");
  for (const std::string& alias : function.aliases) code.line("{}", alias);
  RecorderWriter(code, function).write();
  code.line("{}", std::string(function.namespaces.size() + 2, '}'));
  code.blank();
}

// The user's program need not link what only relations use. A recorder runs no clause but lengths.
void drop_test_only_parts(SourceModel& model) {
  std::string lengths;
  for (const Function& function : model.functions) {
    for (const Parameter& parameter : function.parameters)
      lengths += parameter.length ? parameter.length->shown + ";" : "";
  }
  if (!calls_helper(model, {lengths, lengths, {}})) model.helpers.clear();
  llvm::erase_if(model.c.exports, [&](const CExport& exported) {
    if (mentions(lengths, exported.name)) return false;
    llvm::erase_if(model.c.declarations,
                   [&](const std::string& line) { return mentions(line, exported.pointer); });
    return true;
  });
}

}  // namespace

std::string recording_obstacle(const Function& function) {
  for (const Parameter& parameter : function.parameters) {
    // Such an input makes room for a result, and a real call does not tell how much it made.
    if (parameter.passing == Passing::c_string && parameter.writable && parameter.input &&
        !llvm::StringRef(parameter.input->shown).starts_with("mt::")) {
      return fmt::format("'{}' may be an output of unknown size; give it an mt::buffer",
                         parameter.name);
    }
  }
  return "";
}

RecorderFiles emit_recorders(SourceModel model, const std::string& path) {
  drop_test_only_parts(model);
  model.defines_main = false;
  Code code(path);
  code.verbatim(emit_prelude(model, path));
  for (const std::string& name : model.hidden_macros) code.line("#undef {}", name);
  code.line("#include <metamorph/capture/recorder.h>");
  code.blank();
  for (const auto& [number, function] : llvm::enumerate(model.functions))
    emit_recorder(code, function, number);
  if (!model.is_c) return {code.take(), ""};
  return {code.take(),
          fmt::format("{}{}{}\n", banner(model.path), emit_source_inclusion(model.path, false),
                      fmt::join(emit_c_exports(model.c), "\n"))};
}

}  // namespace metamorph::tool
