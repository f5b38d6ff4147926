#include "actors/rules/clear_answers.hpp"

#include "actors/rules/fault_weighing.hpp"
#include "actors/rules/play_statistics.hpp"
#include "actors/rules/policy_choice.hpp"
#include "actors/rules/statistics.hpp"
#include "messages/profile.hpp"

#include <boost/math/distributions/binomial.hpp>

#include <algorithm>

namespace rgc {
namespace {

double error_allowed_at(int look) {
  return 0.05 / look / (look + 1);
}

/// Whether `count` of `trials` is too few to have come at this rate.
bool is_surely_below(std::ptrdiff_t count, std::ptrdiff_t trials, double rate, double error) {
  return cdf(boost::math::binomial(static_cast<double>(trials), std::clamp(rate, 0.0, 1.0)),
             static_cast<double>(count)) < error;
}

bool target_is_clear(const target& band, const std::vector<episode_summary>& episodes,
                     double error) {
  const auto what = measure_of(band);
  const auto samples = samples_of(what, episodes);
  const auto size = std::ssize(samples);
  if (size == 0)
    return false;
  const auto count_below = [&](double bound, bool or_equal) {
    return std::ranges::count_if(
        samples, [&](double value) { return value < bound || (or_equal && value == bound); });
  };
  // Both say where the true value lies, by an exact binomial test.
  const auto is_above = [&](double bound, bool or_equal) {
    return what.is_win_rate()
               ? (or_equal && bound <= 0) ||
                     is_surely_below(count_below(1, false), size, 1 - bound, error)
               : is_surely_below(count_below(bound, !or_equal), size, what.quantile, error);
  };
  const auto is_below = [&](double bound, bool or_equal) {
    return what.is_win_rate()
               ? (or_equal && bound >= 1) ||
                     is_surely_below(size - count_below(1, false), size, bound, error)
               : is_surely_below(size - count_below(bound, or_equal), size, 1 - what.quantile,
                                 error);
  };
  return (is_above(band.min, true) && is_below(band.max, true)) || is_below(band.min, false) ||
         is_above(band.max, false);
}

} // namespace

bool targets_are_clear(const std::vector<target>& targets,
                       const std::vector<episode_summary>& episodes, int look) {
  return !targets.empty() && std::ranges::all_of(targets, [&](const target& band) {
    return target_is_clear(band, episodes, error_allowed_at(look) / 2);
  });
}

bool fault_is_clear(const std::vector<episode_summary>& candidate,
                    const std::vector<episode_summary>& opponent, int look) {
  return std::ranges::any_of(
      count_faults_within_reach(candidate, opponent), [&](const fault_count& count) {
        return paired_p_value(count.only_candidate, count.only_opponent) < error_allowed_at(look);
      });
}

bool better_policy_is_clear(const std::vector<episode_summary>& first,
                            const std::vector<episode_summary>& second, int look) {
  if (has_policy_errors(first) != has_policy_errors(second))
    return true;
  int ahead = 0;
  int behind = 0;
  for (std::size_t index = 0; index < std::min(first.size(), second.size()); ++index) {
    if (!starts_ordinarily(first[index].profile) || !starts_ordinarily(second[index].profile))
      continue;
    ahead += plays_better({first[index]}, {second[index]}) ? 1 : 0;
    behind += plays_better({second[index]}, {first[index]}) ? 1 : 0;
  }
  return paired_p_value(std::max(ahead, behind), std::min(ahead, behind)) <
         error_allowed_at(look) / 2;
}

} // namespace rgc
