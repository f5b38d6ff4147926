#include "engines/agents/provider/reply.hpp"

#include "messages/text.hpp"

namespace rgc {
namespace {

/// The data of each server-sent event, or else the whole body as the only one.
std::vector<json> events_in(std::string_view body) {
  if (trimmed(body).starts_with('{'))
    return std::vector<json>(1, parse_untrusted(body));
  std::vector<json> events;
  for (const auto line : split_lines(body))
    if (line.starts_with("data:"))
      if (auto event = parse_untrusted(line.substr(5)); event.is_object())
        events.push_back(std::move(event));
  return events;
}

json arguments_in(const json& written) {
  if (!written.is_string())
    return written.is_object() ? written : json{};
  const auto& text = written.get_ref<const std::string&>();
  auto parsed = text.empty() ? json::object() : parse_untrusted(text);
  return parsed.is_object() ? parsed : json{};
}

/// Servers reject a history that holds malformed arguments, even their own model's.
json arguments_to_send_back(const tool_call& call) {
  return call.arguments.is_null() ? json::object() : call.arguments;
}

void append_text(json& target, const std::string& more) {
  if (!target.is_string())
    target = "";
  target.get_ref<std::string&>() += more;
}

consumption openai_consumption(const json& figures, const std::string& in, const std::string& out) {
  return {{amount_at(figures, in), amount_at(figures, in + "_details.cached_tokens"),
           amount_at(figures, out), amount_at<double>(figures, "cost")},
          amount_at(figures, in + "_details.cache_write_tokens").value_or(0)};
}

void take_response_item(json item, model_turn& turn) {
  const auto type = text_at(item, "type");
  if (type == "function_call") {
    turn.calls.push_back(
        {text_at(item, "call_id"), text_at(item, "name"), arguments_in(item["arguments"])});
    item["arguments"] = json_text(arguments_to_send_back(turn.calls.back()));
  } else if (type == "message") {
    for (const auto& part : list_at(item, "content"))
      turn.text += text_at(part, "text") + text_at(part, "refusal");
  } else if (text_at(item, "encrypted_content").empty()) {
    return;
  }
  // The provider stores nothing, so an id would refer to nothing.
  item.erase("id");
  turn.native.push_back(std::move(item));
}

/// Each of the three readers returns whether the reply came to its end.
bool read_responses(const std::vector<json>& events, model_reply& reply) {
  json items = json::array();
  for (const auto& event : events) {
    if (text_at(event, "type") == "response.output_item.done")
      items.push_back(value_at(event, "item"));
    const auto& response = event.contains("response") ? event["response"] : event;
    if (value_at(response, "usage").is_object())
      reply.consumed = openai_consumption(response["usage"], "input_tokens", "output_tokens");
    const auto type = text_at(event, "type");
    if (type == "response.completed" || type == "response.incomplete" ||
        (type.empty() && event.contains("output"))) {
      for (const auto& item : items.empty() ? list_at(response, "output") : items)
        take_response_item(item, reply.turn);
      // A reasoning item is accepted only together with what followed it.
      auto& native = reply.turn.native;
      while (!native.empty() && text_at(native.back(), "type") == "reasoning")
        native.erase(native.size() - 1);
      reply.turn.truncated = text_at(response, "status") == "incomplete";
      return true;
    }
  }
  return false;
}

void merge_chat_call(const json& piece, std::vector<json>& calls) {
  // Not every server numbers its calls; then a new id begins a new one.
  const auto id = text_at(piece, "id");
  const auto same = std::ranges::find_if(calls.rbegin(), calls.rend(), [&](const json& call) {
    return value_at(call, "index") == value_at(piece, "index") &&
           (id.empty() || id == text_at(call, "id"));
  });
  if (same != calls.rend())
    append_text((*same)["function"]["arguments"], text_at(piece, "function.arguments"));
  else if (value_at(piece, "function").is_object())
    calls.push_back(piece);
}

/// OpenRouter streams signed reasoning in pieces, and some models must have it back whole.
void merge_reasoning_detail(const json& piece, json& details) {
  const auto type = text_at(piece, "type");
  const auto* field = type == "reasoning.text"      ? "text"
                      : type == "reasoning.summary" ? "summary"
                                                    : nullptr;
  if (field == nullptr || details.empty() || text_at(details.back(), "type") != type ||
      value_at(details.back(), "index") != value_at(piece, "index"))
    return details.push_back(piece);
  append_text(details.back()[field], text_at(piece, field));
  if (const auto signature = text_at(piece, "signature"); !signature.empty())
    details.back()["signature"] = signature;
}

bool read_chat(const std::vector<json>& events, model_reply& reply) {
  auto& turn = reply.turn;
  json message{{"role", "assistant"}};
  std::vector<json> calls;
  std::string ending;
  for (const auto& event : events) {
    const auto& choice = value_at(event, "choices.0");
    const auto& delta = value_at(choice, choice.contains("delta") ? "delta" : "message");
    turn.text += text_at(delta, "content") + text_at(delta, "refusal");
    // Each server takes it back under its own name for it.
    for (const auto* name : {"reasoning", "reasoning_content"})
      if (const auto thought = text_at(delta, name); !thought.empty())
        append_text(message[name], thought);
    for (const auto& piece : list_at(delta, "reasoning_details"))
      merge_reasoning_detail(piece, message["reasoning_details"]);
    for (const auto& piece : list_at(delta, "tool_calls"))
      merge_chat_call(piece, calls);
    ending += text_at(choice, "finish_reason");
    reply.from_ollama = reply.from_ollama || text_at(event, "system_fingerprint") == "fp_ollama";
    if (value_at(event, "usage").is_object())
      reply.consumed = openai_consumption(event["usage"], "prompt_tokens", "completion_tokens");
  }
  for (auto& call : calls) {
    if (text_at(call, "id").empty())
      call["id"] = fmt::format("call_{}", turn.calls.size());
    turn.calls.push_back({text_at(call, "id"), text_at(call, "function.name"),
                          arguments_in(call["function"]["arguments"])});
    call.erase("index");
    call["type"] = "function";
    call["function"]["arguments"] = json_text(arguments_to_send_back(turn.calls.back()));
    message["tool_calls"].push_back(call);
  }
  // OpenRouter sends an unsigned copy beside the details.
  if (message.contains("reasoning_details"))
    message.erase("reasoning");
  message["content"] = turn.text;
  turn.native.push_back(message);
  turn.truncated = ending.starts_with("length");
  return !ending.empty();
}

/// Anthropic's input count leaves out what was read from the cache or written to it.
consumption anthropic_consumption(const json& figures) {
  const auto read = amount_at(figures, "cache_read_input_tokens");
  const auto written = amount_at(figures, "cache_creation_input_tokens").value_or(0);
  auto input = amount_at(figures, "input_tokens");
  if (input)
    *input += read.value_or(0) + written;
  return {{input, read, amount_at(figures, "output_tokens"), amount_at<double>(figures, "cost")},
          written};
}

void take_message_block(json block, model_turn& turn) {
  const auto type = text_at(block, "type");
  if (type == "tool_use") {
    const auto* source = text_at(block, "partial_json").empty() ? "input" : "partial_json";
    turn.calls.push_back(
        {text_at(block, "id"), text_at(block, "name"), arguments_in(block[source])});
    block.erase("partial_json");
    block["input"] = arguments_to_send_back(turn.calls.back());
  }
  turn.text += text_at(block, "text");
  // The provider does not take back blank text, or thinking that was cut off before its signature.
  if ((type != "text" || !trimmed(text_at(block, "text")).empty()) &&
      (type != "thinking" || !text_at(block, "signature").empty()))
    turn.native.push_back(std::move(block));
}

bool read_messages(const std::vector<json>& events, model_reply& reply) {
  std::map<std::int64_t, json> blocks;
  json figures = json::object();
  std::string ending;
  for (const auto& event : events) {
    for (const auto* path : {"message.usage", "usage"})
      if (const auto& stated = value_at(event, path); stated.is_object())
        for (const auto& [name, figure] : stated.items())
          if (figure.is_number())
            figures[name] = figure;
    for (const auto& block : list_at(event, "content"))
      blocks.emplace(std::ssize(blocks), block);
    const auto index = amount_at(event, "index").value_or(-1);
    if (value_at(event, "content_block").is_object())
      blocks[index] = event["content_block"];
    for (const std::string field : {"text", "thinking", "signature", "partial_json"})
      if (const auto more = text_at(event, "delta." + field);
          !more.empty() && blocks.contains(index) && blocks[index].is_object())
        append_text(blocks[index][field], more);
    ending += text_at(event, "delta.stop_reason") + text_at(event, "stop_reason");
  }
  for (auto& [index, block] : blocks)
    take_message_block(std::move(block), reply.turn);
  reply.consumed = anthropic_consumption(figures);
  reply.turn.truncated = ending == "max_tokens" || ending == "model_context_window_exceeded";
  return !ending.empty();
}

/// A provider's filter ends a reply as though the model had finished.
bool was_filtered(const json& event) {
  return std::ranges::any_of(std::array{"stop_reason", "delta.stop_reason",
                                        "choices.0.finish_reason", "incomplete_details.reason",
                                        "response.incomplete_details.reason"},
                             [&](const char* path) {
                               const auto reason = text_at(event, path);
                               return reason == "refusal" || reason == "content_filter";
                             });
}

/// With Anthropic's category and explanation, which say what to change.
std::string refusal_in(const json& event) {
  constexpr std::size_t longest_detail = 600;
  const auto& details =
      value_at(event, event.contains("stop_details") ? "stop_details" : "delta.stop_details");
  std::string message = "its content filter stopped the reply";
  if (const auto category = text_at(details, "category"); !category.empty())
    message += fmt::format(" [{}]", abridged(category, longest_detail));
  if (const auto explanation = text_at(details, "explanation"); !explanation.empty())
    message += ": " + abridged(explanation, longest_detail);
  return message;
}

std::optional<trouble> error_among(const std::vector<json>& events) {
  for (const auto& event : events) {
    for (const auto* path : {"error", "response.error"})
      if (const auto& error = value_at(event, path); !error.is_null())
        return trouble_in_stream(error);
    if (text_at(event, "type") == "error")
      return trouble_in_stream(event);
    if (was_filtered(event))
      return trouble{trouble_kind::forbidden_content, refusal_in(event)};
  }
  return std::nullopt;
}

} // namespace

std::string_view path_of(wire_format format) {
  if (format == wire_format::messages)
    return "/v1/messages";
  return format == wire_format::chat ? "/chat/completions" : "/responses";
}

model_reply read_reply(wire_format format, const http_response& response) {
  if (!response.ok())
    return {.trouble = trouble_of(response)};
  const auto events = events_in(response.body);
  model_reply reply;
  const bool ended = format == wire_format::responses ? read_responses(events, reply)
                     : format == wire_format::chat    ? read_chat(events, reply)
                                                      : read_messages(events, reply);
  reply.trouble = error_among(events);
  if (!reply.trouble && !ended)
    reply.trouble = trouble_of(response);
  else if (reply.trouble)
    reply.trouble->charged = reply.consumed.usage.output_tokens.value_or(0) > 1;
  return reply;
}

} // namespace rgc
