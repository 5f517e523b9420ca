#include "llvm/ADT/StringExtras.h"

#include "report/charts.h"
#include "report/difference.h"
#include "report/drawing.h"
#include "report/page.h"
#include "report/values.h"

namespace metamorph::tool::report {
namespace {

using llvm::json::Value;

Html fact(std::string_view name, const std::string& text, std::string_view style = "") {
  if (text.empty()) return {};
  return html("<dt>{}</dt><dd><code class=\"{}\">{}</code></dd>\n", name, style, text);
}

Html value_cell(const Html& value) { return html("<td><div class=\"value\">{}</div></td>", value); }

Html lone_cell(const Value* value, std::string_view if_missing) {
  if (!value) return html("<td class=\"missing\">{}</td>", if_missing);
  return value_cell(compare_values(*value, *value).left);
}

// `values` has the source's value, then the follow-up's if the relation has one.
Html value_row(std::string_view name, const std::vector<const Value*>& values,
               std::string_view if_missing) {
  Html cells;
  if (values.size() == 2 && values[0] && values[1]) {
    const Difference difference = compare_values(*values[0], *values[1]);
    cells = html("{}{}", value_cell(difference.left), value_cell(difference.right));
  } else {
    for (const Value* value : values) cells += lone_cell(value, if_missing);
  }
  return html("<tr><th>{}</th>{}</tr>\n", name, cells);
}

Html calls_table(const Counterexample& example) {
  std::vector<const Call*> calls{&example.source};
  if (example.follow_up) calls.push_back(&*example.follow_up);
  const auto from_each = [&](auto part) {
    std::vector<const Value*> values;
    for (const Call* call : calls) values.push_back(part(*call));
    return values;
  };

  Html rows;
  for (const std::string& name : names_in(calls.front()->inputs, calls.back()->inputs))
    rows += value_row(name, from_each([&](const Call& c) { return c.inputs.get(name); }), "");
  rows += value_row("→ output",
                    from_each([](const Call& c) { return c.output ? &*c.output : nullptr; }),
                    "did not return");
  Html pictures;
  for (const Html& picture : draw_calls(calls)) pictures += html("<td>{}</td>", picture);
  if (!pictures.empty()) rows += html("<tr><th></th>{}</tr>\n", pictures);
  return html("<table class=\"calls\">\n<tr><th></th><th>source</th>{}</tr>\n{}</table>\n",
              example.follow_up ? html("<th>follow-up</th>") : Html(), rows);
}

// What `then` compared, unless that was just the two outputs.
Html sides_table(const Counterexample& example) {
  if (!example.sides) return {};
  const auto& [left, right, comparison] = *example.sides;
  if (example.follow_up && example.follow_up->output == left && example.source.output == right)
    return {};
  return html(
      "<table class=\"calls\">\n<tr><th></th><th>left side</th><th>right side</th></tr>\n"
      "{}</table>\n",
      value_row(comparison, {&left, &right}, ""));
}

Html evidence(const Counterexample& example) {
  Html facts;
  for (const std::string& name : names_in(example.drawn))
    facts += fact("with", name + " = " + to_text(*example.drawn.get(name)));
  facts += fact("cause", example.detail);
  for (const std::string& note : example.notes) facts += fact("note", note);
  facts += fact("reached by", llvm::join(example.steps, "\n"));
  facts += fact("printed", example.printed);
  facts += fact("replay", example.command, "command");
  return html("{}{}<dl>{}</dl>\n", calls_table(example), sides_table(example), facts);
}

Html failure(const Relation& relation) {
  if (relation.held()) return {};
  const Html message =
      relation.message.empty() ? Html() : html("<pre>{}</pre>\n", relation.message);
  if (!relation.counterexample) return message;
  Html result = evidence(*relation.counterexample);
  if (!message.empty())
    result += html("<details><summary>As the test printed it</summary>{}</details>\n", message);
  return result;
}

Html statement(const Relation& relation) {
  const std::string place =
      relation.file.empty() ? "" : fmt::format("{}:{}", relation.file, relation.line);
  return html("<dl>{}{}{}{}</dl>\n", fact("at", place), fact("when", relation.when),
              fact("then", relation.then), fact("seed", llvm::join(relation.seeds, ", ")));
}

}  // namespace

Html relation_section(const Relation& relation) {
  return html(
      "<details class=\"relation {}\"{}>\n<summary><span class=\"verdict\">{}</span> "
      "<span class=\"test\">{}</span> <span class=\"counts\">{}, {} discarded</span></summary>\n"
      "{}{}<div class=\"charts\">{}{}</div>\n</details>\n",
      relation.held() ? "held" : "failed", relation.held() ? "" : " open", relation.verdict,
      relation.test, counted(relation.checks, "check"), grouped(relation.discarded),
      statement(relation), failure(relation), size_histogram(relation.sizes),
      output_plot(relation));
}

}  // namespace metamorph::tool::report
