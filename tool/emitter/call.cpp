// The part of a companion that calls the function and observes its output.
#include "emitter/companion.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "llvm/ADT/STLExtras.h"

namespace metamorph::tool {
namespace {

bool has_address(const Function& function) {
  return function.callee == Callee::function || function.callee == Callee::member;
}

// Stands in for a function that has no address to take.
void emit_forwarder(Code& code, const Function& function) {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const Parameter& parameter : function.parameters) {
    parameters.push_back(fmt::format("{} @arg_{}", parameter.type, parameter.name));
    arguments.push_back(fmt::format("std::forward<{}>(@arg_{})", parameter.type, parameter.name));
  }
  code.open("decltype(auto) @forward({})", fmt::join(parameters, ", "));
  code.line("return {}({});", function.target, fmt::join(arguments, ", "));
  code.close();
  code.blank();
}

std::string address_of(const Function& function) {
  if (!has_address(function)) return "&@forward";
  if (function.pointer_type.empty()) return "&" + function.target;
  return fmt::format("static_cast<{}>(&{})", function.pointer_type, function.target);
}

class CallWriter {
 public:
  CallWriter(Code& code, const Function& function) : code_(code), function_(function) {}

  void write() {
    code_.open("decltype(auto) @call(@inputs& @in)");
    code_.line_at(function_.place,
                  fmt::format("const auto @function = mt_rt::opaque({});", address_of(function_)));
    for (const Parameter& parameter : function_.parameters)
      if (!parameter.hidden()) write_value(parameter);
    for (const Parameter& parameter : function_.parameters) write_argument(parameter);
    if (function_.output || function_.output_parameter)
      write_call_then_output();
    else if (function_.result_is_immovable)
      code_.line_at(function_.place, fmt::format("return {};", call()));
    else
      code_.line_at(function_.place, fmt::format("return mt_rt::observe({});", call()));
    code_.close();
    code_.blank();
  }

 private:
  // The owned value, by the name that `output` knows.
  std::string value(const Parameter& parameter) const {
    if (!function_.output) return parameter.name;
    const std::string& name = function_.parameter_names[function_.output->declaration]
                                                       [&parameter - function_.parameters.data()];
    return name.empty() ? "@value_" + parameter.name : name;
  }

  static std::string local(const Parameter& parameter) { return "@arg_" + parameter.name; }

  const Parameter& buffer_of(const Parameter& length) const {
    return function_.parameters[*length.leader];
  }

  void write_value(const Parameter& parameter) {
    if (parameter.writable)
      code_.line("auto& {} = mt_rt::{}_copy(@in.{});", value(parameter),
                 parameter.must_survive ? "preserving" : "working", parameter.name);
    else
      code_.line("auto& {} = @in.{};", value(parameter), parameter.name);
  }

  void write_argument(const Parameter& parameter) {
    if (llvm::is_contained({Passing::c_string, Passing::view, Passing::buffer},
                           parameter.passing)) {
      const bool is_moved_on = parameter.is_cursor && parameter.passing == Passing::c_string;
      const std::string pointer =
          (is_moved_on ? parameter.target : "auto*") + " " + local(parameter);
      if (parameter.address_matters)
        code_.line("{} = {}.data();", pointer, value(parameter));
      else
        code_.line("{} = mt_rt::{}({});", pointer,
                   parameter.passing == Passing::c_string ? "c_string" : "exact", value(parameter));
    }
    if (parameter.passing == Passing::view)
      code_.line("{} @view_{}({}, {}.size());", parameter.target, parameter.name, local(parameter),
                 value(parameter));
    if (parameter.hidden() && parameter.passing != Passing::end)
      code_.line("auto {} = mt_rt::length<{}>({});", local(parameter), parameter.owned,
                 value(buffer_of(parameter)));
  }

  std::string referent(const Parameter& parameter) const {
    if (parameter.holding == Holding::owned || parameter.passing == Passing::value)
      return value(parameter);
    return fmt::format("mt_rt::referent<{}>({})", parameter.target, value(parameter));
  }

  // Rows of a C array are owned as std::arrays.
  static std::string elements(const Parameter& buffer, const std::string& pointer) {
    if (!llvm::StringRef(buffer.owned).contains("<std::array<")) return pointer;
    return fmt::format("reinterpret_cast<{}>({})", buffer.type, pointer);
  }

