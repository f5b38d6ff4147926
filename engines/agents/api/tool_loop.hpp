#pragma once

#include "engines/agents/provider/endpoint.hpp"
#include "engines/agents/provider/reply.hpp"

namespace rgc {

inline constexpr std::int64_t smallest_context = 8000;

struct model_api {
  agent_choice choice;
  endpoint provider;
  wire_format format;
};

/// Asks the model for turns and runs the tools that they call, until it submits an answer that
/// stands. It carries on from the transcript in the call's memory, if there is one.
agent_reply run_tool_loop(const model_api& api, const agent_call& call,
                          const std::stop_token& stop);

} // namespace rgc
