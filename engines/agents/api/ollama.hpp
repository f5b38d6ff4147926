// Ollama never refuses a conversation that is too long for it: it drops the oldest messages and
// says nothing. Its context is its own setting, 4,096 tokens on a small machine, so the host has to
// ask.
#pragma once

#include "engines/agents/provider/endpoint.hpp"
#include "engines/agents/provider/reply.hpp"

namespace rgc {

/// The context in which Ollama runs the model that has just given `reply`. Nothing if the server is
/// another, or does not say.
std::optional<std::int64_t> ollama_context(const endpoint& provider, const std::string& model,
                                           const model_reply& reply, const std::stop_token& stop);

} // namespace rgc
