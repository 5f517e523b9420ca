#include "drone.h"

#include <algorithm>
#include <random>

#include "../common/planted.h"

namespace {

constexpr int steps_per_second = 10;
constexpr int battery_seconds = 120;
constexpr double cruising_height = 3;
constexpr double cruising_speed = 3;
constexpr double pad_radius = 0.2;

// The share of the gap between its velocity and the wanted one that the drone closes in a step.
constexpr double agility = 0.4;

Point limited(Point velocity, double speed) {
  if (planted("limits_each_axis"))
    return {std::clamp(velocity.x, -speed, speed), std::clamp(velocity.y, -speed, speed),
            std::clamp(velocity.z, -speed, speed)};
  return velocity * (speed / std::max(speed, length(velocity)));
}

// The pad is the origin. The drone comes down as it gets near.
Point approach(Point position) {
  const Point ahead{-position.x, -position.y, 0};
  const double height = std::min(cruising_height, length(ahead));
  return limited(ahead, cruising_speed) + Point{0, 0, std::max(-1.5, height - position.z)};
}

// From 0 at the limit of the sensor to 1 at the surface.
double urgency(double clearance) {
  if (planted("unlimited_sensor")) return 1 / (1 + clearance * clearance);
  const double nearness = std::max(0.0, 1 - clearance / sensor_range);
  return nearness * nearness;
}

// Away and upwards, so that an obstacle dead ahead, or a wall of them, is flown over.
Point avoidance(Point position, const std::vector<Obstacle>& obstacles) {
  Point push{0, 0, 0};
  for (const Obstacle& obstacle : obstacles) {
    const Point away = position - obstacle.centre;
    const double weight = urgency(length(away) - obstacle.radius);
    Point escape = away * (8 / length(away)) + Point{0, 0, 8};
    if (planted("veers_left")) escape = escape + Point{away.y, -away.x, 0};
    push = push + escape * weight;
    if (planted("sees_one_obstacle") && weight > 0) break;
  }
  return push;
}

Point jitter() {
  static std::mt19937 engine(std::random_device{}());
  std::uniform_real_distribution<double> noise(-0.01, 0.01);
  return {noise(engine), noise(engine), 0};
}

Point in_single_precision(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

Point wanted_velocity(Point position, Point pad, const std::vector<Obstacle>& obstacles) {
  if (planted("single_precision_fix")) position = in_single_precision(position + pad) - pad;
  if (planted("unseeded_jitter")) position = position + jitter();
  return limited(approach(position) + avoidance(position, obstacles), top_speed);
}

bool collides(Point position, const std::vector<Obstacle>& obstacles) {
  return position.z < 0 ||
         std::any_of(
             obstacles.begin(), obstacles.end(),
             [&](const Obstacle& o) { return length(position - o.centre) < o.radius; });
}

}  // namespace

Flight fly(const World& world) {
  // Measuring from the pad keeps the precision that large map coordinates would lose.
  std::vector<Obstacle> obstacles = world.obstacles;
  for (Obstacle& obstacle : obstacles) obstacle.centre = obstacle.centre - world.pad;
  Point position = world.start - world.pad;
  Point velocity{0, 0, 0};

  Flight flight{Outcome::out_of_battery, {}};
  for (int step = 0; step < battery_seconds * steps_per_second; ++step) {
    if (step % steps_per_second == 0) flight.path.push_back(position + world.pad);
    velocity = velocity + (wanted_velocity(position, world.pad, obstacles) - velocity) * agility;
    position = position + velocity * (1.0 / steps_per_second);
    if (length(position) < pad_radius) flight.outcome = Outcome::landed;
    if (collides(position, obstacles)) flight.outcome = Outcome::collided;
    if (flight.outcome != Outcome::out_of_battery) break;
  }
  flight.path.push_back(position + world.pad);
  return flight;
}
