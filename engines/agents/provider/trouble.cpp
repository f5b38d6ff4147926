#include "engines/agents/provider/trouble.hpp"

#include "engines/agents/http/client.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::size_t longest_complaint = 600;

std::string complaint_in(const json& error) {
  auto text = error.is_string() ? error.get<std::string>() : text_at(error, "message");
  for (const auto* field : {"type", "code", "param"})
    if (const auto detail = text_at(error, field); !detail.empty())
      text += fmt::format(" [{}]", detail);
  return text;
}

trouble_kind kind_of_trouble(std::int64_t status, const std::string& complaint) {
  const auto words = lower_case(complaint);
  if (status == 401)
    return trouble_kind::unauthorised;
  // An empty account is a 429 at OpenAI and a 400 at Anthropic.
  if (mentions_any(words, {"insufficient_quota", "usage_not_included", "credit balance",
                           "billing_hard_limit", "api usage limits"}))
    return trouble_kind::lasting;
  if (status == 408 || status == 409 || status == 429)
    return trouble_kind::passing;
  if (status == 413 || mentions_any(words, {"context_length", "context length", "context window",
                                            "context size", "context limit", "prompt is too long"}))
    return trouble_kind::too_long;
  if (mentions_any(words, {"content_policy", "content_filter", "content filter", "moderation",
                           "invalid_prompt"}))
    return trouble_kind::forbidden_content;
  // llama.cpp gives a 500 for what its model or its flags will never allow.
  if (status >= 500)
    return mentions_any(words, {"not supported", "requires --"}) ? trouble_kind::refused
                                                                 : trouble_kind::passing;
  return status == 400 || status == 422 ? trouble_kind::refused : trouble_kind::lasting;
}

std::optional<double> pause_asked_for(const http_headers& headers, const json& error) {
  const auto header = [&](const std::string& name) {
    return headers.contains(name) ? headers.at(name) : "";
  };
  if (const auto milliseconds = number_in(header("retry-after-ms")))
    return *milliseconds / 1000;
  if (const auto seconds = number_in(header("retry-after")))
    return seconds;
  if (const auto seconds = seconds_until(header("retry-after")))
    return seconds;
  // A subscription's limit says when it ends: Claude's in a header, ChatGPT's in the error.
  if (const auto reset = number_in(header("anthropic-ratelimit-unified-reset"));
      reset && header("anthropic-ratelimit-unified-status") == "rejected")
    return *reset - static_cast<double>(std::time(nullptr));
  return amount_at<double>(error, "resets_in_seconds");
}

} // namespace

trouble trouble_of(const http_response& response) {
  if (response.status == 0 || response.ok())
    return {.message = response.failure.empty() ? "the reply was cut short" : response.failure,
            .charged = response.ok()};
  const auto body = parse_untrusted(response.body);
  const auto& error = body.contains("error") ? body["error"] : body;
  auto complaint = complaint_in(error);
  if (complaint.empty())
    complaint = trimmed(response.body);
  return {kind_of_trouble(response.status, complaint),
          fmt::format("HTTP {}: {}", response.status, abridged(complaint, longest_complaint)),
          pause_asked_for(response.headers, error)};
}

trouble trouble_in_stream(const json& error) {
  const auto complaint = complaint_in(error);
  const auto implied = mentions_any(complaint, {"[invalid_"}) ? 400 : 500;
  return {kind_of_trouble(amount_at(error, "code").value_or(implied), complaint),
          abridged(complaint, longest_complaint), pause_asked_for({}, error)};
}

bool is_for_the_user(const trouble& cause, bool answered) {
  return cause.kind == trouble_kind::unauthorised || cause.kind == trouble_kind::lasting ||
         (cause.kind != trouble_kind::forbidden_content && !answered);
}

} // namespace rgc
