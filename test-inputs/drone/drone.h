// No one knows the right flight through a given world, but an equivalent world must give the
// equivalent flight.
#pragma once

#include <metamorph/annotations.h>

#include <cmath>
#include <vector>

// In metres; z is the height above the ground.
struct Point {
  double x, y, z;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Point operator*(Point a, double k) { return {a.x * k, a.y * k, a.z * k}; }
inline double length(Point a) { return std::sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }

// A dome on the ground.
struct Obstacle {
  Point centre;
  double radius;
};

struct World {
  Point start, pad;
  std::vector<Obstacle> obstacles;
};

enum class Outcome { landed, collided, out_of_battery };

struct Flight {
  Outcome outcome;
  std::vector<Point> path;  // The position each second, and the last.
};

constexpr double sensor_range = 4;
constexpr double top_speed = 4;

// Takes off, flies around or over the obstacles, and lands on the pad.
MT_INCLUDE("drone_relations.h")
MT_INPUT(world, random_world())
MT_RELATION(lands, then(before.outcome == Outcome::landed && before.path.size() < 60 &&
                        length(before.path.back() - world.pad) < 0.25))
MT_RELATION(flown_again, when())
MT_RELATION(rotated, when(double degrees = mt::pick(1, 359); move(world, rotation(degrees))),
            then(mt::close(moved(after, rotation(-degrees)), before, 1e-6)))
MT_RELATION(translated, when(Point offset = random_offset(); move(world, translation(offset))),
            then(mt::close(moved(after, translation(offset * -1)), before, 1e-6)))
MT_RELATION(mirrored, when(move(world, mirror)), then(mt::close(moved(after, mirror), before)))
MT_RELATION(reordered, when(mt::permute(world.obstacles)), then(mt::close(after, before, 1e-6)))
MT_RELATION(distant_obstacle, when(mt::insert(world.obstacles, obstacle_far_from(before.path))))
Flight fly(const World& world);
