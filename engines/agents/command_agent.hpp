#pragma once

#include "engines/agents/agent.hpp"

namespace rgc {

/// Starts the user's program once for each call, in the call's folder.
std::unique_ptr<agent> make_command_agent(const agent_choice& choice);

} // namespace rgc
