#include "engines/agents/agent_kinds.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// What the model is told after each of these turns.
std::vector<std::string> told_after(const sample_call& sample, std::vector<scripted_reply> turns) {
  turns.push_back(answers(good_answer()));
  const model_server server{turns};
  REQUIRE(sample.answer_with(server.choice_for("chat")).answer);
  const auto last = json::parse(server.requests().back().body);
  std::vector<std::string> results;
  for (const auto& message : last["messages"])
    if (message["role"] == "tool")
      results.push_back(text_at(message, "content"));
  return results;
}

/// Like Anthropic, it refuses a thinking block unless all before it is as it was when it was
/// written.
struct prefix_checking_model {
  scripted_reply operator()(const http_request& request) {
    const auto body = json::parse(request.body);
    const auto number = ++served;
    json prefix = json::array({body["system"], body["tools"]});
    for (auto message : body["messages"]) {
      for (auto& block : message["content"]) {
        block.erase("cache_control");
        if (block["type"] == "thinking" && prefixes.at(text_at(block, "signature")) != prefix)
          return fails(400, "Invalid `signature` in `thinking` block. The block is bound to a "
                            "different conversation.");
      }
      prefix.push_back(message);
    }
    prefixes[fmt::format("sealed-{}", number)] = prefix;
    return replies.at(answered++);
  }

  std::vector<scripted_reply> replies;
  std::map<std::string, json> prefixes;
  std::size_t served = 0;
  std::size_t answered = 0;
};

/// Like Ollama, it answers whatever the length, and tells its context only when asked.
model_server::script ollama_with(std::int64_t context, std::vector<std::string> commands) {
  return [context, commands = std::move(commands),
          served = std::size_t{0}](const http_request& request) mutable {
    if (request.target == "/api/ps")
      return sends({200,
                    {},
                    fmt::format(R"({{"models": [{{"name": "other:8b", "context_length": 900000}},
          {{"name": "scripted:latest", "context_length": {}}}]}})",
                                context)});
    json call{{"name", "submit_answer"}, {"arguments", good_answer()}};
    if (served < commands.size())
      call = {{"name", "run_command"}, {"arguments", {{"command", commands[served++]}}}};
    json choice{{"finish_reason", "tool_calls"}};
    choice["message"]["tool_calls"][0]["function"] = call;
    return sends(
        {200,
         {},
         json_text({{"system_fingerprint", "fp_ollama"}, {"choices", json::array({choice})}})});
  };
}

} // namespace

TEST_CASE("the tools list, read, write and edit, and share /tmp", "[agents]") {
  const sample_call sample;
  const std::string path = "workspace/a $(b)/-c.js";
  const auto told = told_after(
      sample, {uses("write_file", {{"path", path}, {"content", "one\ntwo\ntwo\nfour\n"}}),
               uses("edit_file", {{"path", path}, {"old_text", "two"}, {"new_text", "3"}}),
               uses("edit_file", {{"path", path}, {"old_text", "two\nf"}, {"new_text", "3\nf"}}),
               uses("read_file", {{"path", path}, {"first_line", 2}, {"lines", 2}}),
               uses("list_files", {{"path", "workspace"}}), runs("echo kept > /tmp/note; exit 4"),
               uses("read_file", {{"path", "/tmp/note"}, {"lines", nullptr}})});
  CHECK_THAT(told.at(1), Contains("more than once"));
  CHECK(told.at(3) == "two\n3\n[The file has 4 lines; the next is 4.]");
  CHECK(told.at(4) == "a $(b)/-c.js\t15\nindex.html\t12\n");
  CHECK_THAT(told.at(5), Contains("status 4"));
  CHECK(told.at(6) == "kept\n");
}

TEST_CASE("a misused tool explains itself, and reaches nothing of the host's", "[agents]") {
  const sample_call sample;
  const auto outside = sample.calls.path() / "outside";
  write_file(outside, "private");
  fs::create_symlink(outside, sample.call.folder / "workspace/link");
  const auto told =
      told_after(sample, {uses("read_file", {{"path", "workspace/link"}}),
                          uses("write_file", {{"path", "workspace/link"}, {"content", "changed"}}),
                          uses("write_file", {{"path", "inputs/plan.md"}, {"content", "changed"}}),
                          uses("read_file", {{"path", 7}}), uses("fly", json::object()),
                          uses("run_command", {{"command", "sleep 600"}, {"seconds", 1}}),
                          runs("seq 1000000"), looks_at("inputs/plan.md")});
  CHECK_THAT(told.at(0), Contains("No such file"));
  CHECK(read_file(outside) == "private");
  CHECK_THAT(told.at(2), Contains("Read-only"));
  CHECK_THAT(told.at(3), Contains("path"));
  CHECK_THAT(told.at(4), Contains("no tool"));
  CHECK_THAT(told.at(5), Contains("out of time"));
  CHECK_THAT(told.at(6), Contains("left out") && Contains("1000000"));
  CHECK_THAT(told.at(7), Contains("not a PNG"));
}

