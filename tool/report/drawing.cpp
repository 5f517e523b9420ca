#include "report/drawing.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

#include "report/extent.h"
#include "report/values.h"

namespace metamorph::tool::report {
namespace {

using llvm::json::Value;

struct Point {
  double x, y;
};

// A sequence of points, or one point, which with a radius is a circle.
struct Shape {
  std::string name;
  bool is_output;
  std::vector<Point> points;
  double radius = 0;
};

struct Scene {
  std::vector<Shape> shapes;
  Extent x, y;

  // The view is wider than it is high.
  double radius() const { return std::max(x.radius() / 2, y.radius()); }
};

std::optional<double> member(const Value& value, std::initializer_list<llvm::StringRef> names) {
  if (!value.getAsObject()) return std::nullopt;
  for (const llvm::StringRef name : names)
    if (const Value* found = value.getAsObject()->get(name)) return finite_number(*found);
  return std::nullopt;
}

std::optional<Point> point_of(std::optional<double> x, std::optional<double> y) {
  if (!x || !y) return std::nullopt;
  return Point{*x, *y};
}

std::optional<Point> named_point(const Value& value) {
  return point_of(member(value, {"x", "X", "x_", "lon", "lng", "longitude"}),
                  member(value, {"y", "Y", "y_", "lat", "latitude"}));
}

std::optional<Point> any_point(const Value& value) {
  const llvm::json::Array* parts = value.getAsArray();
  if (!parts || parts->size() < 2 || parts->size() > 3) return named_point(value);
  return point_of(finite_number((*parts)[0]), finite_number((*parts)[1]));
}

double radius_of(const Value& value) { return std::abs(member(value, {"radius"}).value_or(0)); }

std::optional<Point> centre_of(const Value& value) {
  if (const llvm::json::Object* object = value.getAsObject(); object && radius_of(value) > 0)
    for (const llvm::StringRef name : {"centre", "center", "position"})
      if (const Value* found = object->get(name)) return any_point(*found);
  return named_point(value);
}

std::vector<Point> sequence_of(const llvm::json::Array& elements) {
  std::vector<Point> points;
  for (const Value& element : elements) {
    const std::optional<Point> point = any_point(element);
    if (!point || radius_of(element) > 0) return {};
    points.push_back(*point);
  }
  return points;
}

void collect(const Value& value, const std::string& name, bool is_output, Scene& scene) {
  if (const std::optional<Point> centre = centre_of(value)) {
    scene.shapes.push_back({name, is_output, {*centre}, radius_of(value)});
  } else if (const llvm::json::Object* object = value.getAsObject()) {
    for (const std::string& field : names_in(*object))
      collect(*object->get(field), field, is_output, scene);
  } else if (const llvm::json::Array* elements = value.getAsArray()) {
    if (std::vector<Point> points = sequence_of(*elements); !points.empty())
      return scene.shapes.push_back({name, is_output, std::move(points)});
    for (const Value& element : *elements) collect(element, name, is_output, scene);
  }
}

Scene scene_of(const Call& call) {
  Scene scene;
  for (const std::string& name : names_in(call.inputs))
    collect(*call.inputs.get(name), name, false, scene);
  if (call.output) collect(*call.output, "output", true, scene);
  for (const Shape& shape : scene.shapes)
    for (const Point& point : shape.points)
      for (const double edge : {-shape.radius, shape.radius}) {
        scene.x.include(point.x + edge);
        scene.y.include(point.y + edge);
      }
  return scene;
}

// Puts the middle of a scene in the middle of the view, with y upwards.
struct View {
  static constexpr double half_size = 100;
  Point middle;
  double radius;

  double scaled(double length) const { return radius > 0 ? length / radius * half_size : 0; }
  Point place(Point point) const {
    return {scaled(point.x - middle.x), scaled(middle.y - point.y)};
  }
};

Html draw_sequence(const Shape& shape, const View& view) {
  Html corners, dots;
  for (const Point& point : shape.points) {
    const Point at = view.place(point);
    corners += html("{:.1f},{:.1f} ", at.x, at.y);
    // The first point is larger, to show the direction.
    dots += html(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", at.x, at.y, dots.empty() ? 3 : 1.3);
  }
  return html(R"(<polyline points="{}"/>{})", corners, dots);
}

Html draw_shape(const Shape& shape, const View& view) {
  if (shape.points.size() > 1) return draw_sequence(shape, view);
  const Point at = view.place(shape.points.front());
  if (shape.radius > 0)
    return html(R"(<circle class="area" cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", at.x, at.y,
                view.scaled(shape.radius));
  return html(
      R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="4"/><text x="{0:.1f}" y="{1:.1f}" dy="-9">{2})"
      "</text>",
      at.x, at.y, shape.name);
}

Html draw_scene(const Scene& scene, double radius) {
  if (scene.shapes.empty()) return {};
  const View view{{scene.x.middle(), scene.y.middle()}, radius};
  Html shapes;
  for (const Shape& shape : scene.shapes)
    shapes += html(R"(<g class="{}"><title>{}</title>{}</g>)", shape.is_output ? "output" : "input",
                   shape.name, draw_shape(shape, view));
  return html(
      R"(<figure class="drawing"><svg viewBox="-235 -120 470 240" role="img" aria-label="Points">)"
      R"({}</svg><figcaption><span class="input">input</span> <span class="output">output</span> )"
      "x {:.7g} to {:.7g}, y {:.7g} to {:.7g}</figcaption></figure>",
      shapes, scene.x.low, scene.x.high, scene.y.low, scene.y.high);
}

}  // namespace

std::vector<Html> draw_calls(const std::vector<const Call*>& calls) {
  std::vector<Scene> scenes;
  double radius = 0;
  bool has_sequence = false;
  for (const Call* call : calls) {
    const Scene& scene = scenes.emplace_back(scene_of(*call));
    radius = std::max(radius, scene.radius());
    has_sequence |= llvm::any_of(scene.shapes, [](const Shape& s) { return s.points.size() > 1; });
  }
  if (!has_sequence || !std::isfinite(radius)) return {};
  std::vector<Html> pictures;
  for (const Scene& scene : scenes) pictures.push_back(draw_scene(scene, radius));
  return pictures;
}

}  // namespace metamorph::tool::report
