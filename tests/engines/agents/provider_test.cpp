#include "engines/agents/agent_kinds.hpp"
#include "engines/agents/provider/patience.hpp"
#include "messages/errors.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

TEST_CASE("a provider's error is told apart by what can mend it", "[agents]") {
  using enum trouble_kind;
  const auto [status, body, kind] = GENERATE(table<int, std::string, trouble_kind>({
      {429, R"({"error": {"code": "insufficient_quota"}})", lasting},
      {400, R"({"error": {"message": "Your credit balance is too low"}})", lasting},
      {404, R"({"error": "model not found"})", lasting},
      {400, R"({"error": {"code": "context_length_exceeded"}})", too_long},
      {400, R"({"error": {"code": "invalid_prompt"}})", forbidden_content},
      {500, R"({"error": {"message": "image input is not supported"}})", refused},
      {404, R"({"error": {"message": "No endpoints found that support image input"}})", refused},
      {500, R"({"error": "this model is missing data required for image input"})", refused},
      {502, "<html>Bad gateway</html>", passing},
      {200, "<html>Sign in to this network</html>", passing},
      {200, R"({"error": {"code": 402, "message": "No credit"}})", lasting},
      {200, R"(data: {"type": "error", "error": {"type": "overloaded_error"}})", passing},
      {200, R"(data: {"response": {"error": {"code": "context_length_exceeded"}}})", too_long},
      {429, R"({"error": {"message": "Request too large for m on tokens per min"}})", too_long},
      {400, R"({"error": {"code": "cyber_policy"}})", forbidden_content},
      {200, R"(data: {"response": {"error": {"code": "bio_policy"}}})", forbidden_content},
      {200, R"(data: {"response": {"error": {"code": "image_too_large"}}})", refused},
      {200, R"(data: {"response": {"error": {"code": "rate_limit_exceeded"}}})", passing},
      {200, R"(data: {"type": "error", "error": {"type": "billing_error"}})", lasting},
      {200, R"(data: {"type": "error", "error": {"type": "authentication_error"}})", unauthorised},
      {200, R"(data: {"delta": {"stop_reason": "refusal"}})", forbidden_content},
      {200, R"(data: {"choices": [{"finish_reason": "content_filter"}]})", forbidden_content},
      {200, R"({"incomplete_details": {"reason": "content_filter"}})", forbidden_content},
  }));
  CAPTURE(body);
  for (const auto format : all_of_enum<wire_format>())
    CHECK(read_reply(format, {status, {}, body}).trouble.value().kind == kind);
}

TEST_CASE("a provider's own word on trying again overrules its status", "[agents]") {
  using enum trouble_kind;
  CHECK(trouble_of({503, {{"x-should-retry", "false"}}}).kind == refused);
  CHECK(trouble_of({429, {{"x-should-retry", "false"}}}).kind == lasting);
  CHECK(trouble_of({429, {{"x-should-retry", "false"}, {"retry-after", "90"}}}).kind == passing);
  CHECK(trouble_of({400, {{"x-should-retry", "true"}}}).kind == passing);
}

TEST_CASE("reasoning that comes in signed pieces goes back whole", "[agents]") {
  std::string stream;
  for (const auto* piece : {R"({"type": "reasoning.text", "text": "Jump "})",
                            R"({"type": "reasoning.text", "text": "now", "signature": "s"})",
                            R"({"type": "reasoning.encrypted", "data": "d"})"})
    stream += fmt::format(R"(data: {{"choices": [{{"delta": {{"reasoning_details": [{}]}}}}]}}{})",
                          piece, "\n\n");
  stream += R"(data: {"choices": [{"finish_reason": "stop"}]})";
  CHECK(
      read_reply(wire_format::chat, {200, {}, stream}).turn.native.at(0).at("reasoning_details") ==
      json::parse(R"([{"type": "reasoning.text", "text": "Jump now", "signature": "s"},
                        {"type": "reasoning.encrypted", "data": "d"}])"));
}

TEST_CASE("unsigned reasoning goes back under the name that it came by", "[agents]") {
  const std::string name = GENERATE("reasoning", "reasoning_content");
  std::string stream;
  for (const auto* piece : {"Jump ", "now"})
    stream +=
        fmt::format(R"(data: {{"choices": [{{"delta": {{"{}": "{}"}}}}]}}{})", name, piece, "\n\n");
  stream += R"(data: {"choices": [{"finish_reason": "stop"}]})";
  CHECK(read_reply(wire_format::chat, {200, {}, stream}).turn.native.at(0) ==
        json{{"role", "assistant"}, {"content", ""}, {name, "Jump now"}});
}

