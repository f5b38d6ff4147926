#pragma once

#include "actors/tuner/gaussian_process.hpp"
#include "actors/tuner/tunable_text.hpp"

#include <random>

namespace rgc {

/// The numbers that are searched, and the points that they can take.
class search_space {
public:
  /// Numbers of `start` that have no range here stay as they are.
  search_space(const std::map<std::string, number_range>& ranges, number_values start, seed stream);

  std::size_t size() const { return axes_.size(); }

  /// Where the game is now, which may lie outside the ranges.
  const search_point& origin() const { return origin_; }

  number_values values_at(const search_point& at) const;

  /// The point at which the searched numbers have these values.
  search_point point_of(const number_values& values) const;

  /// The distinct values of a number that cut its range into so many parts, with both ends.
  std::vector<double> values_along(const std::string& name, std::size_t steps) const;

  /// How big a change it is: each number's move as a share of its range, plus a charge for moving.
  double change(const search_point& at) const;

  /// A Latin hypercube: every stretch of every range is visited once.
  std::vector<search_point> spread(std::size_t count);

  /// The origin, with one or two numbers anywhere in their range.
  search_point sparse();

  /// A neighbour of `from`, often with a number put back or moved towards where it started.
  search_point near(search_point from);

private:
  struct axis {
    std::string name;
    number_range range;
    /// Values are rounded to this many per unit, so that they read as a person would write them.
    double resolution = 1;

    double share_of(double value) const { return (value - range.min) / (range.max - range.min); }
    double value_at(double share) const;
  };

  double uniform();
  search_point snapped(search_point at) const;

  std::vector<axis> axes_;
  number_values start_;
  search_point origin_;
  std::mt19937_64 random_;
};

} // namespace rgc
