#pragma once

#include "engines/agents/agent.hpp"

namespace rgc {

/// A model behind an HTTP API, which this program lends its tools.
std::unique_ptr<agent> make_openai_agent(const agent_choice& choice);
std::unique_ptr<agent> make_anthropic_agent(const agent_choice& choice);

} // namespace rgc
