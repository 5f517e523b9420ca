// Generators and transformations for drone.h. Only the tests include this.
#pragma once

#include <metamorph/metamorph.h>

#include <algorithm>

#include "drone.h"

inline Point random_place(Point near, int spread) {
  return near +
         Point{1.0 * metamorph::pick(-spread, spread), 1.0 * metamorph::pick(-spread, spread), 0};
}

inline Obstacle random_obstacle(Point near, int spread) {
  return {random_place(near, spread), 1.0 * metamorph::pick(4, 7)};
}

inline bool is_clear_of(const Obstacle& obstacle, const std::vector<Point>& places, double gap) {
  return std::all_of(places.begin(), places.end(), [&](Point place) {
    return length(place - obstacle.centre) > obstacle.radius + gap;
  });
}

// Obstacles crowd the middle of the route, and leave room to take off and to land.
inline World random_world() {
  World world{random_place({0, 0, 0}, 10), random_place({50, 0, 0}, 20), {}};
  const Point middle{std::round((world.start.x + world.pad.x) / 2),
                     std::round((world.start.y + world.pad.y) / 2), 0};
  for (const Obstacle& obstacle :
       metamorph::vector(0, 8, [&] { return random_obstacle(middle, 12); }))
    if (is_clear_of(obstacle, {world.start, world.pad}, sensor_range))
      world.obstacles.push_back(obstacle);
  return world;
}

// Between two points of its path the drone stays within a second's flight of them.
inline Obstacle obstacle_far_from(const std::vector<Point>& path) {
  const Obstacle obstacle = random_obstacle({25, 25, 0}, 40);
  metamorph::assume(is_clear_of(obstacle, path, sensor_range + top_speed));
  return obstacle;
}

// As large as the coordinates of a national map grid.
inline Point random_offset() { return random_place({0, 0, 0}, 5'000'000); }

inline auto rotation(double degrees) {
  const double radians = degrees * std::acos(-1.0) / 180;
  return [c = std::cos(radians), s = std::sin(radians)](Point p) {
    return Point{c * p.x - s * p.y, s * p.x + c * p.y, p.z};
  };
}

inline auto translation(Point offset) {
  return [offset](Point p) { return p + offset; };
}

inline Point mirror(Point p) { return {p.x, -p.y, p.z}; }

template <class Motion>
void move(World& world, Motion motion) {
  world.start = motion(world.start);
  world.pad = motion(world.pad);
  for (Obstacle& obstacle : world.obstacles) obstacle.centre = motion(obstacle.centre);
}

template <class Motion>
Flight moved(Flight flight, Motion motion) {
  for (Point& position : flight.path) position = motion(position);
  return flight;
}
