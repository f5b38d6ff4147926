// Subscription logins, with made-up tokens and the real Codex and Claude Code.
#include "engines/agents/cli/codex_login.hpp"
#include "engines/agents/cli/coding_cli.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

#include <future>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

constexpr std::int64_t far_expiry = 4'102'444'800;
/// Every made-up token ends in this.
constexpr auto token_mark = "made-up-secret";

/// Both CLIs are given a JWT, though only Codex reads it.
std::string dummy_token(const std::string& age, std::int64_t expiry = far_expiry) {
  const json account{{"chatgpt_plan_type", "business"}, {"chatgpt_account_id", "account"}};
  auto claims = json_text({{"exp", expiry}, {"https://api.openai.com/auth", account}});
  claims.resize((claims.size() + 2) / 3 * 3, ' ');
  return fmt::format("e30.{}.{}-{}", to_base64(claims), age, token_mark);
}

scripted_reply grants_new_tokens() {
  return sends({200,
                {},
                json_text({{"access_token", dummy_token("new")},
                           {"refresh_token", dummy_token("new-refresh")},
                           {"expires_in", 28'800}})});
}

/// A made-up user's login.
struct dummy_login {
  explicit dummy_login(std::string cli, std::int64_t expiry = far_expiry)
      : back_end(std::move(cli)) {
    json saved{{"other", "kept"}};
    if (back_end == "codex")
      saved["tokens"] = {{"id_token", dummy_token("id")},
                         {"access_token", dummy_token("old", expiry)},
                         {"refresh_token", dummy_token("old-refresh")},
                         {"account_id", "account"}};
    else
      saved["claudeAiOauth"] = {{"accessToken", dummy_token("old", expiry)},
                                {"refreshToken", dummy_token("old-refresh")},
                                {"expiresAt", expiry * 1000},
                                {"subscriptionType", "max"},
                                {"scopes", {"user:inference", "user:profile"}}};
    write_file(file, json_text(saved));
  }

  agent_choice choice_for(const model_server& server) const {
    auto choice = server.choice_for(back_end);
    choice.login = file;
    choice.login_url = server.url() + "/refresh";
    return choice;
  }

  std::string back_end;
  scratch_folder home;
  fs::path file = home.path() / "cli/login.json";
};

/// A provider that accepts one access token, and otherwise repeats what it was sent.
struct subscription_service {
  scripted_reply operator()(const http_request& request) {
    if (request.target == "/refresh")
      return next_of(refreshes);
    if (const auto& sent = request.headers.at("authorization"); sent != "Bearer " + accepted)
      return fails(401, "cannot use " + sent);
    if (request.method == "GET")
      return sends({200, {}, request.target.starts_with("/v1/models?") ? models : "{}"});
    return next_of(replies);
  }

  static scripted_reply next_of(std::vector<scripted_reply>& list) {
    auto next = list.front();
    if (list.size() > 1)
      list.erase(list.begin());
    return next;
  }

  std::string accepted = dummy_token("old");
  std::vector<scripted_reply> replies{answers(good_answer())};
  std::vector<scripted_reply> refreshes{grants_new_tokens()};
  std::string models = R"({"models": []})";
};

std::vector<http_request> requests_to(const model_server& server, const std::string& target) {
  auto requests = server.requests();
  std::erase_if(requests, [&](const auto& each) { return !each.target.starts_with(target); });
  return requests;
}

} // namespace

TEST_CASE("the proxy adds a login, and no token enters the sandbox", "[agents][login]") {
  const dummy_login login{GENERATE("codex", "claude")};
  CAPTURE(login.back_end);
  const auto before = read_file(login.file);
  const sample_call sample;
  // In capitals, which no removal of exact copies afterwards could hide.
  write_file(
      sample.call.folder / "inputs/look.sh",
      "{ env; cat /proc/[0-9]*/environ /login/* /login/.c* /cli-home/*.json /cli-home/.*.json; } "
      "2>&1 | tr a-z A-Z > workspace/seen");
  const model_server server{
      subscription_service{.replies = {runs("bash inputs/look.sh"), answers(good_answer())}}};
  CHECK(sample.answer_with(login.choice_for(server)).answer == good_answer());
  CHECK_THAT(read_file(sample.call.folder / "workspace/seen"),
             Contains("PATH=") && !Contains(token_mark, Catch::CaseSensitive::No));
  CHECK(files_holding(sample.calls.path(), token_mark).empty());
  CHECK(read_file(login.file) == before);
  CHECK_THAT(
      json_text(server.requests().back().headers),
      Contains(login.back_end == "codex" ? R"("chatgpt-account-id":"account")" : "oauth-20"));
}

TEST_CASE("the host refreshes a login that has expired or is refused, in the user's file",
          "[agents][login]") {
  const std::string back_end = GENERATE("codex", "claude");
  const std::int64_t expiry = GENERATE(1000L, far_expiry);
  CAPTURE(back_end, expiry);
  const dummy_login login{back_end, expiry};
  const model_server server{subscription_service{.accepted = dummy_token("new")}};
  const sample_call sample;
  CHECK(sample.answer_with(login.choice_for(server)).answer == good_answer());

  const auto refreshes = requests_to(server, "/refresh");
  REQUIRE(refreshes.size() == 1);
  CHECK((server.requests().front().target == "/refresh") == (expiry != far_expiry));
  const auto asked = json::parse(refreshes[0].body);
  CHECK(asked.at("grant_type") == "refresh_token");
  CHECK(asked.at("refresh_token") == dummy_token("old-refresh"));
  CHECK_FALSE(text_at(asked, "client_id").empty());
  CHECK_THAT(read_file(login.file), Contains(dummy_token("new")) && Contains("kept") &&
                                        Contains(dummy_token("new-refresh")) && !Contains(".old"));
  CHECK(fs::status(login.file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(std::distance(fs::directory_iterator{login.file.parent_path()}, {}) == 1);
  CHECK(files_holding(sample.calls.path(), token_mark).empty());
}

TEST_CASE("a refresh is waited for through an outage, and one that is refused stops the run",
          "[agents][login]") {
  const dummy_login login{GENERATE("codex", "claude"), 1000};
  CAPTURE(login.back_end);
  const auto before = read_file(login.file);
  const model_server server{subscription_service{
      .refreshes = {fails(503, "down"),
                    fails(400, "invalid_grant " + dummy_token("old-refresh"))}}};
  const sample_call sample;
  CHECK_THROWS_WITH(sample.answer_with(login.choice_for(server)),
                    Contains("did not accept the login") && !Contains(token_mark));
  CHECK_THAT(sample.waits.at(0), Contains("503"));
  CHECK(read_file(login.file) == before);
}

TEST_CASE("a login that is refused even when refreshed stops the run", "[agents][login]") {
  const dummy_login login{"claude"};
  const model_server server{subscription_service{.accepted = "none"}};
  CHECK_THROWS_WITH(sample_call{}.answer_with(login.choice_for(server)),
                    Contains("did not accept the login") && !Contains(token_mark));
  CHECK(requests_to(server, "/refresh").size() == 1);
}

TEST_CASE("calls that share an expired login spend its refresh token once", "[agents][login]") {
  const dummy_login login{"codex", 1000};
  const model_server server{subscription_service{.accepted = dummy_token("new")}};
  // As a Claude Code that was killed leaves it.
  const auto abandoned = login.file.parent_path() / ".oauth_refresh.lock";
  fs::create_directory(abandoned);
  fs::last_write_time(abandoned, fs::file_time_type::clock::now() - std::chrono::hours{1});
  const auto send = [&] {
    return subscription_login{login.file, codex_login_format(), server.url() + "/refresh"}
        .send({"GET", server.url() + "/any"}, {deadline_in(std::chrono::minutes{5})}, {})
        .status;
  };
  std::array<std::future<int>, 6> calls;
  std::ranges::generate(calls, [&] { return std::async(std::launch::async, send); });
  for (auto& call : calls)
    CHECK(call.get() == 200);
  CHECK(requests_to(server, "/refresh").size() == 1);
}

TEST_CASE("under a login, Codex picks a model of the plan and loads its workspace's policies",
          "[agents][login]") {
  const dummy_login login{"codex"};
  const auto program = find_native_cli({.program = RGC_SOURCE "/tests/node_modules/.bin/codex"},
                                       "@openai/codex", "vendor/*/bin/codex");
  const auto bundled =
      run_program(sandboxed({.mounts = {{program, "/codex"}}},
                            {"sh", "-c", "/codex debug models --bundled 2>/dev/null"}),
                  deadline_in(std::chrono::minutes{5}), {}, std::size_t{1} << 26);
  auto model = json::parse(bundled.output).at("models").at(0);
  model["slug"] = "the-plans-only-model";
  const model_server server{
      subscription_service{.models = json_text({{"models", json::array({model})}})}};
  auto choice = login.choice_for(server);
  choice.model.clear();
  REQUIRE(sample_call{}.answer_with(choice).answer);
  CHECK(json::parse(requests_to(server, "/v1/responses").at(0).body).at("model") == model["slug"]);
  CHECK_FALSE(requests_to(server, "/wham/config/bundle").empty());
}
