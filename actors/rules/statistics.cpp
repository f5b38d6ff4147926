#include "actors/rules/statistics.hpp"

#include <boost/math/distributions/binomial.hpp>

#include <algorithm>
#include <map>

namespace rgc {

interval wilson_interval(int successes, int trials) {
  const double n = trials;
  const double rate = successes / n;
  const double shrink = 1 + z_95 * z_95 / n;
  const double centre = (rate + z_95 * z_95 / (2 * n)) / shrink;
  const double reach = z_95 * std::sqrt(rate * (1 - rate) / n + z_95 * z_95 / (4 * n * n)) / shrink;
  // The ends are exact, so that rounding cannot push an interval out of a band that ends at 0 or 1.
  return {successes == 0 ? 0 : centre - reach, successes == trials ? 1 : centre + reach};
}

double quantile_of(std::vector<double> values, double quantile) {
  std::ranges::sort(values);
  const double place = quantile * static_cast<double>(values.size() - 1);
  return std::lerp(values[static_cast<std::size_t>(place)],
                   values[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
}

std::optional<interval> quantile_interval(std::vector<double> values, double quantile) {
  constexpr double tail = 0.025;
  // The most values that can be cut from one end while the quantile lies beyond them that rarely.
  const auto cut = [&](double share_beyond) {
    // It takes longer than all else in a report, and a run's samples have only a few sizes.
    thread_local std::map<std::pair<std::size_t, double>, int> known;
    auto [count, is_new] = known.try_emplace({values.size(), share_beyond}, 0);
    const boost::math::binomial beyond(static_cast<double>(values.size()), share_beyond);
    while (is_new && cdf(beyond, count->second) <= tail)
      ++count->second;
    return count->second - 1;
  };
  const int below = cut(quantile);
  const int above = cut(1 - quantile);
  if (below < 0 || above < 0)
    return std::nullopt;
  std::ranges::sort(values);
  return interval{values.begin()[below], values.rbegin()[above]};
}

double paired_p_value(int first, int second) {
  return cdf(boost::math::binomial(first + second, 0.5), second);
}

bool significantly_more(int first, int second) {
  return paired_p_value(first, second) < 0.05;
}

} // namespace rgc
