#include "emitter/companion.h"

#include "emitter/constants.h"
#include "emitter/plain_call.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "llvm/ADT/STLExtras.h"

namespace metamorph::tool {
namespace {

const Example* first_result(const Function& function) {
  const auto found = llvm::find_if(
      function.examples, [](const Example& example) { return example.returns.has_value(); });
  return found == function.examples.end() ? nullptr : &*found;
}

std::string check_arguments(const Function& function) {
  return fmt::format("@inputs, @call, {}, {}, {}", has_admission(function) ? "@admits" : "nullptr",
                     function.examples.empty() ? "nullptr" : "@example",
                     has_redraw(function) ? "@redraw" : "nullptr");
}

void emit_output_names(Code& code, const Function& function, const Relation& relation,
                       const char* side) {
  code.line("auto& mt_{0} = @check.{0}();", side);
  if (!llvm::is_contained(function.parameter_names[relation.declaration], side))
    code.line("auto& {0} = mt_{0};", side);
}

void emit_judgement(Code& code, const Relation& relation) {
  if (!relation.then)
    return code.line_at(relation.place, "@check.judge(mt::same(mt_after, mt_before));");
  if (relation.tolerance) code.clause("mt_rt::tolerate(", *relation.tolerance, ");");
  if (!relation.comparison) return code.clause("@check.judge(bool(", *relation.then, "));");
  code.clause("if (@check.judge(bool(", *relation.then, ")))");
  code.clause("  mt_rt::show_sides(", relation.comparison->left,
              fmt::format(", {},", literal(relation.comparison->symbol)));
  code.clause("", relation.comparison->right, ");");
}

void emit_relation(Code& code, const Function& function, const Relation& relation) {
  code.open("void @relation_{}()", relation.name);
  code.line("mt_rt::{}Check<{}> @check(mt_rt::Calls::{});", relation.samples ? "Sampled" : "",
            check_arguments(function), relation.when ? "two" : "one");
  code.line("if (!@check.call_source()) return;");
  emit_output_names(code, function, relation, "before");
  emit_bindings(code, function, relation.declaration, "@check.inputs()");
  if (relation.when) {
    if (!relation.when->text.empty()) code.clause("", *relation.when, ";");
    for (const llvm::StringRef variable : relation.variables) {
      llvm::StringRef shown = variable;
      shown.consume_front("mt_");
      code.line("if (mt_rt::explaining()) mt_rt::show_variable({}, {});", literal(shown),
                variable.str());
    }
    code.line("if (!@check.call_follow_up()) return;");
    emit_output_names(code, function, relation, "after");
  }
  emit_judgement(code, relation);
  code.close();
  for (const auto& [type, name, setting] :
       {std::tuple("std::uint64_t", "samples", &relation.samples),
        std::tuple("std::uint64_t", "cases", &relation.cases),
        std::tuple("double", "timeout", &relation.timeout)})
    if (*setting)
      code.clause(fmt::format("constexpr {} @{}_{} = ", type, name, relation.name), **setting, ";");
  code.blank();
}

void emit_example_check(Code& code, const Function& function) {
  code.open("void @examples()");
  code.line("mt_rt::Check<{}> @check(mt_rt::Calls::one);", check_arguments(function));
  code.line("if (!@check.call_source()) return;");
  for (const auto& [index, example] : llvm::enumerate(function.examples)) {
    if (!example.returns) continue;
    code.line("if (mt_rt::example_index() == {})", index);
    code.clause("  @check.expect(", *example.returns, ");");
  }
  code.close();
  code.blank();
}

void emit_rejects(Code& code, const Function& function) {
  code.open("bool @rejects()");
  code.line("try {{ throw; }}");
  for (const Clause& type : function.rejects)
    code.clause("catch (const std::decay_t<", type, ">&) { return true; }");
  code.line("catch (...) {{ return false; }}");
  code.close();
  code.blank();
}

std::string where(const Place& place) {
  return fmt::format("{}, {}", literal(place.file), place.line);
}

std::string shown(const std::optional<Clause>& clause) {
  return clause ? literal(clause->shown) : "nullptr";
}

std::string relation_row(const Relation& relation) {
  std::vector<const char*> flags;
  if (relation.modifies_input) flags.push_back("mt_rt::modifies_input");
  if (relation.compares_outputs) flags.push_back("mt_rt::compares_outputs");
  if (flags.empty()) flags.push_back("0");
  const auto setting = [&](const std::optional<Clause>& clause, const char* name) {
    return clause ? fmt::format("@{}_{}", name, relation.name) : "0";
  };
  return fmt::format("{}, {}, {}, {}, @relation_{}, {}, {}, {}, {}", literal(relation.name),
                     where(relation.place), shown(relation.when),
                     relation.then ? shown(relation.then) : literal("after == before"),
                     relation.name, fmt::join(flags, " | "), setting(relation.samples, "samples"),
                     setting(relation.cases, "cases"), setting(relation.timeout, "timeout"));
}

// Returns what stands for the table in the function's record.
std::string emit_table(Code& code, const char* type, const char* name,
                       const std::vector<std::string>& rows) {
  if (rows.empty()) return "{}";
  code.open("constexpr mt_rt::{} {}[] =", type, name);
  for (const std::string& row : rows) code.line("{{{}}},", row);
  code.close(";");
  return name;
}

void emit_record(Code& code, const SourceModel& model, const Function& function) {
  std::vector<std::string> parameters, preconditions, examples, relations;
  for (const Parameter& parameter : function.parameters)
    if (!parameter.hidden())
      parameters.push_back(fmt::format("{}, {}, /*has_input=*/{}", literal(parameter.name),
                                       literal(parameter.shown_type), parameter.input.has_value()));
  for (const Clause& condition : function.preconditions)
    preconditions.push_back(where(condition.place) + ", " + shown(condition));
  for (const Example& example : function.examples)
    examples.push_back(where(example.arguments.place) + ", " + shown(example.returns));
  for (const Relation& relation : function.relations) relations.push_back(relation_row(relation));
  if (const Example* first = first_result(function))
    relations.push_back(fmt::format(
        "\"examples\", {}, nullptr, nullptr, @examples, mt_rt::checks_examples, 0, 0, 0",
        where(first->arguments.place)));
  const std::vector<std::string> tables{emit_table(code, "Parameter", "@parameters", parameters),
                                        emit_table(code, "Clause", "@preconditions", preconditions),
                                        emit_table(code, "Clause", "@example_clauses", examples),
                                        emit_table(code, "Relation", "@relations", relations)};
  const Constants constants = reachable_constants({&model.constants}, function.symbol);
  if (!constants.empty()) code.verbatim(emit_constant_arrays(constants));
  const std::string plain_call = emit_plain_call(code, model, function);
  code.open("constexpr mt_rt::Function @record");
  code.line("{}, {}, {},", literal(function.suite), literal(function.name),
            literal(function.signature));
  code.line("{},", literal(function.identity));
  code.line("{},", where(function.place));
  code.line("{}, {},", fmt::join(tables, ", "), function.rejects.empty() ? "nullptr" : "@rejects");
  code.line("{},", emit_constants_initializer(constants));
  code.line("{},", plain_call);
  code.close(";");
  code.line("[[gnu::constructor(200)]] void @enrol() {{ mt_rt::enrol(@record); }}");
}

std::vector<std::string> namespace_heads(const Function& function, const std::string& scope) {
  std::vector<std::string> heads;
  for (const Namespace& space : function.namespaces)
    heads.push_back(fmt::format("{}namespace {}{}{{", space.is_inline ? "inline " : "", space.name,
                                space.name.empty() ? "" : " "));
  if (function.namespaces.empty() || !function.namespaces.back().name.empty())
    heads.emplace_back("namespace {");
  heads.push_back(fmt::format("namespace {} {{", scope));
  return heads;
}

}  // namespace

std::string emit_companion(const SourceModel& model, const Function& function,
                           const CompanionNames& names) {
  Code code(names.path, function.user_names);
  code.verbatim(banner(model.path));
  if (const std::optional<Clause>& error = function.deferred_error) {
    code.line_at(error->place, "#error " + error->text);
    return code.take();
  }
  code.verbatim(fmt::format("#include \"{}\"", names.prelude));
  code.blank();
  for (const Macro& macro : function.macros)
    code.verbatim(fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n{1}", macro.name,
                              macro.definition ? "#define " + *macro.definition : ""));
  const std::vector<std::string> heads = namespace_heads(function, names.scope);
  code.line("{}", fmt::join(heads, " "));
  code.line("namespace mt = ::metamorph;");
  code.line("namespace mt_rt = ::metamorph::companion;");
  for (const std::string& alias : function.aliases) code.line("{}", alias);
  code.blank();

  emit_inputs(code, function);
  emit_call(code, function);
  if (!function.rejects.empty()) emit_rejects(code, function);
  for (const Relation& relation : function.relations) emit_relation(code, function, relation);
  if (first_result(function)) emit_example_check(code, function);
  emit_record(code, model, function);

  code.line("{}", std::string(heads.size(), '}'));
  for (const Macro& macro : function.macros) code.line("#pragma pop_macro(\"{}\")", macro.name);
  return code.take();
}

}  // namespace metamorph::tool