TEST_CASE("a compatible server is told the limit on output by the name that it takes", "[agents]") {
  const model_server server{
      std::vector{fails(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
                  answers(good_answer())}};
  REQUIRE(sample_call{}.answer_with(server.choice_for("chat")).answer);
  const auto first = json::parse(server.requests().at(0).body);
  const auto second = json::parse(server.requests().at(1).body);
  CHECK(first.at("max_tokens") == first.at("max_completion_tokens"));
  CHECK(second.contains("max_completion_tokens"));
  CHECK_FALSE(second.contains("max_tokens"));
}

TEST_CASE("a reply of any shape is read without an exception", "[agents]") {
  const std::string body = GENERATE(
      "", "{", "data: 7", R"({"output": [7, null, {"type": "function_call"}]})",
      R"({"choices": [{"delta": {"tool_calls": [7, {"function": 1}, {"function": {}}]}}]})",
      R"({"content": [7, {"type": "tool_use"}], "index": 0, "delta": {"text": "a"}, "usage": 1})");
  for (const auto format : all_of_enum<wire_format>())
    CHECK_NOTHROW(read_reply(format, {200, {}, body}));
}

TEST_CASE("a pause is as long as the provider asks, and doubles if it does not", "[agents]") {
  patience waits{{.first_seconds = 0.001}, 1};
  const auto pause_for = [&](const http_headers& headers) {
    return waits.pause_after(trouble_of({429, headers})).count();
  };
  CHECK(pause_for({{"retry-after", "90"}}) == 90);
  CHECK(pause_for({{"retry-after", "2"}, {"retry-after-ms", "1500"}}) == 1.5);
  CHECK(pause_for({{"retry-after", "Fri, 01 Jan 2100 00:00:00 GMT"}}) > 1e9);
  CHECK(pause_for({{"anthropic-ratelimit-unified-status", "rejected"},
                   {"anthropic-ratelimit-unified-reset", "4102444800"}}) > 1e9);
  CHECK(trouble_of({429, {}, R"({"error": {"resets_at": 4102444800}})"}).retry_after > 1e9);
  const auto deadline_before = waits.until();
  for (int time = 0; time < 3; ++time)
    waits.wait_out({}, std::chrono::steady_clock::now(), {});
  CHECK(pause_for({{"retry-after", "soon"}}) == Approx(0.008));
  CHECK(waits.until() > deadline_before);
  waits.succeeded();
  CHECK(pause_for({}) == Approx(0.001));
  CHECK_THROWS_AS(waits.wait_out({.retry_after = 1e9}, {}, {}), host_fault);
}

TEST_CASE("streams that keep breaking are not paid for without end", "[agents]") {
  const model_server server{std::vector{cut_short(answers(good_answer()))}};
  auto choice = server.choice_for("chat");
  choice.retry.first_seconds = 0;
  CHECK_THROWS_WITH(sample_call{}.answer_with(choice), Contains("gave up"));
  CHECK(server.requests().size() == 11);
}

TEST_CASE("an agent that cannot be used is refused with what to mend", "[agents]") {
  const model_server server{std::vector{hangs()}};
  const auto [back_end, change, complaint] = GENERATE(table<std::string, std::string, std::string>({
      {"chat", R"({"agent": "oracle"})", "no agent 'oracle'"},
      {"chat", R"({"agent": "command:/no/such/program"})", "not an executable"},
      {"chat", R"({"model": ""})", "--model"},
      {"chat", R"({"api": "soap"})", "responses or chat"},
      {"chat", R"({"key_variable": "RGC_TEST_UNSET"})", "RGC_TEST_UNSET"},
      {"chat", R"({"key_variable": "sk-pasted"})", "not a key"},
      {"chat", R"({"base_url": "localhost:80"})", "base_url"},
      {"chat", R"({"prices": {"input": 1}})", "prices.output"},
      {"chat", R"({"deadline_minutes": 0})", "deadline_minutes"},
      {"codex", R"({"allowed_hosts": ["*"]})", "allowed_hosts"},
      {"codex", R"({"program": "no-such-codex"})", "npm install"},
      {"claude", R"({"login": "/no/such/login"})", "no subscription login"},
  }));
  json choice = server.choice_for(back_end);
  choice.update(json::parse(change));
  CHECK_THROWS_AS(make_agent(choice.get<agent_choice>()), input_error);
  CHECK_THROWS_WITH(make_agent(choice.get<agent_choice>()), Contains(complaint));
}

TEST_CASE("cost is promised only where a price is known", "[agents]") {
  CHECK_FALSE(reports_cost(agent_choice{.agent = "codex"}));
  CHECK(reports_cost(agent_choice{.agent = "codex", .prices = {.input = 1, .output = 1}}));
  CHECK(reports_cost(agent_choice{.agent = "claude"}));
  CHECK_FALSE(
      reports_cost(agent_choice{.agent = "command:a", .prices = {.input = 1, .output = 1}}));
  CHECK(reports_cost(agent_choice{.agent = "command:a", .states_cost = true}));
}
