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
  // OpenAI's 429 for a request that alone is more than a minute's tokens, and so never gets in.
  if (mentions_any(words, {"request too large"}))
    return trouble_kind::too_long;
  if (status == 408 || status == 409 || status == 429)
    return trouble_kind::passing;
  if (status == 413 || mentions_any(words, {"context_length", "context length", "context window",
                                            "context size", "context limit", "prompt is too long"}))
    return trouble_kind::too_long;
  if (mentions_any(words, {"content_policy", "content_filter", "content filter", "moderation",
                           "invalid_prompt", "bio_policy", "cyber_policy"}))
    return trouble_kind::forbidden_content;
  // For a model that takes only text, OpenRouter gives a 404 and Ollama a 500.
  if (mentions_any(words, {"image input", "multimodal"}))
    return trouble_kind::refused;
  // llama.cpp gives a 500 for what its model or its flags will never allow.
  if (status >= 500)
    return mentions_any(words, {"not supported", "requires --"}) ? trouble_kind::refused
                                                                 : trouble_kind::passing;
  return status == 400 || status == 422 ? trouble_kind::refused : trouble_kind::lasting;
}

/// The status that an error would have come with, had the response not already begun.
std::int64_t implied_status(const json& error, const std::string& complaint) {
  if (const auto stated = amount_at(error, "code"))
    return *stated;
  if (mentions_any(complaint, {"[authentication_error]"}))
    return 401;
  if (mentions_any(complaint, {"[billing_error]", "[permission_error]", "[not_found_error]",
                               "[data_residency_mismatch]"}))
    return 403;
  if (mentions_any(complaint, {"[request_too_large]"}))
    return 413;
  const bool is_about_image = mentions_any(text_at(error, "code"), {"image"});
  return is_about_image || mentions_any(complaint, {"[invalid_"}) ? 400 : 500;
}

std::string header_in(const http_headers& headers, const std::string& name) {
  return headers.contains(name) ? headers.at(name) : "";
}

std::optional<double> pause_asked_for(const http_headers& headers, const json& error) {
  const auto number = [&](const std::string& name) { return number_in(header_in(headers, name)); };
  if (const auto milliseconds = number("retry-after-ms"))
    return *milliseconds / 1000;
  if (const auto seconds = number("retry-after"))
    return seconds;
  if (const auto seconds = seconds_until(header_in(headers, "retry-after")))
    return seconds;
  // A subscription's limit says when it ends: Claude's in a header, ChatGPT's in the error.
  if (const auto reset = header_in(headers, "anthropic-ratelimit-unified-status") == "rejected"
                             ? number("anthropic-ratelimit-unified-reset")
                             : amount_at<double>(error, "resets_at"))
    return *reset - static_cast<double>(std::time(nullptr));
  return amount_at<double>(error, "resets_in_seconds");
}

/// Both makers' own clients let this header overrule the status.
trouble with_advice_on_retrying(trouble found, const http_response& response) {
  using enum trouble_kind;
  const auto advice = header_in(response.headers, "x-should-retry");
  if (advice == "true" && found.kind == refused)
    found.kind = passing;
  else if (advice == "false" && found.kind == passing && !found.retry_after)
    found.kind = response.status == 429 ? lasting : refused;
  return found;
}

} // namespace

bool refuses_images(const trouble& cause) {
  return cause.kind == trouble_kind::refused &&
         mentions_any(lower_case(cause.message), {"image", "multimodal"});
}

trouble trouble_of(const http_response& response) {
  if (response.status == 0 || response.ok())
    return {.message = response.failure.empty() ? "the reply was cut short" : response.failure,
            .charged = response.ok()};
  const auto body = parse_untrusted(response.body);
  const auto& error = body.contains("error") ? body["error"] : body;
  auto complaint = complaint_in(error);
  if (complaint.empty())
    complaint = trimmed(response.body);
  return with_advice_on_retrying(
      {kind_of_trouble(response.status, complaint),
       fmt::format("HTTP {}: {}", response.status, abridged(complaint, longest_complaint)),
       pause_asked_for(response.headers, error)},
      response);
}

trouble trouble_in_stream(const json& error) {
  const auto complaint = complaint_in(error);
  return {kind_of_trouble(implied_status(error, complaint), complaint),
          abridged(complaint, longest_complaint), pause_asked_for({}, error)};
}

} // namespace rgc
