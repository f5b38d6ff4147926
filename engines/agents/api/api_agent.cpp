#include "engines/agents/api/api_agent.hpp"

#include "engines/agents/api/tool_loop.hpp"
#include "engines/agents/call_files.hpp"
#include "engines/agents/proxy.hpp"
#include "messages/errors.hpp"

namespace rgc {
namespace {

wire_format openai_format_for(const agent_choice& choice, const endpoint& provider) {
  if (choice.api.empty())
    return provider.is_makers_own() ? wire_format::responses : wire_format::chat;
  if (choice.api != "responses" && choice.api != "chat")
    throw input_error("api is '{}', but must be responses or chat", choice.api);
  return *enum_named<wire_format>(choice.api);
}

class api_agent : public agent {
public:
  explicit api_agent(model_api api) : api_(std::move(api)) {}

  agent_reply answer(const agent_call& call, const std::stop_token& stop) override {
    // Reasoning in a transcript is signed for the model that wrote it.
    claim_call(call, name_of(api_.format) + " " + api_.choice.model);
    return run_tool_loop(api_, call, stop);
  }

private:
  model_api api_;
};

endpoint checked_endpoint(const agent_choice& choice, const vendor& maker) {
  if (choice.model.empty())
    throw input_error("the agent {} needs a model. Name one with --model", choice.agent);
  if (choice.context_tokens < smallest_context || choice.max_output_tokens < 1)
    throw input_error("context_tokens must be at least {}, and max_output_tokens above zero",
                      smallest_context);
  allowed_authorities(choice.allowed_hosts);
  auto provider = find_endpoint(maker, choice.base_url, choice.key_variable);
  require_key(provider);
  return provider;
}

} // namespace

std::unique_ptr<agent> make_openai_agent(const agent_choice& choice) {
  const auto provider = checked_endpoint(choice, openai_vendor);
  return std::make_unique<api_agent>(
      model_api{choice, provider, openai_format_for(choice, provider)});
}

std::unique_ptr<agent> make_anthropic_agent(const agent_choice& choice) {
  return std::make_unique<api_agent>(
      model_api{choice, checked_endpoint(choice, anthropic_vendor), wire_format::messages});
}

} // namespace rgc
