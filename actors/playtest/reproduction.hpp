// What turns a finding into something that a person or a Builder can act on.
#pragma once

#include "actors/playtest/exhibits.hpp"

namespace rgc {

/// Plays a finding again, with no policy.
struct reproduction {
  /// The game's.
  rgc::seed seed{};
  std::string scenario;
  input_record inputs;
  /// Before they were shortened.
  int original_steps = 0;
};
RGC_FIELDS(reproduction, seed, scenario, inputs, original_steps)

struct documented_finding {
  finding what;
  reproduction how;
  /// Where its files are among the evidence.
  std::string folder;
  /// If so, the finding's seed and persona do not lead to it by themselves.
  bool by_explorer = false;
};

/// A finding, and the episode that shows it.
struct sighting {
  finding what;
  /// Null where the inputs are nobody's episode, as when a player does nothing.
  const played_episode* seen_in = nullptr;
  /// In place of the episode's.
  std::optional<input_record> inputs;
};

/// Shortens each finding's inputs and checks the result in a clean replay. Adds its episode.json
/// to `evidence`, and its last-frame.png if the plan has exhibits.
std::vector<documented_finding> document(const play_function& play, const rollouts& played,
                                         const std::vector<sighting>& sightings,
                                         evidence_files& evidence);

} // namespace rgc
