#include "actors/tuner/target_model.hpp"

#include "actors/rules/play_statistics.hpp"
#include "actors/rules/statistics.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace rgc {
namespace {

/// A band too narrow for the playtest is aimed at its middle, and left to a longer one to confirm.
constexpr double widest_margin = 0.3;
constexpr double no_limit = 1e6;
constexpr double least_variance = 1e-8;

double variance_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double sum = 0;
  for (const double value : values)
    sum += (value - mean) * (value - mean);
  return sum / std::max(count - 1, 1.0);
}

double squared_distance(const search_point& a, const search_point& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                            [](double x, double y) { return (x - y) * (x - y); });
}

} // namespace

double log_normal_cdf(double z) {
  // Far out, erfc underflows; this is the leading term of its tail.
  return z < -30 ? -z * z / 2 - std::log(-z) : std::log(std::erfc(-z / std::numbers::sqrt2) / 2);
}

target_model::target_model(target band, int episodes)
    : band_(std::move(band)), what_(measure_of(band_)), episodes_(episodes) {}

/// Like a logarithm away from zero, since times and scores tend to scale rather than shift.
double target_model::scaled(double value) const {
  const double knee = std::min(band_.max - band_.min, std::max(std::abs(band_.min), 1.0)) / 4;
  return std::asinh(value / (knee > 0 ? knee : 1));
}

void target_model::fit(const std::vector<trial>& trials) {
  // The variance of a sample quantile of a normal variable, relative to that of its mean.
  const double inefficiency = what_.quantile == 0.5 ? 1.57 : 2.92;
  std::vector<point_reading> readings;
  std::vector<double> counts;
  scatter_.clear();
  for (const auto& tried : trials) {
    auto samples = samples_of(what_, tried.episodes);
    if (samples.empty())
      continue;
    const auto count = static_cast<double>(samples.size());
    if (what_.is_win_rate()) {
      readings.push_back({tried.at, estimate_of(what_, samples), count});
      continue;
    }
    std::ranges::transform(samples, samples.begin(), [&](double value) { return scaled(value); });
    scatter_.emplace_back(tried.at, inefficiency * variance_of(samples));
    readings.push_back({tried.at, estimate_of(what_, samples)});
    counts.push_back(count);
  }
  // A few episodes that agree do not show that a number is exact, where it scatters elsewhere. They
  // count as if one more had scattered as usual.
  double usual = 0;
  for (const auto& [at, variance] : scatter_)
    usual += variance / static_cast<double>(scatter_.size());
  for (std::size_t index = 0; index < counts.size(); ++index) {
    auto& variance = scatter_[index].second;
    if (variance < least_variance)
      variance = usual / counts[index];
    readings[index].variance = variance / counts[index] + least_variance;
  }
  process_.fit(std::move(readings));
}

std::array<target_model::edge, 2> target_model::rate_edges() const {
  const double width = band_.max - band_.min;
  const bool two_sided = band_.min > 0 && band_.max < 1;
  const auto edge_at = [&](double bound, double inwards) {
    // Wilson's interval ends at the bound when the estimate is this far from it.
    const double margin = std::min(z_95 * std::sqrt(bound * (1 - bound) / episodes_),
                                   width * (two_sided ? widest_margin : 2 * widest_margin));
    const double rate = std::clamp(bound + inwards * margin, 0.01, 0.99);
    return edge{std::log(rate / (1 - rate)),
                margin / z_95 / (rate * (1 - rate)) * (two_sided ? 1 : 0.7)};
  };
  return {band_.min > 0 ? edge_at(band_.min, 1) : edge{-no_limit},
          band_.max < 1 ? edge_at(band_.max, -1) : edge{no_limit}};
}

std::array<target_model::edge, 2> target_model::quantile_edges(const search_point& at) const {
  const double low = scaled(band_.min);
  const double high = scaled(band_.max);
  const auto nearest = std::ranges::min_element(
      scatter_, {}, [&](const auto& each) { return squared_distance(each.first, at); });
  const double error = nearest == scatter_.end() ? 0 : std::sqrt(nearest->second / episodes_);
  const double margin = std::min(z_95 * error, (high - low) * widest_margin);
  // A band includes its ends, and a number that does not scatter may sit exactly on one.
  constexpr double slack = 1e-3;
  return {edge{low + margin - slack, margin / z_95}, edge{high - margin + slack, margin / z_95}};
}

double target_model::miss(const search_point& at) const {
  const double mean = process_.predict(at).mean;
  const auto [low, high] = what_.is_win_rate() ? rate_edges() : quantile_edges(at);
  // A band of middling win rates is about two wide in log-odds.
  const double width =
      what_.is_win_rate() ? 2 : std::max(scaled(band_.max) - scaled(band_.min), 0.1);
  return std::max({low.limit - mean, mean - high.limit, 0.0}) / width;
}

double target_model::log_chance(const search_point& at) const {
  const auto [mean, variance] = process_.predict(at);
  const auto [low, high] = what_.is_win_rate() ? rate_edges() : quantile_edges(at);
  const double above_low = (mean - low.limit) / std::sqrt(variance + low.error * low.error);
  const double below_high = (high.limit - mean) / std::sqrt(variance + high.error * high.error);
  // Φ(a) + Φ(b) − 1, taken from the nearer edge so that nothing cancels.
  const double near = log_normal_cdf(std::min(above_low, below_high));
  const double far = log_normal_cdf(-std::max(above_low, below_high));
  return near + std::log(std::max(1 - std::exp(far - near), 1e-3));
}

} // namespace rgc