TEST_CASE("an answer is not taken in a turn whose edit failed", "[agents]") {
  const auto* turn = R"({"choices": [{"finish_reason": "tool_calls", "message": {"tool_calls": [
    {"id": "a", "function": {"name": "edit_file", "arguments": "{\"path\": \"cut off"}},
    {"id": "b", "function": {"name": "submit_answer", "arguments": {"summary": "early"}}}]}}]})";
  const auto told = told_after({}, {sends({200, {}, turn})});
  CHECK_THAT(told.at(0), Contains("not a valid JSON object"));
  CHECK_THAT(told.at(1), Contains("not handed in"));
}

TEST_CASE("a command that was cut short is reported, not run again", "[agents]") {
  sample_call sample;
  const auto log = sample.call.folder / "workspace/log";
  const model_server server{
      {runs("echo once >> workspace/log; sleep 600"), answers(good_answer())}};
  const std::jthread stopper{[&] {
    wait_until([&] { return fs::exists(log) && !fs::is_empty(log); });
    sample.stop.request_stop();
  }};
  CHECK_THROWS_AS(sample.answer_with(server.choice_for("chat")), interrupted);
  CHECK(make_agent(server.choice_for("chat"))->answer(sample.call, {}).answer);
  CHECK(read_file(log) == "once\n");
  CHECK_THAT(server.requests().at(1).body, Contains("restarted"));
}

TEST_CASE("a full context is replaced by the model's own notes", "[agents]") {
  const std::string back_end = GENERATE("responses", "chat", "anthropic");
  auto bulky = runs("echo second");
  bulky.input_tokens = 90'000;
  const model_server server{
      {runs("echo first"), bulky, says("The stripes are done."), answers(good_answer())}};
  CHECK(sample_call{}.answer_with(server.choice_for(back_end)).answer);
  const auto requests = server.requests();
  CHECK_THAT(requests.at(1).body, !Contains("nearly full"));
  CHECK_THAT(requests.at(2).body, Contains("nearly full") && Contains("echo first"));
  CHECK_THAT(requests.at(3).body, Contains("Paint the lighthouse") &&
                                      Contains("The stripes are done.") && !Contains("echo first"));
}

TEST_CASE("a request that is too long after all loses old output", "[agents]") {
  const model_server server{{runs("seq 1000 4000"), runs("seq 5000 5100"),
                             fails(400, "prompt is too long"), answers(good_answer())}};
  CHECK(sample_call{}.answer_with(server.choice_for("anthropic")).answer);
  CHECK_THAT(server.requests().at(3).body, !Contains("3998\\n3999") && Contains("5098\\n5099"));
}

TEST_CASE("thinking that followed output which is left out goes too", "[agents]") {
  const auto refusal =
      GENERATE(fails(400, "prompt is too long"), fails(400, "Could not process image"));
  const std::vector replies{
      runs("true"),   looks_at("inputs/frame.png"), runs("echo a"), runs("echo b"), refusal,
      runs("echo c"), answers(good_answer())};
  const model_server server{prefix_checking_model{replies}};
  CHECK(sample_call{}.answer_with(server.choice_for("anthropic")).answer);
  CHECK(server.requests().size() == replies.size());
  CHECK_THAT(server.requests().back().body, Contains("sealed-2") && !Contains("sealed-3") &&
                                                Contains("echo a") && Contains("sealed-6"));
}

TEST_CASE("Claude's thinking is dropped in OpenRouter's form too, and Gemini's is kept",
          "[agents]") {
  const auto* turn =
      R"({"choices": [{"finish_reason": "stop", "message": {"content": "Hm", "reasoning_details": [
    {"type": "reasoning.text", "format": "anthropic-claude-v1", "signature": "by-claude"},
    {"type": "reasoning.encrypted", "format": "google-gemini-v1", "data": "by-gemini"}]}}]})";
  const model_server server{{runs("seq 1000 4000"), sends({200, {}, turn}),
                             fails(400, "prompt is too long"), answers(good_answer())}};
  CHECK(sample_call{}.answer_with(server.choice_for("chat")).answer);
  CHECK_THAT(server.requests().at(2).body, Contains("by-claude"));
  CHECK_THAT(server.requests().at(3).body, !Contains("by-claude") && Contains("by-gemini"));
}

