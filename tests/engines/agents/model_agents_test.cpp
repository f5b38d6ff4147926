// One suite for every agent that talks to a model, the real Codex and Claude Code included.
#include "engines/agents/agent_kinds.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

auto model_back_ends() {
  return Catch::Generators::values<std::string>(
      {"responses", "chat", "anthropic", "codex", "claude"});
}

constexpr token_prices sample_prices{.input = 10, .cached_input = 1, .output = 100};
constexpr double price_per_reply = (600 * 10 + 400 * 1 + 50 * 100) / 1e6;

} // namespace

TEST_CASE("an agent runs commands, sees images and answers, and its usage is counted", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{{runs("cp inputs/plan.md workspace/; tr a-z A-Z < inputs/plan.md"),
                             looks_at("/call/inputs/frame.png"), answers(good_answer())}};
  const sample_call sample;
  auto choice = server.choice_for(back_end);
  choice.prices = sample_prices;
  choice.effort = "high";
  const auto reply = sample.answer_with(choice);

  CHECK(reply.problem.empty());
  CHECK(reply.answer == good_answer());
  CHECK(fs::exists(sample.call.folder / "workspace/plan.md"));
  const auto requests = server.requests();
  REQUIRE(requests.size() == 3);
  CHECK_THAT(requests[0].body, Contains("Paint the lighthouse") && Contains(R"(effort":"high")"));
  CHECK_THAT(requests[1].body, Contains("RED AND WHITE STRIPES"));
  CHECK_THAT(requests[2].body, Contains("image/png") && Contains("iVBORw0KGgo"));
  if (back_end != "chat")
    CHECK_THAT(requests[1].body, Contains("sealed-1"));
  CHECK(reply.usage.input_tokens == 3 * input_per_reply);
  CHECK(reply.usage.cached_input_tokens == 3 * cached_per_reply);
  CHECK(reply.usage.output_tokens == 3 * output_per_reply);
  CHECK(reply.usage.cost_usd.value() == Approx(3 * price_per_reply));

  INFO("a finished call that is made again costs nothing");
  const auto again = sample.answer_with(choice);
  CHECK(again.answer == good_answer());
  CHECK(json(again.usage) == json(reply.usage));
  CHECK(server.requests().size() == 3);
}

TEST_CASE("an agent's sandbox holds no key, and reaches only the hosts allowed", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server allowed{std::vector{sends({200, {}, "allowed-host-spoke"})}};
  const model_server forbidden{std::vector{sends({200})}};
  const sample_call sample;
  const auto script = fmt::format(
      "exec > workspace/seen 2>&1; env; cat /proc/[0-9]*/environ; touch inputs/new; ls {}; "
      "curl -sS {}; for url in {} {}; do curl -sSp --noproxy '' -x $https_proxy $url; done",
      sample.call.memory.string(), forbidden.url(), forbidden.url(), allowed.url());
  write_file(sample.call.folder / "inputs/look.sh", script);
  const model_server server{{runs("bash inputs/look.sh"), answers(good_answer())}};
  auto choice = server.choice_for(back_end);
  choice.allowed_hosts = {allowed.authority()};
  CHECK(sample.answer_with(choice).answer);

  CHECK_THAT(read_file(sample.call.folder / "workspace/seen"),
             Contains("PATH=") && Contains("Read-only") && Contains("No such file") &&
                 Contains("403") && Contains("allowed-host-spoke"));
  CHECK(forbidden.requests().empty());
  CHECK(files_holding(sample.calls.path(), dummy_key).empty());
  for (const auto& request : server.requests())
    CHECK_THAT(json_text(request.headers), Contains(dummy_key) && !Contains("rgc-proxy"));
}

TEST_CASE("an agent waits through a rate limit, an outage and a cut stream", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{{fails(429, "slow down", {{"retry-after", "0.1"}}),
                             runs("echo once >> workspace/log"), fails(500, "oops"),
                             cut_short(answers(good_answer())), fails(529, "overloaded"),
                             answers(good_answer())}};
  const sample_call sample;
  CHECK(sample.answer_with(server.choice_for(back_end)).answer == good_answer());
  REQUIRE(server.requests().size() == 6);
  CHECK_THAT(server.requests().back().body, Contains("echo once"));
  CHECK(read_file(sample.call.folder / "workspace/log") == "once\n");
  CHECK_THAT(sample.waits.at(0), Contains("429") && Contains("slow down"));
  CHECK(sample.waits.back().empty());
  CHECK(sample.starts_over == 0);
}

TEST_CASE("an agent waits for the end of a five-hour limit, until it is stopped", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const auto* limit = R"({"error": {"type": "usage_limit_reached", "resets_in_seconds": 18000}})";
  const model_server server{{runs("echo begun"), sends({429, {}, limit}), answers(good_answer())}};
  sample_call sample;
  sample.call.waiting = [&](const std::string& cause) {
    sample.waits.push_back(cause);
    sample.stop.request_stop();
  };
  CHECK_THROWS_AS(sample.answer_with(server.choice_for(back_end)), interrupted);
  CHECK_THAT(sample.waits.at(0), Contains("18000 s"));
  CHECK(server.requests().size() == 2);
}

TEST_CASE("a bad key stops a call at once, and the call carries on with a good one", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{
      {fails(401, fmt::format("Incorrect API key: {}", dummy_key)), answers(good_answer())}};
  const sample_call sample;
  CHECK_THROWS_MATCHES(sample.answer_with(server.choice_for(back_end)), host_fault,
                       Catch::Predicate<host_fault>([](const host_fault& fault) {
                         return mentions_any(fault.what(), {dummy_key_variable}) &&
                                !mentions_any(fault.what(), {dummy_key});
                       }));
  CHECK(server.requests().size() == 1);
  CHECK(sample.answer_with(server.choice_for(back_end)).answer);
  CHECK_THAT(server.requests().back().body, Contains("Paint the lighthouse"));
  CHECK(files_holding(sample.calls.path(), dummy_key).empty());
}

TEST_CASE("a refused first request stops the run, and a later one fails the call", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server at_once{std::vector{fails(400, "no such effort")}};
  CHECK_THROWS_WITH(sample_call{}.answer_with(at_once.choice_for(back_end)),
                    Contains("no such effort"));
  const model_server later{{runs("true"), fails(400, "odd history")}};
  CHECK_THAT(sample_call{}.answer_with(later.choice_for(back_end)).problem,
             Contains("odd history"));
}

TEST_CASE("an invalid answer earns a correction in the same conversation", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{{says("All done!"), answers({{"summary", 7}}),
                             answers(objectionable_answer()), answers(good_answer())}};
  const auto reply = sample_call{}.answer_with(server.choice_for(back_end));
  CHECK(reply.answer == good_answer());
  REQUIRE(server.requests().size() == 4);
  CHECK_THAT(server.requests().back().body,
             Contains("All done!") && Contains("missing.png does not exist"));
  CHECK(reply.usage.output_tokens == 4 * output_per_reply);
}

TEST_CASE("answers that stay invalid end the call with a problem", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{std::vector{answers(objectionable_answer())}};
  const auto reply = sample_call{}.answer_with(server.choice_for(back_end));
  CHECK_FALSE(reply.answer);
  CHECK_THAT(reply.problem, Contains("missing.png does not exist"));
  CHECK(server.requests().size() == 5);
}

TEST_CASE("a call that is cut short repeats only the request in flight", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  sample_call sample;
  const model_server server{[&, served = 0](const http_request&) mutable {
    if (++served == 1)
      return runs("echo once >> workspace/log");
    if (served == 2)
      sample.stop.request_stop();
    return served == 2 ? hangs() : answers(good_answer());
  }};
  CHECK_THROWS_AS(sample.answer_with(server.choice_for(back_end)), interrupted);
  const auto reply = make_agent(server.choice_for(back_end))->answer(sample.call, {});
  CHECK(reply.answer == good_answer());
  REQUIRE(server.requests().size() == 3);
  CHECK_THAT(server.requests().back().body, Contains("echo once"));
  CHECK(read_file(sample.call.folder / "workspace/log") == "once\n");
  CHECK(reply.usage.output_tokens == 2 * output_per_reply);
  CHECK(reply.usage.cost_usd.has_value() == (back_end == "claude"));
  CHECK(sample.starts_over == 0);
}

TEST_CASE("a call stops at its budget, and carries on with a larger one", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{{runs("true"), runs("true"), runs("true"), answers(good_answer())}};
  auto choice = server.choice_for(back_end);
  choice.prices = sample_prices;
  sample_call sample;
  sample.call.cost_usd_left = 1.5 * price_per_reply;
  CHECK_THROWS_AS(sample.answer_with(choice), budget_spent);
  CHECK(server.requests().size() == 2);
  sample.call.cost_usd_left.reset();
  sample.call.tokens_left = 3 * input_per_reply;
  CHECK_THROWS_AS(sample.answer_with(choice), budget_spent);
  CHECK(server.requests().size() == 3);
  sample.call.tokens_left.reset();
  CHECK(sample.answer_with(choice).usage.cost_usd.value() == Approx(4 * price_per_reply));
}

TEST_CASE("a call that passes its deadline ends with a problem", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{std::vector{hangs()}};
  auto choice = server.choice_for(back_end);
  choice.deadline_minutes = 0.01;
  CHECK_THAT(sample_call{}.answer_with(choice).problem, Contains("deadline"));
}

TEST_CASE("a model that takes only text carries on without the pictures", "[agents]") {
  const auto back_end = GENERATE(model_back_ends());
  CAPTURE(back_end);
  const model_server server{[served = 0](const http_request& request) mutable {
    if (mentions_any(request.body, {"iVBORw0KGgo"}))
      return fails(404, "No endpoints found that support image input");
    return ++served == 1 ? looks_at("/call/inputs/frame.png") : answers(good_answer());
  }};
  CHECK(sample_call{}.answer_with(server.choice_for(back_end)).answer == good_answer());
  CHECK_THAT(server.requests().back().body, Contains("The provider refused"));
}

TEST_CASE("a refusal's category and explanation are in the call's problem", "[agents]") {
  const std::string back_end = GENERATE("anthropic", "claude");
  CAPTURE(back_end);
  const auto* stream = R"(event: message_start
data: {"type": "message_start", "message": {"id": "m", "role": "assistant", "content": [], "usage": {"input_tokens": 70, "output_tokens": 0}}}

event: message_delta
data: {"type": "message_delta", "usage": {"output_tokens": 0}, "delta": {"stop_reason": "refusal", "stop_details": {"type": "refusal", "category": "reasoning_extraction", "explanation": "Change the prompt."}}}

event: message_stop
data: {"type": "message_stop"}

)";
  const model_server server{
      std::vector{sends({200, {{"content-type", "text/event-stream"}}, stream})}};
  const auto reply = sample_call{}.answer_with(server.choice_for(back_end));
  CHECK_THAT(reply.problem, Contains("reasoning_extraction") && Contains("Change the prompt."));
  CHECK(reply.usage.input_tokens == 70);
  CHECK(server.requests().size() == 1);
}
