#include "actors/tuner/tuner_review.hpp"

#include "actors/rules/play_statistics.hpp"
#include "actors/rules/statistics.hpp"

#include <algorithm>
#include <random>
#include <set>

namespace rgc {
namespace {

constexpr int resamples = 2000;

/// How far a value is from the safe middle of its band, in widths of the band. A value at the very
/// edge counts as short of it, since no playtest could show that it lies inside.
double distance_from(const target& band, const measure& what, double value) {
  const double width = band.max > band.min ? band.max - band.min : 1;
  const double inset = (band.max - band.min) * 0.3;
  const double low = what.is_win_rate() && band.min <= 0 ? 0 : band.min + inset;
  const double high = what.is_win_rate() && band.max >= 1 ? 1 : band.max - inset;
  return std::max({low - value, value - high, 0.0}) / width;
}

/// `draws` picks episodes by their place in the order of seeds; with none, all are taken once.
double total_distance(const std::vector<target>& targets, const target_samples& side,
                      const std::vector<std::uint64_t>& draws) {
  double total = 0;
  for (const auto& band : targets) {
    const auto& all = side.at(band.name);
    auto picked = all;
    for (std::size_t index = 0; index < picked.size() && !draws.empty(); ++index)
      picked[index] = all[draws[index] % all.size()];
    const auto what = measure_of(band);
    total += distance_from(band, what, estimate_of(what, picked));
  }
  return total;
}

/// How many pairs of episodes differ in anything that a target measures.
int differing_pairs(const std::vector<target>& targets, const target_samples& a,
                    const target_samples& b) {
  std::set<std::pair<persona, std::size_t>> differing;
  for (const auto& band : targets) {
    const auto& one = a.at(band.name);
    const auto& other = b.at(band.name);
    for (std::size_t index = 0; index < std::min(one.size(), other.size()); ++index)
      if (one[index] != other[index])
        differing.emplace(measure_of(band).persona, index);
  }
  return static_cast<int>(differing.size());
}

} // namespace

tuner_verdict compare_to_targets(const std::vector<target>& targets, const target_samples& a,
                                 const target_samples& b) {
  std::size_t longest = 0;
  for (const auto& band : targets) {
    if (a.at(band.name).empty() || b.at(band.name).empty())
      return {winner::undecidable, fmt::format("{} was not observed on both sides", band.name)};
    longest = std::max({longest, a.at(band.name).size(), b.at(band.name).size()});
  }
  std::mt19937_64 random{longest};
  std::vector<std::uint64_t> draws(longest);
  int a_nearer = 0;
  int b_nearer = 0;
  for (int resample = 0; resample < resamples; ++resample) {
    std::ranges::generate(draws, std::ref(random));
    const double lead = total_distance(targets, b, draws) - total_distance(targets, a, draws);
    a_nearer += lead > 0 ? 1 : 0;
    b_nearer += lead < 0 ? 1 : 0;
  }
  // Resamples of a few identical outcomes all agree, though chance may well have given them. No
  // result is rarer than every pair that differs falling on one side.
  const double p_value =
      std::max((resamples - std::max(a_nearer, b_nearer) + 1.0) / (resamples + 1),
               paired_p_value(differing_pairs(targets, a, b), 0));
  return {
      p_value > 0.025       ? winner::tie
      : a_nearer > b_nearer ? winner::A
                            : winner::B,
      fmt::format(
          "A is {:.2f} and B is {:.2f} band widths from the targets (paired bootstrap, p = {:.4f})",
          total_distance(targets, a, {}), total_distance(targets, b, {}), p_value)};
}

} // namespace rgc
