#pragma once

#include "engines/games/godot/godot_stage.hpp"
#include "engines/games/godot/policy_engine.hpp"

namespace rgc {

struct godot_outcome {
  episode played;
  bool fault_was_slow = false;
};

/// Whether the game's `agent_reset` may start the episode. It would undo a scenario.
inline bool allows_reset(const episode_request& request) {
  return request.scenario.empty() && !request.skips_reset;
}

/// Starts the game, or resets it, and then observes, decides and acts until something ends it.
godot_outcome play_godot_episode(const rpc::play& order, const episode_request& request,
                                 const staged_project& project, godot_stage& stage,
                                 policy_engine& policies, host_link& host);

} // namespace rgc
