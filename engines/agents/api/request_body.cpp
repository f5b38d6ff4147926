#include "engines/agents/api/request_body.hpp"

#include "messages/ids.hpp"

namespace rgc {
namespace {

std::string notes_so_far(const transcript& history) {
  return history.notes().empty()
             ? ""
             : "\n\n# Your notes on the work so far\n\nCarry on from here.\n\n" + history.notes();
}

json text_part(wire_format format, const std::string& text) {
  return {{"type", format == wire_format::responses ? "input_text" : "text"}, {"text", text}};
}

json image_part(wire_format format, const shown_image& image) {
  if (format == wire_format::messages)
    return {
        {"type", "image"},
        {"source", {{"type", "base64"}, {"media_type", image.media_type}, {"data", image.base64}}}};
  const auto url = fmt::format("data:{};base64,{}", image.media_type, image.base64);
  if (format == wire_format::responses)
    return {{"type", "input_image"}, {"image_url", url}, {"detail", "auto"}};
  return {{"type", "image_url"}, {"image_url", {{"url", url}}}};
}

json user_message(json content) {
  return {{"role", "user"}, {"content", std::move(content)}};
}

/// Not every OpenAI-compatible server takes images from a tool, so they follow as the user's.
void append_openai_history(json& messages, wire_format format, const transcript& history) {
  for (const auto& past : history.recent()) {
    messages.insert(messages.end(), past.turn.native.begin(), past.turn.native.end());
    json images = json::array();
    for (std::size_t index = 0; index < past.results.size(); ++index) {
      const auto& id = past.turn.calls[index].id;
      const auto& result = past.results[index];
      if (format == wire_format::chat)
        messages.push_back({{"role", "tool"}, {"tool_call_id", id}, {"content", result.text}});
      else
        messages.push_back(
            {{"type", "function_call_output"}, {"call_id", id}, {"output", result.text}});
      if (!result.images.empty())
        images.push_back(text_part(format, result.text));
      for (const auto& image : result.images)
        images.push_back(image_part(format, image));
    }
    if (!images.empty())
      messages.push_back(user_message(std::move(images)));
    if (!past.remark.empty())
      messages.push_back(user_message(past.remark));
  }
}

json responses_body(const agent_choice& choice, const opening& start, const transcript& history) {
  json body{{"instructions", start.instructions},
            {"max_output_tokens", start.max_output_tokens},
            {"store", false},
            {"include", json::array({"reasoning.encrypted_content"})}};
  for (json tool : start.tools) {
    // Strict mode allows no optional argument, and the host checks arguments anyway.
    tool.update({{"type", "function"}, {"strict", false}});
    body["tools"].push_back(tool);
  }
  if (!choice.effort.empty())
    body["reasoning"]["effort"] = choice.effort;
  body["input"].push_back(user_message(start.task + notes_so_far(history)));
  append_openai_history(body["input"], wire_format::responses, history);
  return body;
}

json chat_body(const agent_choice& choice, const opening& start, const transcript& history) {
  // Ollama silently ignores the newer name, and a server that wants only one of them says so.
  json body{{"max_completion_tokens", start.max_output_tokens},
            {"max_tokens", start.max_output_tokens},
            {"stream_options", {{"include_usage", true}}}};
  for (const auto& tool : start.tools)
    body["tools"].push_back({{"type", "function"}, {"function", tool}});
  if (!choice.effort.empty())
    body["reasoning_effort"] = choice.effort;
  auto& messages = body["messages"];
  // A server that drops the oldest messages to fit its context, as Ollama does, keeps this one.
  messages.push_back({{"role", "system"}, {"content", start.instructions + "\n\n" + start.task}});
  messages.push_back(user_message("Do the task." + notes_so_far(history)));
  append_openai_history(messages, wire_format::chat, history);
  return body;
}

json anthropic_response_to(const exchange& past) {
  constexpr auto format = wire_format::messages;
  json content = json::array();
  for (std::size_t index = 0; index < past.results.size(); ++index) {
    json parts = json::array({text_part(format, past.results[index].text)});
    for (const auto& image : past.results[index].images)
      parts.push_back(image_part(format, image));
    content.push_back(
        {{"type", "tool_result"}, {"tool_use_id", past.turn.calls[index].id}, {"content", parts}});
  }
  if (!past.remark.empty())
    content.push_back(text_part(format, past.remark));
  return user_message(std::move(content));
}

json messages_body(const agent_choice& choice, const opening& start, const transcript& history) {
  json body{{"system", start.instructions}, {"max_tokens", start.max_output_tokens}};
  for (const auto& [name, description, parameters] : start.tools)
    body["tools"].push_back(
        {{"name", name}, {"description", description}, {"input_schema", parameters}});
  if (!choice.effort.empty()) {
    body["thinking"]["type"] = "adaptive";
    body["output_config"]["effort"] = choice.effort;
  }
  auto& messages = body["messages"];
  messages.push_back(user_message(
      json::array({text_part(wire_format::messages, start.task + notes_so_far(history))})));
  for (const auto& past : history.recent()) {
    if (!past.turn.native.empty())
      messages.push_back({{"role", "assistant"}, {"content", past.turn.native}});
    messages.push_back(anthropic_response_to(past));
  }
  // The last mark writes the cache, and the one before reads what the previous request wrote.
  int marks = 2;
  for (auto message = messages.rbegin(); message != messages.rend() && marks > 0; ++message) {
    if ((*message)["role"] == "user") {
      (*message)["content"].back()["cache_control"]["type"] = "ephemeral";
      --marks;
    }
  }
  return body;
}

} // namespace

json request_body(wire_format format, const agent_choice& choice, const opening& start,
                  const transcript& history) {
  auto body = format == wire_format::responses ? responses_body(choice, start, history)
              : format == wire_format::chat    ? chat_body(choice, start, history)
                                               : messages_body(choice, start, history);
  body["model"] = choice.model;
  body["stream"] = true;
  // OpenAI caches by itself, and sends requests with the same key to the same cache.
  if (format != wire_format::messages)
    body["prompt_cache_key"] = sha256(start.task).substr(0, 32);
  return body;
}

std::vector<std::string> dispensable_fields(wire_format format) {
  if (format == wire_format::responses)
    return {"prompt_cache_key", "include"};
  if (format == wire_format::chat)
    return {"prompt_cache_key", "stream_options", "max_tokens", "max_completion_tokens"};
  return {};
}

} // namespace rgc
