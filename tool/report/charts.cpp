#include "report/charts.h"

#include <algorithm>

#include "report/extent.h"
#include "report/values.h"

namespace metamorph::tool::report {
namespace {

// The plotting area, inside a view of 360 by 190.
constexpr double left = 76, top = 10, width = 274, height = 144;
constexpr double bottom = top + height;

Html chart(std::string_view title, const Html& content) {
  return html(
      R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 360 190" role="img" aria-label="{0}">)"
      R"(<path class="axis" d="M{1} {2}V{3}h{4}"/>{5}</svg></figure>)",
      title, left, top, bottom, width, content);
}

Html label(double x, double y, std::string_view anchor, const std::string& text) {
  return html(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, text);
}

Html vertical_label(double y, const std::string& text) { return label(left - 6, y, "end", text); }

std::string bounds_text(const SizeRange& range) {
  if (range.from == range.to) return std::to_string(range.from);
  return fmt::format("{}–{}", range.from, range.to);
}

std::optional<std::array<double, 2>> failing_outputs(const Relation& relation) {
  const std::optional<Counterexample>& example = relation.counterexample;
  if (!example || !example->source.output || !example->follow_up || !example->follow_up->output)
    return std::nullopt;
  const auto before = finite_number(*example->source.output);
  const auto after = finite_number(*example->follow_up->output);
  if (!before || !after) return std::nullopt;
  return {{*before, *after}};
}

Html axis_labels(const Extent& extent) {
  const std::string low = fmt::format("{:.3g}", extent.low);
  const std::string high = fmt::format("{:.3g}", extent.high);
  Html labels = label(left, bottom + 14, "start", low);
  labels += label(left + width, bottom + 14, "end", high);
  labels += label(left + width / 2, bottom + 28, "middle", "before");
  labels += vertical_label(bottom, low);
  labels += vertical_label(top + 8, high);
  labels += vertical_label(top + height / 2, "after");
  return labels;
}

}  // namespace

Html size_histogram(const std::vector<SizeRange>& sizes) {
  std::uint64_t most = 0;
  for (const SizeRange& range : sizes) most = std::max(most, range.count);
  if (most == 0) return {};

  constexpr std::size_t most_labels = 7;
  const std::size_t label_step = (sizes.size() + most_labels - 1) / most_labels;
  const double slot = width / sizes.size();
  const double bar = std::min(slot * 0.85, 48.0);
  Html content = vertical_label(top + 8, grouped(most));
  content += label(left + width / 2, bottom + 28, "middle", "elements in the source's input");
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const double middle = left + (i + 0.5) * slot;
    const double tall = sizes[i].count ? std::max(1.0, height * sizes[i].count / most) : 0;
    content += html(R"(<rect class="bar" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">)"
                    "<title>{}: {}</title></rect>",
                    middle - bar / 2, bottom - tall, bar, tall, bounds_text(sizes[i]),
                    counted(sizes[i].count, "case"));
    if (i % label_step == 0) content += label(middle, bottom + 14, "middle", bounds_text(sizes[i]));
  }
  return chart("Input sizes", content);
}

Html output_plot(const Relation& relation) {
  std::vector<std::array<double, 2>> points = relation.outputs;
  const auto failing = failing_outputs(relation);
  if (failing) points.push_back(*failing);
  if (points.empty()) return {};

  // The axes share one range, so that the diagonal is `after == before`.
  Extent extent;
  for (const auto& point : points)
    for (const double value : point) extent.include(value);
  Html content = axis_labels(extent);
  content += html(R"(<path class="diagonal" d="M{} {}l{} {}"/>)", left, bottom, width, -height);
  for (const auto& point : points) {
    const bool fails = failing && &point == &points.back();
    content += html(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}"/>)",
                    fails ? "failing" : "check", left + width * extent.fraction(point[0]),
                    bottom - height * extent.fraction(point[1]), fails ? 4 : 2);
  }
  return chart("Outputs", content);
}

}  // namespace metamorph::tool::report
