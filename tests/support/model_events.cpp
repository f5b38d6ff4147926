#include "tests/support/model_server.hpp"

namespace rgc::testing {
namespace {

/// A reply in the asking agent's own terms: a call of `tool`, or else a text.
struct spoken_reply {
  std::string tool;
  std::string content;
  std::string id;
  std::int64_t input_tokens = 0;

  /// Streams split their text anywhere, so these do too.
  std::array<std::string, 2> halves() const {
    const auto middle = content.find_first_of(" \"", content.size() / 2);
    return {content.substr(0, middle), content.substr(std::min(middle, content.size()))};
  }
};

spoken_reply in_terms_of(const http_request& request, const scripted_reply& reply) {
  using enum scripted_reply::kind;
  const bool claude = request.headers.contains("x-claude-code-session-id");
  const bool codex = request.headers.contains("thread-id");
  const auto call = [](const std::string& name, const json& arguments) {
    return spoken_reply{name, json_text(arguments)};
  };
  if (reply.what == answer)
    return call(claude ? "StructuredOutput" : codex ? "" : "submit_answer", reply.value);
  // A real model's name gives Codex one tool, which runs a script that calls the others.
  const auto script = [](const char* output, const char* name, const json& arguments) {
    return spoken_reply{
        "exec", fmt::format("// @exec: {{\"yield_time_ms\": 300000}}\n{}(await tools.{}({}))",
                            output, name, json_text(arguments))};
  };
  if (reply.what == command && codex)
    return script("text", "exec_command", {{"cmd", reply.text}, {"yield_time_ms", 30'000}});
  if (reply.what == image && codex)
    return script("image", "view_image", {{"path", reply.text}});
  if (reply.what == command)
    return call(claude ? "Bash" : "run_command", {{"command", reply.text}});
  if (reply.what == image && claude)
    return call("Read", {{"file_path", reply.text}});
  if (reply.what == image)
    return call("view_images", {{"paths", json::array({reply.text})}});
  return reply.what == tool ? call(reply.text, reply.value) : spoken_reply{"", reply.text};
}

std::string named_event(const std::string& type, json data) {
  data["type"] = type;
  return fmt::format("event: {}\ndata: {}\n\n", type, json_text(data));
}

json openai_usage(const spoken_reply& reply, const std::string& in, const std::string& out) {
  return {{in, reply.input_tokens},
          {in + "_details", {{"cached_tokens", cached_per_reply}}},
          {out, output_per_reply},
          {"total_tokens", reply.input_tokens + output_per_reply}};
}

std::vector<std::string> responses_events(const spoken_reply& reply) {
  const json thought{{"type", "reasoning"},
                     {"id", "rs_" + reply.id},
                     {"summary", json::array()},
                     {"encrypted_content", "sealed-" + reply.id}};
  json item{{"type", "function_call"},
            {"call_id", "call_" + reply.id},
            {"name", reply.tool},
            {"arguments", reply.content}};
  if (reply.tool == "exec")
    item = {{"type", "custom_tool_call"},
            {"call_id", "call_" + reply.id},
            {"name", reply.tool},
            {"input", reply.content}};
  if (reply.tool.empty())
    item = {{"type", "message"},
            {"role", "assistant"},
            {"content", json::array({{{"type", "output_text"}, {"text", reply.content}}})}};
  const json started{{"id", "resp_" + reply.id}, {"error", nullptr}};
  auto ended = started;
  ended["usage"] = openai_usage(reply, "input_tokens", "output_tokens");
  return {named_event("response.created", {{"response", started}}),
          named_event("response.output_item.done", {{"item", thought}}),
          named_event("response.output_item.done", {{"item", item}}),
          named_event("response.completed", {{"response", ended}})};
}

std::vector<std::string> chat_events(const spoken_reply& reply) {
  const auto chunk = [](const json& choice) {
    return "data: " + json_text({{"choices", json::array({choice})}}) + "\n\n";
  };
  std::vector<std::string> events;
  for (const auto& half : reply.halves()) {
    json call{{"index", 0}, {"function", {{"arguments", half}}}};
    if (events.empty()) {
      call["id"] = "call_" + reply.id;
      call["function"]["name"] = reply.tool;
    }
    const json delta =
        reply.tool.empty() ? json{{"content", half}} : json{{"tool_calls", json::array({call})}};
    events.push_back(chunk({{"delta", delta}, {"finish_reason", nullptr}}));
  }
  events.push_back(chunk({{"finish_reason", reply.tool.empty() ? "stop" : "tool_calls"}}));
  const auto usage = openai_usage(reply, "prompt_tokens", "completion_tokens");
  events.push_back("data: " + json_text({{"choices", json::array()}, {"usage", usage}}) + "\n\n");
  events.emplace_back("data: [DONE]\n\n");
  return events;
}

std::vector<std::string> messages_events(const spoken_reply& reply, const json& model) {
  const json usage{{"input_tokens", reply.input_tokens - cached_per_reply},
                   {"cache_read_input_tokens", cached_per_reply},
                   {"output_tokens", 1}};
  const json message{{"id", "msg_" + reply.id}, {"type", "message"}, {"role", "assistant"},
                     {"model", model},          {"usage", usage},    {"content", json::array()}};
  std::vector events{named_event("message_start", {{"message", message}})};
  const auto block = [&](int index, const json& start, const std::vector<json>& deltas) {
    events.push_back(
        named_event("content_block_start", {{"index", index}, {"content_block", start}}));
    for (const auto& delta : deltas)
      events.push_back(named_event("content_block_delta", {{"index", index}, {"delta", delta}}));
    events.push_back(named_event("content_block_stop", {{"index", index}}));
  };
  block(0, {{"type", "thinking"}, {"thinking", ""}},
        {{{"type", "thinking_delta"}, {"thinking", "Hm."}},
         {{"type", "signature_delta"}, {"signature", "sealed-" + reply.id}}});
  std::vector<json> deltas;
  for (const auto& half : reply.halves())
    deltas.push_back(reply.tool.empty()
                         ? json{{"type", "text_delta"}, {"text", half}}
                         : json{{"type", "input_json_delta"}, {"partial_json", half}});
  const json call{{"type", "tool_use"},
                  {"id", "toolu_" + reply.id},
                  {"name", reply.tool},
                  {"input", json::object()}};
  block(1, reply.tool.empty() ? json{{"type", "text"}, {"text", ""}} : call, deltas);
  events.push_back(named_event(
      "message_delta", {{"delta", {{"stop_reason", reply.tool.empty() ? "end_turn" : "tool_use"}}},
                        {"usage", {{"output_tokens", output_per_reply}}}}));
  events.push_back(named_event("message_stop", {}));
  return events;
}

} // namespace

std::vector<std::string> events_of(const scripted_reply& reply, const http_request& request,
                                   std::size_t number) {
  auto spoken = in_terms_of(request, reply);
  spoken.id = std::to_string(number);
  spoken.input_tokens = reply.input_tokens;
  if (request.target.starts_with("/v1/messages"))
    return messages_events(spoken, json::parse(request.body)["model"]);
  return request.target == "/v1/responses" ? responses_events(spoken) : chat_events(spoken);
}

} // namespace rgc::testing
