#include "engines/agents/agent_kinds.hpp"
#include "engines/agents/cli/coding_cli.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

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

TEST_CASE("Codex from a release's archives has its tools, or is refused", "[agents]") {
  const std::string platform = GENERATE("", "-x86_64-unknown-linux-musl");
  const model_server server{{runs("touch workspace/painted"), answers(good_answer())}};
  auto choice = server.choice_for("codex");
  const auto installed = find_native_cli(choice, "@openai/codex", "vendor/*/bin/codex");
  const scratch_folder unpacked;
  const auto unpack = [&](const std::string& name) {
    fs::copy_file(installed.parent_path() / name, unpacked.path() / (name + platform));
    return unpacked.path() / (name + platform);
  };
  choice.program = unpack("codex");
  CHECK_THROWS_WITH(make_agent(choice), Contains("codex-code-mode-host beside it"));
  auto local = choice;
  local.model = "a-local-model";
  CHECK_NOTHROW(make_agent(local));

  unpack("codex-code-mode-host");
  const sample_call sample;
  CHECK(sample.answer_with(choice).answer == good_answer());
  CHECK(fs::exists(sample.call.folder / "workspace/painted"));
}
