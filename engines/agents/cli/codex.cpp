#include "engines/agents/cli/codex.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/portable_schema.hpp"
#include "engines/agents/proxy.hpp"
#include "engines/agents/user_folders.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr auto codex_refresh_path = "/oauth/token";

// The call's sandbox replaces Codex's own, and the host does the retrying. Everything that would
// read instructions from a game's folder, or reach a service beside the model, is off.
constexpr auto codex_settings = R"(model_provider = "rgc"
approval_policy = "never"
sandbox_mode = "danger-full-access"
web_search = "disabled"
allow_login_shell = false
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
project_doc_max_bytes = 0
skills.include_instructions = false
analytics.enabled = false
agents.enabled = false
features = { plugins = false, apps = false, goals = false, hooks = false, image_generation = false, shell_snapshot = false }

[model_providers.rgc]
name = "rgc"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
stream_idle_timeout_ms = 1000000
)";

cli_access codex_access(const agent_choice& choice) {
  cli_access access{find_endpoint(openai_vendor, choice.base_url, choice.key_variable),
                    wire_format::responses};
  auto& provider = access.provider;
  if (choice.login.empty() && !provider.key.empty())
    return access;
  const auto file = choice.login.empty() ? user_folder("CODEX_HOME", ".codex") / "auth.json"
                                         : fs::path{choice.login};
  const auto saved = read_record(file);
  provider.credential = fmt::format("the login in {} (run 'codex login')", file.string());
  provider.key = saved.contains("tokens") && !saved["tokens"].is_null()
                     ? ""
                     : text_at(saved, "OPENAI_API_KEY");
  if (!provider.key.empty())
    return access;
  access.login.emplace(file, "auth.json",
                       std::vector<std::string>{"tokens", "last_refresh", "auth_mode"});
  access.side_routes[codex_refresh_path] =
      choice.login_url.empty() ? "https://auth.openai.com/oauth/token" : choice.login_url;
  if (provider.is_makers_own()) {
    provider.base_url = "https://chatgpt.com/backend-api/codex";
    access.tunnels.insert("chatgpt.com:443");
  }
  return access;
}

class codex : public coding_cli {
public:
  explicit codex(const agent_choice& choice)
      : choice_(choice), program_(find_native_cli(choice, "@openai/codex", "vendor/*/bin/codex")),
        access_(codex_access(choice)) {}

  const cli_access& access() const override { return access_; }

  std::vector<std::string> prepare(const cli_turn& turn, sandbox_options& sandbox) const override {
    // The package's other programs, such as rg, must lie beside the executable.
    if (const auto package = program_.parent_path().parent_path();
        fs::exists(package / "codex-package.json"))
      sandbox.mounts.push_back({package, "/opt/codex"});
    else
      sandbox.mounts.push_back({program_, "/opt/codex/bin/codex"});
    sandbox.environment["CODEX_HOME"] = sandboxed_cli_home;
    for (const auto* name : {"auth.json", "config.toml", "schema.json"})
      remove_tree(turn.home / name);
    if (access_.login) {
      fs::create_symlink(fs::path{sandboxed_login_folder} / "auth.json", turn.home / "auth.json");
      sandbox.environment["CODEX_REFRESH_TOKEN_URL_OVERRIDE"] = proxy_url() + codex_refresh_path;
    }
    write_file(turn.home / "config.toml", settings());
    write_file(turn.home / "schema.json", json_text(portable_schema(turn.schema)));

    std::vector<std::string> argv{"/opt/codex/bin/codex", "exec"};
    if (!turn.conversation.empty())
      argv.emplace_back("resume");
    argv.insert(argv.end(), {"--json", "--skip-git-repo-check", "--output-schema",
                             fs::path{sandboxed_cli_home} / "schema.json", "--"});
    if (!turn.conversation.empty())
      argv.push_back(turn.conversation);
    argv.emplace_back("-");
    return argv;
  }

  void read_event(const json& event, cli_outcome& outcome) const override {
    const auto type = text_at(event, "type");
    if (type == "thread.started")
      outcome.conversation = text_at(event, "thread_id");
    else if (type == "item.completed" && text_at(event, "item.type") == "agent_message")
      outcome.last_message = text_at(event, "item.text");
    else if (type == "turn.completed")
      outcome.finished = true;
    else if (type == "turn.failed")
      outcome.error = text_at(event, "error.message");
  }

private:
  /// A JSON string is also a TOML string.
  std::string settings() const {
    std::string text;
    if (!choice_.model.empty())
      text += fmt::format("model = {}\n", json_text(choice_.model));
    if (!choice_.effort.empty())
      text += fmt::format("model_reasoning_effort = {}\n", json_text(choice_.effort));
    return text + fmt::format("{}base_url = {}\nrequires_openai_auth = {}\n", codex_settings,
                              json_text(proxy_url()), access_.login.has_value());
  }

  agent_choice choice_;
  fs::path program_;
  cli_access access_;
};

} // namespace

std::unique_ptr<coding_cli> make_codex(const agent_choice& choice) {
  return std::make_unique<codex>(choice);
}

} // namespace rgc
