#pragma once

#include "actors/playtest/rollouts.hpp"

namespace rgc {

/// How to tell whether a sequence of inputs still leads to a finding.
struct symptom {
  /// It is given the frame at which the sequence ended.
  std::function<bool(const episode& trial, int lead_frames)> shown_by;
  /// Played after the sequence.
  input_record afterwards;
  std::vector<std::string> watch;
  /// In frames after the sequence.
  std::vector<int> capture;
  int most_trials = 160;
  /// For a symptom that takes seconds to show.
  int most_sightings = 160;
};

/// A request that plays all of `lead`, and then what the symptom needs.
episode_request trial_request(const playtest_plan& plan, episode_slot game,
                              const input_record& lead, const symptom& sought);

/// Delta debugging, within the symptom's limits: steps are left out where that keeps the symptom,
/// and replaced by waiting where only their time matters.
input_record shorten(const play_function& play, const rollouts& played, episode_slot game,
                     input_record inputs, const symptom& sought);

} // namespace rgc