TEST_CASE("a call that is resumed with other instructions goes on without its thinking",
          "[agents]") {
  const model_server server{
      prefix_checking_model{{runs("echo a"), fails(402, "no credit"), answers(good_answer())}}};
  const sample_call sample;
  auto choice = server.choice_for("anthropic");
  CHECK_THROWS_AS(sample.answer_with(choice), host_fault);
  choice.deadline_minutes = 90;
  CHECK(sample.answer_with(choice).answer);
  CHECK_THAT(server.requests().back().body, Contains("echo a"));
}

TEST_CASE("Ollama is never sent more than its own context holds", "[agents]") {
  constexpr std::int64_t context = 8192;
  const model_server server{ollama_with(context, std::vector<std::string>(12, "seq 100000"))};
  CHECK(sample_call{}.answer_with(server.choice_for("chat")).answer);
  for (const auto& request : server.requests())
    CHECK(std::ssize(request.body) < 4 * context);
  const auto last = json::parse(server.requests().back().body);
  CHECK(last.at("max_tokens") == context / 4);
  CHECK(text_at(last, "messages.0.role") == "system");
  CHECK_THAT(text_at(last, "messages.0.content"), Contains("Paint the lighthouse"));
}

TEST_CASE("an Ollama whose context cannot hold the task stops the run, unheeded", "[agents]") {
  const auto [context, prompt_bytes] =
      GENERATE(table<int, std::size_t>({{4096, 10}, {8192, 40'000}}));
  const model_server server{ollama_with(context, {"touch workspace/guessed"})};
  const sample_call sample;
  write_file(sample.call.folder / "prompt.md", std::string(prompt_bytes, 'x'));
  CHECK_THROWS_WITH(sample.answer_with(server.choice_for("chat")),
                    Contains(std::to_string(context)) && Contains("OLLAMA_CONTEXT_LENGTH"));
  CHECK_FALSE(fs::exists(sample.call.folder / "workspace/guessed"));
}

TEST_CASE("what a compatible server refuses is left out", "[agents]") {
  const model_server server{{fails(400, "Unknown parameter: prompt_cache_key"),
                             looks_at("inputs/frame.png"), fails(400, "Images are not supported"),
                             says("```json\n{\"summary\": \"painted\"}\n```")}};
  CHECK(sample_call{}.answer_with(server.choice_for("chat")).answer == good_answer());
  CHECK_THAT(server.requests().at(0).body, Contains("prompt_cache_key"));
  CHECK_THAT(server.requests().at(3).body, !Contains("prompt_cache_key") && !Contains("base64"));
}

TEST_CASE("each request to Anthropic extends the last, and marks both ends for the cache",
          "[agents]") {
  const model_server server{{runs("echo a"), runs("echo b"), answers(good_answer())}};
  CHECK(sample_call{}.answer_with(server.choice_for("anthropic")).answer);
  const auto before = json::parse(server.requests().at(1).body);
  const auto after = json::parse(server.requests().at(2).body);
  CHECK(before["system"] == after["system"]);
  CHECK(before["tools"] == after["tools"]);
  CHECK(value_at(before, "messages.2") == value_at(after, "messages.2"));
  CHECK(text_at(after, "messages.2.content.0.cache_control.type") == "ephemeral");
  CHECK(text_at(after, "messages.4.content.0.cache_control.type") == "ephemeral");
  CHECK(value_at(after, "messages.0.content.0.cache_control").is_null());
}

TEST_CASE("a cap is not left unenforced when a server states no usage", "[agents]") {
  const auto* whole = R"({"choices": [{"message": {"content": "Hm"}, "finish_reason": "stop"}]})";
  const model_server server{std::vector{sends({200, {}, whole})}};
  CHECK_FALSE(sample_call{}.answer_with(server.choice_for("chat")).usage.input_tokens);
  sample_call capped;
  capped.call.tokens_left = 1000;
  CHECK_THROWS_WITH(capped.answer_with(server.choice_for("chat")), Contains("cannot be enforced"));
}

TEST_CASE("a call that another model had begun starts over, with its spending kept", "[agents]") {
  const model_server server{
      {runs("touch workspace/half"), fails(402, "no credit"), answers(good_answer())}};
  const sample_call sample;
  CHECK_THROWS_AS(sample.answer_with(server.choice_for("chat")), host_fault);
  CHECK(sample.answer_with(server.choice_for("anthropic")).usage.output_tokens ==
        2 * output_per_reply);
  CHECK(sample.starts_over == 1);
}
