// A model's reply in any of the three wire formats, streamed or whole.
#pragma once

#include "engines/agents/provider/trouble.hpp"
#include "engines/agents/provider/usage_meter.hpp"

namespace rgc {

/// OpenAI's Responses and Chat Completions, and Anthropic's Messages.
RGC_ENUM(wire_format, responses, chat, messages)

/// Where requests in this format go, after the base URL.
std::string_view path_of(wire_format format);

struct tool_call {
  std::string id;
  std::string name;
  /// Null if what the model wrote is not a JSON object.
  json arguments;
};
RGC_FIELDS(tool_call, id, name, arguments)

struct model_turn {
  /// The turn as the provider wants it back, with its reasoning and signatures.
  json native = json::array();
  std::string text;
  std::vector<tool_call> calls;
  /// Whether it ended at the limit on output.
  bool truncated = false;
};
RGC_FIELDS(model_turn, native, text, calls, truncated)

struct model_reply {
  model_turn turn;
  /// Known in part even when there is trouble.
  consumption consumed;
  std::optional<rgc::trouble> trouble;
  bool from_ollama = false;
};

model_reply read_reply(wire_format format, const http_response& response);

} // namespace rgc
