// Which agents there are, other than the tuner. A new one takes a row in agent_kinds.cpp.
#pragma once

#include "engines/agents/agent.hpp"

#include <set>

namespace rgc {

/// The agent that `choice` names. Throws `input_error` if it cannot be used.
std::unique_ptr<agent> make_agent(const agent_choice& choice);

/// Whether this agent's replies state their cost, so that a cap on cost can be enforced.
bool reports_cost(const agent_choice& choice);

/// Who is asked when this agent is called: one of `named_providers`, or the "HOST:PORT" of its
/// `base_url`.
std::string provider_of(const agent_choice& choice);

std::set<std::string> named_providers();

/// False for the user's own program, and for the inbox.
bool is_model_provider(std::string_view provider);

/// For a sentence: "codex, claude, ... or command:PATH".
std::string agent_names();

} // namespace rgc
