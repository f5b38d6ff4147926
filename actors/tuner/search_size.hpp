#pragma once

#include "actors/tuner/trial_player.hpp"

namespace rgc {

/// How large a search can be in its time. A game that is light enough gets the same sizes, and so
/// the same search, on every machine.
struct search_size {
  static constexpr int usual_trial_episodes = 8;

  /// For each persona.
  int trial_episodes = usual_trial_episodes;
  /// Whether the usual search would not fit.
  bool is_cut_down = false;
  /// Of one engine: for a trial's build or launch, and for each episode.
  double launch_seconds = 0;
  double episode_seconds = 0;

  /// The share of the task's time that trials take, each of so many episodes in all.
  double share_for(const balance_task& task, std::size_t trials, std::size_t episodes) const;
};

/// How many points are tried if time allows. A larger space needs more.
std::size_t usual_trials(const balance_task& task, std::size_t numbers);

/// Plays a few episodes to learn what they cost.
search_size size_search(trial_player& player, const balance_task& task);

} // namespace rgc
