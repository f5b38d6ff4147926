#pragma once

#include "actors/playtest/playtest_plan.hpp"
#include "actors/tuner/tunable_text.hpp"

namespace rgc {

/// The results of trials that were played together.
struct search_step {
  /// A hash of what was asked for.
  std::string key;
  std::vector<std::vector<episode_summary>> trials;
  /// What it took of the search's time.
  double seconds = 0;
  /// Engines' time for the first episode of every trial, and for all the others.
  double first_seconds = 0;
  double later_seconds = 0;
};
RGC_FIELDS(search_step, key, trials, seconds, first_seconds, later_seconds)

struct balance_task {
  /// Its targets are the ones to reach.
  playtest_plan plan;
  fast_path path;
  tunable_text text;
  std::map<std::string, number_range> ranges;
  play_settings effort;
  /// The time that it may take, with this many workers.
  double seconds = std::numeric_limits<double>::infinity();
  int workers = 1;
  /// What an earlier attempt at the same task had kept.
  std::vector<search_step> earlier_steps;
  std::function<void(const search_step&)> keep = [](const search_step&) {};
  /// Told how many more episodes it is likely to play.
  std::function<void(int)> expect_more = [](int) {};
};

struct balance_result {
  number_values values;
  /// Numbers that left play as it is, all along their range.
  std::vector<std::string> inert;
  int episodes = 0;
  /// Empty if the values are expected to meet every target.
  std::string shortfall;
};

/// Searches for the smallest change of the numbers that meets the targets, by Bayesian optimisation
/// with noisy constraints (Gardner et al. 2014; for game tuning, Zook et al. 2014).
balance_result balance(const play_function& play, const balance_task& task);

} // namespace rgc
