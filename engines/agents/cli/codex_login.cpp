#include "engines/agents/cli/codex_login.hpp"

#include "engines/agents/cli/coding_cli.hpp"
#include "messages/text.hpp"

#include <fmt/chrono.h>

namespace rgc {
namespace {

/// The middle of a JWT's three parts is JSON, in base64 for URLs and with no padding.
json claims_of_jwt(const std::string& token) {
  const auto start = token.find('.') + 1;
  auto text = token.substr(start, token.find('.', start) - start);
  std::ranges::replace(text, '-', '+');
  std::ranges::replace(text, '_', '/');
  text.resize((text.size() + 3) / 4 * 4, '=');
  return parse_untrusted(from_base64(text));
}

/// Codex reads the account and the plan from a token, and checks no signature.
std::string stand_in_jwt(const std::string& token) {
  constexpr auto account_claim = "https://api.openai.com/auth";
  constexpr std::int64_t year_2100 = 4'102'444'800;
  json claims{{"exp", year_2100}};
  if (const auto real = claims_of_jwt(token); real.contains(account_claim))
    claims[account_claim] = real[account_claim];
  auto text = to_base64(json_text(claims));
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return fmt::format("e30.{}.{}", text, stand_in_key);
}

std::string utc_time_now() {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
}

std::optional<double> codex_login_expiry(const json& saved) {
  return amount_at<double>(claims_of_jwt(text_at(saved, "tokens.access_token")), "exp");
}

json codex_login_client(const json& /*saved*/) {
  return {{"client_id", "app_EMoamEEZ73f0CkXaXp7hrann"}};
}

void take_codex_grant(json& saved, const json& grant) {
  for (const auto* token : {"id_token", "access_token", "refresh_token"})
    if (!text_at(grant, token).empty())
      saved["tokens"][token] = grant[token];
  saved["last_refresh"] = utc_time_now();
}

} // namespace

login_format codex_login_format() {
  return {"tokens.access_token", "tokens.refresh_token", "https://auth.openai.com/oauth/token",
          codex_login_expiry,    codex_login_client,     take_codex_grant};
}

json stand_in_codex_login(const json& saved) {
  return {{"tokens",
           {{"id_token", stand_in_jwt(text_at(saved, "tokens.id_token"))},
            {"access_token", stand_in_jwt(text_at(saved, "tokens.access_token"))},
            {"refresh_token", stand_in_key},
            {"account_id", value_at(saved, "tokens.account_id")}}},
          {"last_refresh", utc_time_now()}};
}

} // namespace rgc
