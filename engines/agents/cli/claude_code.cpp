#include "engines/agents/cli/claude_code.hpp"

#include "engines/agents/proxy.hpp"
#include "engines/agents/user_folders.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

constexpr auto claude_inside = "/opt/claude/claude";
constexpr auto claude_tools = "Bash,Read,Write,Edit,Glob,Grep";

/// What `claude setup-token` prints: a subscription's token that needs no refreshing.
constexpr vendor claude_token_vendor{anthropic_vendor.base_url, anthropic_vendor.base_url_variable,
                                     "CLAUDE_CODE_OAUTH_TOKEN", "authorization", "Bearer "};

std::optional<double> claude_login_expiry(const json& saved) {
  const auto& milliseconds = value_at(saved, "claudeAiOauth.expiresAt");
  return milliseconds.is_number() ? std::optional{milliseconds.get<double>() / 1000} : std::nullopt;
}

json claude_login_client(const json& saved) {
  const auto own = text_at(saved, "claudeAiOauth.clientId");
  json client{{"client_id", own.empty() ? "9d1c250a-e61b-44d9-88ed-5944d1962f5e" : own}};
  std::vector<std::string> scopes;
  for (const auto& scope : list_at(saved, "claudeAiOauth.scopes"))
    scopes.push_back(scope.get<std::string>());
  if (!scopes.empty())
    client["scope"] = fmt::to_string(fmt::join(scopes, " "));
  return client;
}

void take_claude_grant(json& saved, const json& grant) {
  constexpr std::int64_t usual_seconds = 3600;
  auto& tokens = saved["claudeAiOauth"];
  tokens["accessToken"] = grant["access_token"];
  if (!text_at(grant, "refresh_token").empty())
    tokens["refreshToken"] = grant["refresh_token"];
  tokens["expiresAt"] =
      (std::time(nullptr) + amount_at(grant, "expires_in").value_or(usual_seconds)) * 1000;
}

constexpr login_format claude_login{"claudeAiOauth.accessToken",
                                    "claudeAiOauth.refreshToken",
                                    "https://platform.claude.com/v1/oauth/token",
                                    claude_login_expiry,
                                    claude_login_client,
                                    take_claude_grant};

cli_access claude_access(const agent_choice& choice) {
  cli_access access{find_endpoint(anthropic_vendor, choice.base_url, choice.key_variable),
                    wire_format::messages};
  auto& provider = access.provider;
  if (provider.key.empty() || choice.key_variable == claude_token_vendor.key_variable)
    provider = find_endpoint(claude_token_vendor, choice.base_url, choice.key_variable);
  access.side_routes["POST /v1/messages/count_tokens"] = "/v1/messages/count_tokens";
  if (choice.login.empty() && !provider.key.empty())
    return access;
  const auto file = choice.login.empty()
                        ? user_folder("CLAUDE_CONFIG_DIR", ".claude") / ".credentials.json"
                        : fs::path{choice.login};
  provider.key.clear();
  provider.credential = fmt::format("the login in {} (run 'claude auth login')", file.string());
  access.login.emplace(file, claude_login, choice.login_url);
  return access;
}

stated_cost cost_in_result(const json& result) {
  stated_cost cost{amount_at<double>(result, "total_cost_usd").value_or(0)};
  for (const auto& model : value_at(result, "modelUsage"))
    for (const auto* kind :
         {"inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens"})
      cost.tokens += amount_at(model, kind).value_or(0);
  return cost;
}

class claude_code : public coding_cli {
public:
  explicit claude_code(const agent_choice& choice)
      : choice_(choice), program_(find_native_cli(choice, "@anthropic-ai/claude-code", "claude")),
        access_(claude_access(choice)) {}

  const cli_access& access() const override { return access_; }

  std::vector<std::string> prepare(const cli_turn& turn, sandbox_options& sandbox) const override {
    sandbox.mounts.push_back({program_, claude_inside});
    add_variables(sandbox.environment);
    auto schema = turn.schema;
    schema.erase("$schema");
    // Safe mode ignores the instructions and hooks that a game's folder may hold.
    std::vector<std::string> argv{claude_inside, "--print", "--verbose", "--safe-mode"};
    const auto option = [&](std::string_view name, const std::string& value) {
      if (!value.empty())
        argv.push_back(fmt::format("--{}={}", name, value));
    };
    option("output-format", "stream-json");
    option("permission-mode", "dontAsk");
    option("tools", claude_tools);
    option("allowedTools", claude_tools);
    option("json-schema", json_text(schema));
    option("model", choice_.model);
    option("effort", choice_.effort);
    option("resume", turn.conversation);
    if (turn.cost_usd_left && !are_known(choice_.prices))
      option("max-budget-usd", fmt::format("{:.6f}", std::max(*turn.cost_usd_left, 1e-6)));
    return argv;
  }

  void read_event(const json& event, cli_outcome& outcome) const override {
    if (const auto id = text_at(event, "session_id"); !id.empty())
      outcome.conversation = id;
    if (text_at(event, "type") != "result")
      return;
    const auto ending = text_at(event, "subtype");
    const auto& answer = value_at(event, "structured_output");
    outcome.cost = cost_in_result(event);
    outcome.over_budget = ending == "error_max_budget_usd";
    outcome.finished = !answer.is_null() || value_at(event, "is_error") == false ||
                       ending == "error_max_structured_output_retries";
    outcome.last_message = answer.is_null() ? text_at(event, "result") : json_text(answer);
    if (!outcome.finished)
      outcome.error = outcome.last_message + text_at(event, "errors.0");
  }

private:
  void add_variables(std::map<std::string, std::string>& variables) const {
    variables.insert({{"CLAUDE_CONFIG_DIR", sandboxed_cli_home},
                      {"ANTHROPIC_BASE_URL", proxy_url()},
                      {"SHELL", "/bin/bash"},
                      {"BASH_DEFAULT_TIMEOUT_MS", "300000"},
                      {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"},
                      {"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS", "1"},
                      // The host does the retrying, and with the model that the user chose.
                      {"CLAUDE_CODE_MAX_RETRIES", "0"},
                      {"CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK", "1"},
                      {"CLAUDE_CODE_NO_MODEL_FALLBACK", "1"},
                      // Longer than the host waits for a silent model, so the host sees it first.
                      {"API_TIMEOUT_MS", "1000000"},
                      {"CLAUDE_STREAM_IDLE_TIMEOUT_MS", "1000000"},
                      // Otherwise a crash loses the end of the transcript.
                      {"CLAUDE_CODE_EAGER_FLUSH", "1"}});
    variables[(access_.login ? claude_token_vendor : access_.provider.maker).key_variable] =
        stand_in_key;
    if (!access_.login)
      return;
    // The plan decides which model is the default.
    const auto saved = access_.login->saved();
    variables.insert(
        {{"CLAUDE_CODE_SUBSCRIPTION_TYPE", text_at(saved, "claudeAiOauth.subscriptionType")},
         {"CLAUDE_CODE_RATE_LIMIT_TIER", text_at(saved, "claudeAiOauth.rateLimitTier")}});
  }

  agent_choice choice_;
  fs::path program_;
  cli_access access_;
};

} // namespace

std::unique_ptr<coding_cli> make_claude_code(const agent_choice& choice) {
  return std::make_unique<claude_code>(choice);
}

} // namespace rgc
