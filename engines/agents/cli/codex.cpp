#include "engines/agents/cli/codex.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/cli/codex_login.hpp"
#include "engines/agents/portable_schema.hpp"
#include "engines/agents/proxy.hpp"
#include "engines/agents/user_folders.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <cstring>

namespace rgc {
namespace {

constexpr auto codex_inside = "/opt/codex/bin/codex";
/// Runs the tools of all but the oldest models. Codex looks for it beside itself.
constexpr auto codex_tool_host = "codex-code-mode-host";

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
  access.login.emplace(file, codex_login_format(), choice.login_url);
  // The models of the user's plan, and the policies of a workspace, which Codex must load to start.
  access.side_routes = {{"GET /models", "/models"},
                        {"GET /backend-api/wham/config/bundle", "/../wham/config/bundle"}};
  if (provider.is_makers_own())
    provider.base_url = "https://chatgpt.com/backend-api/codex";
  return access;
}

/// Asks Codex's own list of models. Under a login, the provider has a newer one.
bool needs_tool_host(const mount& program, const std::string& model, bool has_login) {
  constexpr std::size_t largest_list = std::size_t{64} << 20;
  const auto listed = run_program(
      sandboxed({.mounts = {program}},
                {"sh", "-c", R"("$0" debug models --bundled 2>/dev/null)", codex_inside}),
      deadline_in(std::chrono::minutes{1}), {}, largest_list);
  const auto catalogue = parse_untrusted(listed.output);
  return std::ranges::any_of(list_at(catalogue, "models"), [&](const json& each) {
    return text_at(each, "tool_mode") == "code_mode_only" &&
           (model.empty() || has_login || model.starts_with(text_at(each, "slug")));
  });
}

/// The executable, with the programs that it starts. Without the tool host it would still answer,
/// and exit with 0, having been able to do nothing.
std::vector<mount> codex_mounts(const fs::path& program, const std::string& model, bool has_login) {
  const auto folder = program.parent_path();
  const mount own = fs::exists(folder.parent_path() / "codex-package.json")
                        ? mount{folder.parent_path(), "/opt/codex"}
                        : mount{program, codex_inside};
  // As they come out of a release's archives, both names end in that of the platform.
  const auto name = program.filename().string();
  const auto platform = name.starts_with("codex") ? name.substr(std::strlen("codex")) : "";
  for (const auto& host : {folder / (codex_tool_host + platform), folder / codex_tool_host})
    if (fs::exists(host))
      return {own, {host, fs::path{codex_inside}.replace_filename(codex_tool_host)}};
  if (needs_tool_host(own, model, has_login))
    throw input_error("{} can use no tool without {} beside it. Unpack that from the same release "
                      "into {}, or install Codex with 'npm install -g @openai/codex'",
                      program.string(), codex_tool_host, folder.string());
  return {own};
}

class codex : public coding_cli {
public:
  explicit codex(const agent_choice& choice)
      : choice_(choice), program_(find_native_cli(choice, "@openai/codex", "vendor/*/bin/codex")),
        access_(codex_access(choice)),
        mounts_(codex_mounts(program_, choice.model, access_.login.has_value())) {}

  const cli_access& access() const override { return access_; }

  std::vector<std::string> prepare(const cli_turn& turn, sandbox_options& sandbox) const override {
    sandbox.mounts.insert(sandbox.mounts.end(), mounts_.begin(), mounts_.end());
    sandbox.environment["CODEX_HOME"] = sandboxed_cli_home;
    for (const auto* name : {"auth.json", "config.toml", "schema.json"})
      remove_tree(turn.home / name);
    if (access_.login)
      write_file(turn.home / "auth.json", json_text(stand_in_codex_login(access_.login->saved())));
    write_file(turn.home / "config.toml", settings());
    write_file(turn.home / "schema.json", json_text(portable_schema(turn.schema)));

    std::vector<std::string> argv{codex_inside, "exec"};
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
    auto text = fmt::format("chatgpt_base_url = {}\n", json_text(proxy_url() + "/backend-api"));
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
  std::vector<mount> mounts_;
};

} // namespace

std::unique_ptr<coding_cli> make_codex(const agent_choice& choice) {
  return std::make_unique<codex>(choice);
}

} // namespace rgc
