#pragma once

#include <memory>
#include <vector>

namespace rgc {

/// Tunable numbers, each scaled so that its range runs from 0 to 1.
using search_point = std::vector<double>;

/// What play at one point showed of one quantity.
struct point_reading {
  search_point at;
  /// For a rate, the share of `trials` that succeeded; otherwise the quantity itself.
  double value = 0;
  /// Zero for a quantity that is not a rate.
  double trials = 0;
  /// Of `value`, for a quantity that is not a rate.
  double variance = 0;
};

struct belief {
  double mean = 0;
  double variance = 0;
};

/// A smooth model of a noisy quantity: a linear trend plus a Matérn 5/2 process with a length scale
/// for each number. A rate is modelled by its log-odds, through Laplace's approximation, so that
/// the plateaus of "always won" and "never won" still show which way the middle lies.
/// (Rasmussen and Williams, Gaussian Processes for Machine Learning, chapters 2, 3 and 5.)
class gaussian_process {
public:
  gaussian_process();
  gaussian_process(gaussian_process&&) noexcept;
  ~gaussian_process();

  /// Takes readings of one kind at distinct points, and refines the scales of the previous fit.
  void fit(std::vector<point_reading> readings);

  belief predict(const search_point& at) const;

private:
  struct model;
  std::unique_ptr<model> model_;
};

} // namespace rgc
