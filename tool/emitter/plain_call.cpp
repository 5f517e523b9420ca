#include "emitter/plain_call.h"

#include "emitter/mentions.h"
#include "emitter/prelude.h"
#include "emitter/standard_headers.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace metamorph::tool {
namespace {

using Texts = std::vector<std::string>;

// The clauses that an exported test repeats.
std::vector<const Clause*> exported_clauses(const Function& function) {
  std::vector<const Clause*> clauses;
  if (function.output) clauses.push_back(&*function.output);
  for (const Relation& relation : function.relations) {
    if (relation.then) clauses.push_back(&*relation.then);
  }
  return clauses;
}

std::string without_c_scope(std::string text, const SourceModel& model) {
  const std::string scope = "::" + model.c.scope + "::";
  for (std::size_t at = text.find(scope); model.is_c && at != std::string::npos;
       at = text.find(scope, at))
    text.erase(at, scope.size());
  return text;
}

std::string inclusion(const SourceModel& model, const std::string& file) {
  const bool is_source = llvm::sys::fs::equivalent(file, model.path);
  const std::string lines = emit_source_inclusion(file, is_source && model.defines_main);
  return model.is_c ? "extern \"C\" {\n" + lines + "}\n" : lines;
}

// C++ cannot be relied on to compile a C source, so that is left to when nothing else will do.
Texts c_includes(const SourceModel& model, const Function& function) {
  const auto is_in_source = [&](const Function& one) {
    return llvm::sys::fs::equivalent(one.annotation_file, model.path);
  };
  // The symbol of a static function names its file.
  const auto is_static = [](const Function& one) { return llvm::is_contained(one.symbol, '@'); };
  if (llvm::none_of(model.functions, is_in_source))
    return {inclusion(model, function.annotation_file)};
  if (llvm::any_of(model.functions, is_static)) return {inclusion(model, model.path)};

  Texts texts;
  for (const std::string& line :
       llvm::concat<const std::string>(model.c.includes, model.c.declarations)) {
    if (llvm::none_of(model.c.exports,
                      [&](const CExport& one) { return mentions(line, one.pointer); }))
      texts.push_back(line + "\n");
  }
  Texts types;
  for (const Parameter& parameter : function.parameters) types.push_back(parameter.type);
  texts.push_back(fmt::format("extern \"C\" {} {}({});\n", function.result_type, function.name,
                              fmt::join(types, ", ")));
  return texts;
}

Texts includes_of(const SourceModel& model, const Function& function) {
  Texts texts;
  for (const std::string& header : standard_headers(function))
    texts.push_back(fmt::format("#include <{}>\n", header));
  llvm::append_range(texts, model.is_c ? c_includes(model, function)
                                       : Texts{inclusion(model, function.annotation_file)});
  if (llvm::any_of(exported_clauses(function),
                   [&](const Clause* clause) { return calls_helper(model, *clause); })) {
    for (const Helper& helper : model.helpers)
      texts.push_back(fmt::format("#include \"{}\"\n", helper.path));
  }
  return texts;
}

std::string scope_of(const SourceModel& model, const Function& function) {
  Texts names;
  for (const Namespace& space : function.namespaces) {
    if (!space.name.empty() && !model.is_c) names.push_back(space.name);
  }
  return fmt::format("{}", fmt::join(names, "::"));
}

std::string aliases_of(const Function& function) {
  std::set<std::string> seen;
  std::string lines;
  const auto add = [&](const Clause& clause, llvm::StringRef name, const std::string& line) {
    if (mentions(clause.shown, name) && seen.insert(name.str()).second) lines += line + "\n";
  };
  for (const Parameter& parameter : function.parameters) seen.insert(parameter.name);
  for (const Clause* clause : exported_clauses(function)) {
    for (const llvm::StringRef alias : function.aliases)
      add(*clause, alias.split(" = ").first.rsplit(' ').second, alias.str());
    for (const auto [parameter, name] :
         llvm::zip(function.parameters, function.parameter_names[clause->declaration])) {
      if (!parameter.hidden())
        add(*clause, name, fmt::format("auto& {} = {};", name, parameter.name));
    }
  }
  return lines;
}

// `add` for `::shop::Basket<std::string>::add`.
llvm::StringRef member_name(llvm::StringRef target) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < target.size(); ++at) {
    const llvm::StringRef rest = target.drop_front(at);
    if (at == start && rest.starts_with("operator")) break;
    depth += rest.front() == '<' ? 1 : rest.front() == '>' ? -1 : 0;
    if (depth == 0 && rest.starts_with("::")) start = at + 2;
  }
  return target.drop_front(start);
}

class PlainCallWriter {
 public:
  explicit PlainCallWriter(const Function& function) : function_(function) {
    const std::string call = call_text();
    const bool has_result = function.result_type != "void";
    if (function.output || function.output_parameter) {
      statements +=
          has_result ? "[[maybe_unused]] auto&& mt_result = " + call + ";\n" : call + ";\n";
      if (has_result && function.output && mentions(function.output->shown, "result") &&
          llvm::none_of(function.parameters, [](auto& one) { return one.name == "result"; }))
        statements += "auto& result = mt_result;\n";
      statements += afterwards_;
      output = function.output ? function.output->shown
                               : function.parameters[*function.output_parameter].name;
    } else if (llvm::StringRef(function.result_type).ltrim(':').starts_with("std::span<")) {
      statements += "auto mt_view = " + call + ";\n";
      output = "std::vector(mt_view.begin(), mt_view.end())";
    } else {
      output = call;
    }
  }

