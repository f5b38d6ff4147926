#include "actors/tuner/search_space.hpp"

#include <algorithm>
#include <set>

namespace rgc {

double search_space::axis::value_at(double share) const {
  const double value = std::lerp(range.min, range.max, share);
  const double rounded = resolution < 1
                             ? std::round(value * resolution) * std::round(1 / resolution)
                             : std::round(value * resolution) / resolution;
  // Adding zero turns a negative zero into a plain one.
  return std::clamp(rounded, range.min, range.max) + 0.0;
}

search_space::search_space(const std::map<std::string, number_range>& ranges, number_values start,
                           seed stream)
    : start_(std::move(start)), random_(number_of(stream)) {
  constexpr double fewest_steps = 100;
  for (const auto& [name, range] : ranges) {
    const double resolution =
        std::pow(10, std::ceil(std::log10(fewest_steps / (range.max - range.min))));
    axes_.push_back({name, range, range.whole ? std::min(resolution, 1.0) : resolution});
    origin_.push_back(axes_.back().share_of(start_.at(name)));
  }
}

number_values search_space::values_at(const search_point& at) const {
  auto values = start_;
  for (std::size_t index = 0; index < size(); ++index)
    if (at[index] != origin_[index])
      values[axes_[index].name] = axes_[index].value_at(at[index]);
  return values;
}

search_point search_space::point_of(const number_values& values) const {
  search_point at;
  at.reserve(size());
  for (const auto& each : axes_)
    at.push_back(each.share_of(values.at(each.name)));
  return at;
}

std::vector<double> search_space::values_along(const std::string& name, std::size_t steps) const {
  const auto& along = *std::ranges::find(axes_, name, &axis::name);
  std::set<double> values{along.range.min, along.range.max};
  for (std::size_t step = 1; step < steps; ++step)
    values.insert(along.value_at(static_cast<double>(step) / static_cast<double>(steps)));
  return {values.begin(), values.end()};
}

double search_space::change(const search_point& at) const {
  constexpr double charge_for_moving = 0.1;
  double total = 0;
  for (std::size_t index = 0; index < size(); ++index)
    if (at[index] != origin_[index])
      total += charge_for_moving + std::abs(at[index] - origin_[index]);
  return total;
}

double search_space::uniform() {
  return std::ldexp(static_cast<double>(random_() >> 11), -53);
}

search_point search_space::snapped(search_point at) const {
  for (std::size_t index = 0; index < size(); ++index)
    if (at[index] != origin_[index])
      at[index] = axes_[index].share_of(axes_[index].value_at(at[index]));
  return at;
}

std::vector<search_point> search_space::spread(std::size_t count) {
  std::vector points(count, origin_);
  for (std::size_t index = 0; index < size(); ++index)
    for (std::size_t row = 0; row < count; ++row) {
      points[row][index] = (static_cast<double>(row) + uniform()) / static_cast<double>(count);
      std::swap(points[row][index], points[random_() % (row + 1)][index]);
    }
  for (auto& point : points)
    point = snapped(std::move(point));
  return points;
}

search_point search_space::sparse() {
  auto at = origin_;
  for (int move = 0; move < 2; ++move)
    at[random_() % size()] = uniform();
  return snapped(std::move(at));
}

search_point search_space::near(search_point from) {
  const double reach = std::pow(0.02, uniform());
  const double pull = uniform() < 0.25 ? uniform() : 0;
  const auto certain = random_() % size();
  for (std::size_t index = 0; index < size(); ++index) {
    auto& share = from[index];
    const bool moved = share != origin_[index];
    share = std::lerp(share, origin_[index], pull);
    if (moved && uniform() < 0.15)
      share = origin_[index];
    else if (index == certain || (moved && uniform() < 0.5))
      share += reach * (2 * uniform() - 1);
  }
  return snapped(std::move(from));
}

} // namespace rgc
