// Whether an agent can play a game inside its own sandbox, which takes a sandbox within that one.
#pragma once

#include "engines/agents/agent.hpp"

namespace rgc {

/// Starts an empty sandbox inside another. Throws a `host_fault` that names the cause and its fix.
void require_nested_sandbox();

/// Has `rgc playtest` play the smallest game, as a Builder's command does. Throws `host_fault`.
void try_agent_playtest(engine_kind engine, const engine_options& engines);

} // namespace rgc