  std::string argument(const Parameter& parameter) const {
    const llvm::StringRef type = parameter.type;
    switch (parameter.passing) {
      case Passing::value:
      case Passing::null:
        return value(parameter);
      case Passing::reference:
        return referent(parameter);
      case Passing::rvalue_reference:
        return fmt::format("std::move({})", referent(parameter));
      case Passing::pointer:
        return fmt::format("mt_rt::address<{}>({})", parameter.target, value(parameter));
      case Passing::view:
        return fmt::format(fmt::runtime(type.ends_with("&&") ? "std::move(@view_{})" : "@view_{}"),
                           parameter.name);
      case Passing::array:
        return fmt::format("reinterpret_cast<{}>({}{}.data())", parameter.type,
                           type.ends_with("&") ? "*" : "", value(parameter));
      case Passing::buffer:
        return elements(parameter, local(parameter));
      case Passing::iterator:
        return value(parameter) + ".begin()";
      case Passing::length_pointer:
        return "&" + local(parameter);
      case Passing::end:
        return end_of(buffer_of(parameter));
      case Passing::c_string:
      case Passing::length:
      case Passing::length_reference:
        break;
    }
    return local(parameter);
  }

  std::string end_of(const Parameter& buffer) const {
    if (buffer.passing == Passing::iterator) return value(buffer) + ".end()";
    return elements(buffer, fmt::format("{} + {}.size()", local(buffer), value(buffer)));
  }

  std::string call() const {
    std::vector<std::string> arguments;
    for (const Parameter& parameter : function_.parameters)
      arguments.push_back(argument(parameter));
    if (function_.callee != Callee::member)
      return fmt::format("@function({})", fmt::join(arguments, ", "));
    return fmt::format("({}.*@function)({})", arguments.front(),
                       fmt::join(llvm::drop_begin(arguments), ", "));
  }

  void write_copy_back(const Parameter& parameter) {
    if (parameter.is_cursor && parameter.passing == Passing::c_string)
      code_.line("{0} = {1} ? {2}({1}) : {2}();", value(parameter), local(parameter),
                 parameter.owned);
    else if (parameter.is_cursor)
      code_.line("{0} = {1}(@view_{2}.begin(), @view_{2}.end());", value(parameter),
                 parameter.owned, parameter.name);
    else if (parameter.passing == Passing::c_string && !parameter.address_matters)
      code_.line("mt_rt::copy_back_c_string({}, {});", value(parameter), local(parameter));
    else if ((parameter.passing == Passing::buffer || parameter.passing == Passing::view) &&
             !parameter.address_matters)
      code_.line("mt_rt::copy_back({}, {});", value(parameter), local(parameter));
  }

  void write_cuts(const Parameter& length) {
    for (const Parameter& buffer : function_.parameters)
      if (!buffer.hidden() && buffer.writable &&
          (&buffer == &buffer_of(length) || buffer.leader == length.leader))
        code_.line("if (static_cast<std::size_t>({0}) < {1}.size()) {1}.resize({0});",
                   local(length), value(buffer));
  }

  void write_call_then_output() {
    if (function_.result_type == "void") {
      code_.line_at(function_.place, call() + ";");
    } else {
      code_.line_at(function_.place,
                    fmt::format("auto&& mt_result = {}({});",
                                function_.result_is_immovable ? "" : "mt_rt::keep", call()));
      if (llvm::none_of(function_.parameters,
                        [&](const Parameter& one) { return value(one) == "result"; }))
        code_.line("auto& result = mt_result;");
    }
    for (const Parameter& parameter : function_.parameters)
      if (parameter.writable && !parameter.hidden()) write_copy_back(parameter);
    for (const Parameter& parameter : function_.parameters)
      if (parameter.writable && parameter.hidden()) write_cuts(parameter);
    if (function_.output)
      code_.clause("return mt_rt::observe(", *function_.output, ");");
    else
      code_.line("return mt_rt::observe({});",
                 referent(function_.parameters[*function_.output_parameter]));
  }

  Code& code_;
  const Function& function_;
};

}  // namespace

void emit_call(Code& code, const Function& function) {
  if (!has_address(function)) emit_forwarder(code, function);
  CallWriter(code, function).write();
}

}  // namespace metamorph::tool
