// Finds the inputs of an episode again, from its seed and persona.
#pragma once

#include "actors/playtest/playtest_plan.hpp"
#include "actors/rules/run_state.hpp"
#include "runtime/settings/read_settings.hpp"
#include "store/file_tree.hpp"

#include <limits>

namespace rgc {

/// Where episodes come from: a game's folder, or a version that a run measured.
struct replay_source {
  playtest_plan plan;
  host_settings host;
  /// A run's.
  std::vector<episode_summary> measured;
  std::optional<fast_path> path;
  /// How many seeds the explorer played before a run first asked it for more.
  int first_batch = std::numeric_limits<int>::max();
};

/// Writes the version's files to `checkout`. The host's settings are left for the caller.
replay_source source_in_run(const blob_store& blobs, const run_state& state, const edition& chosen,
                            const fs::path& checkout);

/// Throws `input_error` if the source is a run's, and the run did not play this episode.
void require_played(const replay_source& source, episode_slot slot);

struct replay_order {
  episode_request request;
  /// What the replay should come to, where that is known.
  std::string digest;
  /// How the run judged that it ended. A replay alone cannot tell a soft lock from a timeout.
  std::optional<rgc::outcome> outcome;
};

replay_order order_for(const play_function& play, const replay_source& source, episode_slot slot);

/// The episode of a `wins_idle` finding, in which nobody touches anything.
replay_order idle_order(const play_function& play, const replay_source& source, seed chance);

} // namespace rgc
