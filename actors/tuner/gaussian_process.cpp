#include "actors/tuner/gaussian_process.hpp"

// Sums are then taken in one order on every processor, so a search takes the same path on each.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Cholesky>

#include <cmath>
#include <utility>

namespace rgc {

struct gaussian_process::model {
  using vector = Eigen::VectorXd;
  using matrix = Eigen::MatrixXd;

  /// The first entries of `scales`; a length scale for each number follows.
  enum scale : Eigen::Index { trend, bumps, roughness, first_length };

  std::vector<point_reading> readings;
  /// What a typical difference between two points amounts to, and the value that they vary around.
  double unit = 1;
  double centre = 0;
  vector scales;
  /// The readings as Gaussian observations of the modelled quantity.
  vector observed;
  vector noise;
  Eigen::LLT<matrix> factor;
  vector weights;

  static vector typical_scales(std::size_t numbers) {
    vector typical = vector::Constant(first_length + static_cast<Eigen::Index>(numbers),
                                      0.35 * std::sqrt(numbers + 1));
    typical.head(first_length) << 2.0, 0.7, 0.04;
    return typical;
  }

  double covariance(const search_point& a, const search_point& b) const {
    double along = 0;
    double squared = 0;
    for (std::size_t axis = 0; axis < a.size(); ++axis) {
      const double step =
          (a[axis] - b[axis]) / scales[first_length + static_cast<Eigen::Index>(axis)];
      along += (a[axis] - 0.5) * (b[axis] - 0.5);
      squared += step * step;
    }
    const double reach = std::sqrt(5 * squared);
    const double matern = (1 + reach + reach * reach / 3) * std::exp(-reach);
    const double own = squared == 0 ? scales[roughness] * scales[roughness] : 0;
    return unit * unit *
           (1 + scales[trend] * scales[trend] * along + scales[bumps] * scales[bumps] * matern +
            own);
  }

  vector covariances_with(const search_point& at) const {
    vector column(readings.size());
    for (std::size_t row = 0; row < readings.size(); ++row)
      column[static_cast<Eigen::Index>(row)] = covariance(readings[row].at, at);
    return column;
  }

  matrix prior() const {
    matrix all(observed.size(), observed.size());
    for (Eigen::Index column = 0; column < all.cols(); ++column)
      all.col(column) = covariances_with(readings[static_cast<std::size_t>(column)].at);
    return all;
  }

  void solve(matrix prior) {
    prior.diagonal() += noise;
    weights = factor.compute(prior).solve(observed);
  }

  /// Newton's method for the most likely log-odds, each step of which is a regression.
  void linearise_rates(const matrix& prior) {
    constexpr int steps = 12;
    vector log_odds = vector::Zero(observed.size());
    for (int step = 0; step < steps; ++step) {
      for (Eigen::Index row = 0; row < observed.size(); ++row) {
        const auto& seen = readings[static_cast<std::size_t>(row)];
        const double rate = 1 / (1 + std::exp(-log_odds[row]));
        const double slope = std::max(rate * (1 - rate), 1e-4);
        observed[row] = log_odds[row] + (seen.value - rate) / slope;
        noise[row] = 1 / (seen.trials * slope);
      }
      solve(prior);
      // Bounded steps keep it from overshooting on a plateau.
      log_odds += (prior * weights - log_odds).cwiseMax(-2.0).cwiseMin(2.0);
    }
  }

  /// The log marginal likelihood, plus a log-normal prior that steadies the scales on little data.
  double evidence() {
    solve(prior());
    const auto typical = typical_scales(readings.front().at.size());
    return -0.5 * observed.dot(weights) - factor.matrixLLT().diagonal().array().log().sum() -
           0.5 * (scales.array() / typical.array()).log().square().sum();
  }

  void refine_scales() {
    double best = evidence();
    for (auto& scale : scales)
      for (const double factor_tried : {1.6, 1 / 1.6}) {
        const double before = std::exchange(scale, scale * factor_tried);
        if (const double tried = evidence(); tried > best) {
          best = tried;
          break;
        }
        scale = before;
      }
  }
};

gaussian_process::gaussian_process() : model_(std::make_unique<model>()) {}
gaussian_process::gaussian_process(gaussian_process&&) noexcept = default;
gaussian_process::~gaussian_process() = default;

void gaussian_process::fit(std::vector<point_reading> readings) {
  auto& fitted = *model_;
  fitted.readings = std::move(readings);
  if (fitted.readings.empty())
    return;
  const auto count = std::ssize(fitted.readings);
  if (fitted.scales.size() == 0)
    fitted.scales = model::typical_scales(fitted.readings.front().at.size());
  fitted.observed.resize(count);
  fitted.noise.resize(count);
  if (fitted.readings.front().trials > 0) {
    constexpr double typical_log_odds = 4;
    fitted.unit = typical_log_odds;
    fitted.linearise_rates(fitted.prior());
    fitted.refine_scales();
    fitted.linearise_rates(fitted.prior());
    return;
  }
  for (Eigen::Index row = 0; row < count; ++row) {
    fitted.observed[row] = fitted.readings[static_cast<std::size_t>(row)].value;
    fitted.noise[row] = fitted.readings[static_cast<std::size_t>(row)].variance;
  }
  fitted.centre = fitted.observed.mean();
  fitted.observed.array() -= fitted.centre;
  fitted.unit = std::max(fitted.observed.norm() / std::sqrt(count), 1e-3);
  fitted.refine_scales();
  fitted.solve(fitted.prior());
}

belief gaussian_process::predict(const search_point& at) const {
  const auto& fitted = *model_;
  if (fitted.readings.empty())
    return {0, 1};
  const model::vector known = fitted.covariances_with(at);
  const double explained = known.dot(fitted.factor.solve(known));
  return {fitted.centre + known.dot(fitted.weights),
          std::max(fitted.covariance(at, at) - explained, 1e-12)};
}

} // namespace rgc
