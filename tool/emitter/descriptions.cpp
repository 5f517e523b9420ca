#include "emitter/descriptions.h"

#include <limits>

#include "fmt/format.h"
#include "fmt/ranges.h"

namespace metamorph::tool {
namespace {

using Kind = Field::Kind;

void emit_enumerators(Code& code, const TypeDescription& type) {
  if (type.enumerators.empty()) return;
  code.open("static constexpr Enumerator enumerators[] =");
  for (const Enumerator& enumerator : type.enumerators) {
    const bool has_no_literal = enumerator.bits == std::numeric_limits<std::int64_t>::min();
    code.line("{{{}, {}}},", literal(enumerator.name),
              has_no_literal ? "INT64_MIN" : std::to_string(enumerator.bits));
  }
  code.close(";");
}

void emit_flags(Code& code, const TypeDescription& type) {
  for (const auto& [name, value, usual] :
       {std::tuple("copyable", type.copyable, false), std::tuple("plain", type.plain, false),
        std::tuple("loadable", type.loadable, false),
        std::tuple("recursive", type.recursive, false),
        std::tuple("printable", type.printable, true), std::tuple("equality", type.equality, true)})
    if (value != usual) code.line("static constexpr bool {} = {};", name, value);
}

std::string access(const Field& field) {
  if (field.kind == Kind::base)
    return fmt::format(
        "static_cast<std::conditional_t<std::is_const_v<Objects>, const {0}, {0}>&>(objects)",
        field.type);
  if (field.kind == Kind::bits || field.kind == Kind::packed)
    return fmt::format("static_cast<{}>(objects.{})", field.type, field.member);
  return "objects." + field.member;
}

void emit_fields(Code& code, const TypeDescription& type) {
  code.line("template <class Visit, class... Objects>");
  code.open("static void fields(Visit visit, Objects&... objects)");
  for (const Field& field : type.fields)
    code.line("visit({}, {}...);", literal(field.name), access(field));
  code.close();
}

// Braces are evaluated from left to right, so every compiler draws the same values.
void emit_elements(Code& code, const TypeDescription& type, const Initializer& braces) {
  for (const Initializer& element : braces.parts) {
    const Field* field = element.field < 0 ? nullptr : &type.fields[element.field];
    if (!element.parts.empty()) {
      code.open("");
      emit_elements(code, type, element);
      code.close(",");
    } else if (!field || field->kind == Kind::array) {
      code.line("{{}},");
    } else if (field->kind == Kind::bits) {
      code.line("draw.bits(type<{}>, {}, {}),", field->type, literal(field->name), field->bits);
    } else {
      code.line("draw.field(type<{}>, {}),", field->type, literal(field->name));
    }
  }
}

void emit_draw(Code& code, const TypeDescription& type) {
  const bool is_assigned = type.drawing == TypeDescription::Drawing::assignment;
  std::vector<const Field*> filled;
  for (const Field& field : type.fields)
    if (is_assigned || field.kind == Kind::array) filled.push_back(&field);
  code.line("template <class Draw>");
  code.open("static Type draw(Draw draw)");
  if (is_assigned) {
    code.line("Type value = Type();");
  } else {
    code.open("{}", filled.empty() ? "return Type" : "Type value");
    emit_elements(code, type, type.initializer);
    code.close(";");
  }
  for (const Field* field : filled)
    code.line("draw.fill({}, {});",
              field->kind == Kind::base ? fmt::format("static_cast<{}&>(value)", field->type)
                                        : "value." + field->member,
              literal(field->name));
  if (!filled.empty()) code.line("return value;");
  code.close();
}

void emit_construction(Code& code, const Constructor& constructor) {
  using Binding = ConstructorArgument::Binding;
  std::vector<std::string> arguments;
  for (const ConstructorArgument& argument : constructor) {
    code.line("auto& {} = draw.{}(type<{}>);", argument.name,
              argument.is_size ? "size" : "argument", argument.type);
    arguments.push_back(argument.binding == Binding::modifiable
                            ? argument.name
                            : fmt::format("std::{}({})",
                                          argument.binding == Binding::moved ? "move" : "as_const",
                                          argument.name));
  }
  code.line("return Type({});", fmt::join(arguments, ", "));
}

void emit_constructors(Code& code, const TypeDescription& type) {
  code.line("static constexpr int constructors = {};", type.constructors.size());
  code.line("template <class Draw>");
  code.open("static Type construct(Draw draw, int which)");
  for (std::size_t i = 0; i + 1 < type.constructors.size(); ++i) {
    code.open("if (which == {})", i);
    emit_construction(code, type.constructors[i]);
    code.close();
  }
  emit_construction(code, type.constructors.back());
  code.close();
}

}  // namespace

void emit_description(Code& code, const TypeDescription& type) {
  code.line("template <>");
  code.open("struct metamorph::Description<{}> : ::metamorph::Described", type.type);
  code.line("using Type = {};", type.type);
  code.line("static constexpr const char* name = {};", literal(type.name));
  if (type.is_enum) {
    emit_enumerators(code, type);
  } else {
    emit_flags(code, type);
    if (!type.opaque) emit_fields(code, type);
    if (type.drawing == TypeDescription::Drawing::constructors)
      emit_constructors(code, type);
    else if (type.drawing != TypeDescription::Drawing::none)
      emit_draw(code, type);
  }
  code.close(";");
}

}  // namespace metamorph::tool
