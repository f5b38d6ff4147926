#pragma once

#include "actors/tuner/balance.hpp"

namespace rgc {

/// Episodes of the game with its numbers set to `values`.
struct trial_order {
  number_values values;
  std::vector<episode_slot> slots;
  /// Whether a player who does nothing plays one more.
  bool has_idle_episode = false;
};

/// Plays the trials of a search, and has each set of results kept. The search follows from those
/// results alone, so one that was stopped gets back to where it was without playing.
class trial_player {
public:
  trial_player(const play_function& play, const balance_task& task) : play_(play), task_(task) {}

  /// A summary's `digest` is of the episode's inputs.
  const search_step& play(const std::vector<trial_order>& orders);

  int episodes() const { return episodes_; }
  /// The share of the task's time that has gone.
  double time_used() const { return seconds_ / task_.seconds; }

private:
  const play_function& play_;
  const balance_task& task_;
  search_step last_;
  int episodes_ = 0;
  double seconds_ = 0;
};

} // namespace rgc
