#include "engines/agents/api/ollama.hpp"

#include "engines/agents/http/client.hpp"
#include "messages/text.hpp"

namespace rgc {

std::optional<std::int64_t> ollama_context(const endpoint& provider, const std::string& model,
                                           const model_reply& reply, const std::stop_token& stop) {
  // Only its Chat Completions carry its name, so its port stands for it too.
  if (!reply.from_ollama && !authority_of(provider.base_url).value_or("").ends_with(":11434"))
    return std::nullopt;
  auto request =
      provider.request(provider.base_url.ends_with("/v1") ? "/../api/ps" : "/api/ps", "");
  request.method = "GET";
  const auto running =
      parse_untrusted(http_send(request, {deadline_in(std::chrono::seconds{30})}, stop).body);
  for (const auto& each : list_at(running, "models")) {
    const auto name = lower_case(text_at(each, "name"));
    const auto context = amount_at(each, "context_length");
    if (context > 0 && (name == lower_case(model) || name == lower_case(model) + ":latest"))
      return context;
  }
  return std::nullopt;
}

} // namespace rgc