  std::string statements, output;

 private:
  std::string call_text() {
    Texts arguments;
    for (const Parameter& parameter : function_.parameters)
      arguments.push_back(argument(parameter));
    if (function_.callee != Callee::member) {
      return fmt::format("{}({})", function_.target, fmt::join(arguments, ", "));
    }
    return fmt::format("{}.{}({})", arguments.front(), member_name(function_.target).str(),
                       fmt::join(llvm::drop_begin(arguments), ", "));
  }

  // Rows of a C array are owned as std::arrays.
  static std::string elements(const Parameter& buffer, const std::string& pointer) {
    if (!llvm::StringRef(buffer.owned).contains("<std::array<")) return pointer;
    return fmt::format("reinterpret_cast<{}>({})", buffer.type, pointer);
  }

  std::string c_string(const Parameter& parameter) {
    const std::string& name = parameter.name;
    if (!parameter.is_cursor) {
      if (parameter.writable) afterwards_ += fmt::format("{0} = {0}.c_str();\n", name);
      return name + ".data()";
    }
    statements += fmt::format("{0} mt_rest_{1} = {1}.data();\n", parameter.target, name);
    afterwards_ +=
        fmt::format("{0} = mt_rest_{0} ? {1}(mt_rest_{0}) : {1}();\n", name, parameter.owned);
    return "mt_rest_" + name;
  }

  std::string view(const Parameter& parameter) {
    const std::string parts = fmt::format("({0}.data(), {0}.size())", parameter.name);
    const llvm::StringRef type = parameter.type;
    if (!type.ends_with("&") || type.ends_with("&&")) return parameter.target + parts;
    const std::string name = "mt_view_" + parameter.name;
    statements += fmt::format("{} {}{};\n", parameter.target, name, parts);
    if (parameter.is_cursor) {
      afterwards_ += fmt::format("{0} = {1}({2}.begin(), {2}.end());\n", parameter.name,
                                 parameter.owned, name);
    }
    return name;
  }

  std::string length(const Parameter& parameter) {
    const Parameter& leader = function_.parameters[*parameter.leader];
    if (parameter.passing == Passing::end) {
      return leader.passing == Passing::iterator
                 ? leader.name + ".end()"
                 : elements(leader, fmt::format("{0}.data() + {0}.size()", leader.name));
    }
    const std::string size =
        fmt::format("static_cast<{}>({}.size())", parameter.owned, leader.name);
    if (parameter.passing == Passing::length) return size;
    statements += fmt::format("auto {} = {};\n", parameter.name, size);
    for (const Parameter& buffer : function_.parameters) {
      const bool has_this_length = &buffer == &leader || buffer.leader == parameter.leader;
      if (parameter.writable && buffer.writable && !buffer.hidden() && has_this_length) {
        afterwards_ += fmt::format("{0}.resize(std::min<std::size_t>({0}.size(), {1}));\n",
                                   buffer.name, parameter.name);
      }
    }
    return (parameter.passing == Passing::length_pointer ? "&" : "") + parameter.name;
  }

  std::string argument(const Parameter& parameter) {
    const std::string& name = parameter.name;
    if (parameter.hidden()) return length(parameter);
    switch (parameter.passing) {
      case Passing::rvalue_reference:
        return "std::move(" + name + ")";
      case Passing::pointer:
        return "&" + name;
      case Passing::c_string:
        return c_string(parameter);
      case Passing::view:
        return view(parameter);
      case Passing::array:
        if (!llvm::StringRef(parameter.type).ends_with("&"))
          return elements(parameter, name + ".data()");
        return fmt::format("reinterpret_cast<{}>({})", parameter.type, name);
      case Passing::buffer:
        return elements(parameter, name + ".data()");
      case Passing::iterator:
        return name + ".begin()";
      default:
        return name;
    }
  }

  const Function& function_;
  std::string afterwards_;
};

}  // namespace

std::string emit_plain_call(Code& code, const SourceModel& model, const Function& function) {
  const auto quoted = [&](const std::string& text) {
    std::string plain = without_c_scope(text, model);
    return literal(llvm::StringRef(plain).starts_with("::") ? plain.substr(2) : plain);
  };
  code.open("constexpr const char* @plain_includes[] =");
  for (const std::string& lines : includes_of(model, function)) code.line("{},", quoted(lines));
  code.close(";");

  Texts modified;
  for (const Parameter& parameter : function.parameters) {
    if (parameter.writable && !parameter.hidden()) modified.push_back(parameter.name);
  }
  const PlainCallWriter call(function);
  code.open("constexpr mt_rt::PlainCall @plain_call");
  code.line("@plain_includes, {}, {},", quoted(scope_of(model, function)),
            quoted(aliases_of(function)));
  code.line("{}, {}, {},", quoted(call.statements), quoted(call.output),
            quoted(fmt::format("{}", fmt::join(modified, " "))));
  code.close(";");
  return "@plain_call";
}

}  // namespace metamorph::tool
