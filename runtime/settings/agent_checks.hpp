#pragma once

#include "messages/settings.hpp"

namespace rgc {

/// What a run has for the tuner to work with.
struct tuner_material {
  bool game = false;
  bool policy = false;
};

/// Whether the Builder or the Player works in a sandbox, and so plays games inside it.
bool plays_in_sandbox(const role_agents& agents);

/// Throws an `input_error`, before anything is spent, if a chosen agent cannot be started, if the
/// tuner lacks what it needs for a role that it has, or if a cap on cost could not be enforced.
/// Throws a `host_fault` if an agent could not play games.
void require_usable_agents(const run_settings& settings, tuner_material has);

} // namespace rgc
