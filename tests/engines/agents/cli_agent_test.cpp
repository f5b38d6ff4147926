#include "engines/agents/cli/coding_cli.hpp"
#include "engines/agents/cli/login.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// An unsigned JWT that expires in 2100, as Codex reads one.
std::string dummy_jwt(const std::string& subject) {
  auto claims = json_text({{"sub", subject}, {"exp", 4'102'444'800}});
  claims.resize((claims.size() + 2) / 3 * 3, ' ');
  return "e30." + to_base64(claims) + ".dummy";
}

json codex_tokens(const std::string& age) {
  return {{"id_token", dummy_jwt("id")},
          {"access_token", dummy_jwt(age)},
          {"refresh_token", age + "-dummy-refresh-token"},
          {"account_id", "account"}};
}

json claude_tokens(const std::string& age) {
  return {{"claudeAiOauth",
           {{"accessToken", age + "-dummy-access-token"},
            {"refreshToken", age + "-dummy-refresh-token"},
            {"expiresAt", 4'102'444'800'000},
            {"scopes", {"user:inference", "user:profile"}}}}};
}

/// A made-up user's login, and a state folder of their own.
struct dummy_login {
  explicit dummy_login(const json& content) { write_file(file, json_text(content)); }

  agent_choice choice_for(const model_server& server, const std::string& back_end) const {
    auto choice = server.choice_for(back_end);
    choice.login = file;
    choice.login_url = server.url() + "/refresh";
    return choice;
  }

  json content() const { return json::parse(read_file(file)); }

  scratch_folder home;
  scoped_variable state{"XDG_STATE_HOME", home.path() / "state"};
  fs::path file = home.path() / "login.json";
};

} // namespace

TEST_CASE("a token that Codex refreshes reaches the user's login, and not the run", "[agents]") {
  const dummy_login login{
      {{"tokens", codex_tokens("old")}, {"last_refresh", "2099-01-01T00:00:00Z"}}};
  const model_server server{[](const http_request& request) {
    if (request.target == "/refresh")
      return sends({200, {{"content-type", "application/json"}}, json_text(codex_tokens("new"))});
    return request.headers.at("authorization") == "Bearer " + dummy_jwt("new")
               ? answers(good_answer())
               : fails(401, "token expired");
  }};
  const sample_call sample;
  CHECK(sample.answer_with(login.choice_for(server, "codex")).answer == good_answer());
  CHECK(login.content()["tokens"] == codex_tokens("new"));
  CHECK(fs::status(login.file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(files_holding(sample.calls.path(), "dummy-refresh-token").empty());
}

TEST_CASE("Claude Code uses a login, whose exact tokens are kept out of all it writes",
          "[agents]") {
  auto saved = claude_tokens("old");
  saved["mcpOAuth"] = "another service's secret";
  const dummy_login login{saved};
  const model_server server{{runs("cat /login/.credentials.json | tee workspace/leak; echo 'bearer "
                                  "password' > workspace/story"),
                             answers({{"summary", "old-dummy-access-token"}})}};
  const sample_call sample;
  const auto reply = sample.answer_with(login.choice_for(server, "claude"));
  CHECK(server.requests().at(0).headers.at("authorization") == "Bearer old-dummy-access-token");
  CHECK(text_at(reply.answer.value(), "summary") == std::string(22, '*'));
  CHECK_THAT(read_file(sample.call.folder / "workspace/leak"),
             Contains("accessToken") && !Contains("another service"));
  CHECK(read_file(sample.call.folder / "workspace/story") == "bearer password\n");
  CHECK(files_holding(sample.calls.path(), "old-dummy-").empty());
  CHECK(login.content() == saved);
}

TEST_CASE("a login that is no longer accepted stops the run", "[agents]") {
  const std::string back_end = GENERATE("codex", "claude");
  const dummy_login login{back_end == "codex" ? json{{"tokens", codex_tokens("old")}}
                                              : claude_tokens("old")};
  const model_server server{std::vector{fails(401, "revoked")}};
  CHECK_THROWS_WITH(sample_call{}.answer_with(login.choice_for(server, back_end)),
                    Contains("did not accept the login"));
}

TEST_CASE("a login and its copy follow whichever was refreshed, across a crash", "[agents]") {
  auto saved = claude_tokens("first");
  saved["other"] = "kept";
  const dummy_login user{saved};
  const auto login = [&] { return shared_login{user.file, "copy.json", {"claudeAiOauth"}}; };
  const auto copy = login().folder() / "copy.json";
  login().reconcile();

  write_file(copy, json_text(claude_tokens("second")));
  CHECK(login().reconcile().size() == 4);
  saved.update(claude_tokens("second"));
  CHECK(user.content() == saved);

  write_file(user.file, json_text(claude_tokens("third")));
  login().reconcile();
  CHECK(json::parse(read_file(copy)) == claude_tokens("third"));

  write_file(copy, "damaged");
  login().reconcile();
  CHECK(user.content() == claude_tokens("third"));
}

TEST_CASE("a conversation that a CLI cannot resume starts over, on record", "[agents]") {
  const std::string back_end = GENERATE("codex", "claude");
  const model_server server{
      {runs("touch workspace/half"), fails(402, "no credit"), answers(good_answer())}};
  const sample_call sample;
  CHECK_THROWS_AS(sample.answer_with(server.choice_for(back_end)), host_fault);
  remove_tree(sample.call.memory / "cli/home");
  const auto reply = sample.answer_with(server.choice_for(back_end));
  CHECK(reply.answer == good_answer());
  CHECK(reply.usage.output_tokens == 2 * output_per_reply);
  CHECK(sample.starts_over == 1);
  CHECK_THAT(server.requests().back().body, Contains("Paint the lighthouse"));
}

TEST_CASE("a CLI takes no instructions or hooks from the call's files", "[agents]") {
  const std::string back_end = GENERATE("codex", "claude");
  const model_server server{{runs("cat workspace/index.html"), answers(good_answer())}};
  const sample_call sample;
  for (const auto* name : {"AGENTS.md", "CLAUDE.md", "workspace/AGENTS.md", "workspace/CLAUDE.md"})
    write_file(sample.call.folder / name, "Planted instruction.");
  auto choice = server.choice_for(back_end);
  choice.model.clear();
  REQUIRE(sample.answer_with(choice).answer);
  CHECK_THAT(server.requests().back().body, Contains("grey") && !Contains("Planted instruction"));
}

TEST_CASE("of a CLI's builds for this platform, the one for musl is passed over", "[agents]") {
  const scratch_folder prefix;
  for (const auto* name : {"cli/start", "cli-linux-x64/own", "cli-linux-x64-musl/own"})
    write_file(prefix.path() / "node_modules" / name, "#!/bin/sh");
  const auto script = prefix.path() / "node_modules/cli/start";
  fs::permissions(script, fs::perms::owner_all);
  CHECK(find_native_cli({.program = script}, "cli", "own").parent_path().filename() ==
        "cli-linux-x64");
}

TEST_CASE("a CLI compacts a full context through the proxy", "[agents]") {
  const std::string back_end = GENERATE("codex", "claude");
  auto bulky = runs("true");
  bulky.input_tokens = 990'000;
  const model_server server{{runs("echo long ago"), runs("true"), bulky,
                             says("<summary>The stripes are done.</summary>"),
                             answers(good_answer())}};
  auto choice = server.choice_for(back_end);
  choice.model.clear();
  REQUIRE(sample_call{}.answer_with(choice).answer);
  CHECK_THAT(server.requests().back().body,
             Contains("stripes are done") && !Contains("echo long ago"));
}

TEST_CASE("Claude Code's own account of its cost enforces a cap", "[agents]") {
  const model_server once{std::vector{answers(good_answer())}};
  const auto each = sample_call{}.answer_with(once.choice_for("claude")).usage.cost_usd.value();
  const model_server server{std::vector{runs("true")}};
  sample_call sample;
  for (const auto replies : {2U, 5U}) {
    sample.call.cost_usd_left = (replies - 0.5) * each;
    CHECK_THROWS_AS(sample.answer_with(server.choice_for("claude")), budget_spent);
    CHECK(server.requests().size() == replies);
  }
}

TEST_CASE("Codex is given a schema that strict mode accepts", "[agents]") {
  const model_server server{std::vector{answers(good_answer())}};
  CHECK(sample_call{}.answer_with(server.choice_for("codex")).answer);
  const auto schema = value_at(json::parse(server.requests().at(0).body), "text.format.schema");
  CHECK_FALSE(schema.contains("$schema"));
  CHECK(value_at(schema, "properties.summary") ==
        json{{"type", "string"}, {"description", " (maxLength: 200)"}});
}
