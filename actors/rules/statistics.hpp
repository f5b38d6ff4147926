#pragma once

#include "messages/report.hpp"

namespace rgc {

/// How many standard errors a 95% interval reaches to either side.
inline constexpr double z_95 = 1.959964;

/// The 95% Wilson interval of a rate.
interval wilson_interval(int successes, int trials);

/// A quantile of a sample that is not empty, interpolated between its order statistics.
double quantile_of(std::vector<double> values, double quantile);

/// A distribution-free 95% interval of a quantile, or nothing if the sample is too small for one.
std::optional<interval> quantile_interval(std::vector<double> values, double quantile);

/// McNemar's exact one-sided test: the chance that at least `first` of the pairs that disagree
/// would fall on the first side if both sides were alike.
double paired_p_value(int first, int second);

/// Whether that chance is under 5%.
bool significantly_more(int first, int second);

} // namespace rgc
