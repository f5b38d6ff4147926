#include "engines/agents/agent_kinds.hpp"
#include "messages/errors.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

#include <future>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

constexpr auto writes_good_answer = R"(echo '{"summary": "painted"}' > answer.json)";

agent_choice command_that(const sample_call& sample, const std::string& body) {
  return {.agent = "command:" + write_script(sample.calls.path() / "agent", body).string()};
}

} // namespace

TEST_CASE("a command answers in the call's folder, and a finished one is not run again",
          "[agents]") {
  const sample_call sample;
  const auto choice = command_that(sample, fmt::format(R"(echo ran >> ../runs; {}
    echo '{{"input_tokens": 5, "output_tokens": -1, "cost_usd": 0.5}}' > usage.json)",
                                                       writes_good_answer));
  for (int time = 0; time < 2; ++time) {
    const auto reply = sample.answer_with(choice);
    CHECK(reply.answer == good_answer());
    CHECK(json(reply.usage) == json(usage{.input_tokens = 5, .cost_usd = 0.5}));
  }
  CHECK(read_file(sample.call.folder / "../runs") == "ran\n");
}

TEST_CASE("whatever goes wrong with a command is a problem that says what", "[agents]") {
  const auto [body, complaint] = GENERATE(table<std::string, std::string>({
      {std::string{writes_good_answer} + "; echo out of paint; exit 3", "out of paint"},
      {"true", "was not written"},
      {"ln -s ../memory/command.json answer.json", "was not written"},
      {"echo '{' > answer.json", "not valid JSON"},
      {"{ yes [ | head -99999; yes ] | head -99999; } > answer.json", "not valid JSON"},
      {"truncate -s 1G answer.json", "the limit is"},
      {"echo '{}' > answer.json", "summary"},
  }));
  const sample_call sample;
  const auto reply = sample.answer_with(command_that(sample, body));
  CHECK_FALSE(reply.answer);
  CHECK_THAT(reply.problem, Contains(complaint));
}

TEST_CASE("a command is killed at its deadline", "[agents]") {
  const sample_call sample;
  auto choice = command_that(sample, "sleep 600");
  choice.deadline_minutes = 0.002;
  CHECK_THAT(sample.answer_with(choice).problem, Contains("deadline"));
}

TEST_CASE("a command that was cut short starts over in a clean folder", "[agents]") {
  sample_call sample;
  const auto half = sample.call.folder / "workspace/half";
  const auto choice =
      command_that(sample, fmt::format("mkdir ../begun && touch workspace/half && sleep 600; {}",
                                       writes_good_answer));
  auto first = std::async(std::launch::async, [&] { return sample.answer_with(choice); });
  wait_until([&] { return fs::exists(half); });
  sample.stop.request_stop();
  CHECK_THROWS_AS(first.get(), interrupted);
  CHECK(make_agent(choice)->answer(sample.call, {}).answer == good_answer());
  CHECK(sample.starts_over == 1);
  CHECK_FALSE(fs::exists(half));
}

TEST_CASE("a command that is killed starts over, though not for ever", "[agents]") {
  sample_call sample;
  const int kills = GENERATE(1, 9);
  const auto reply = sample.answer_with(command_that(
      sample, fmt::format("echo >> ../starts; [ $(wc -l < ../starts) -gt {} ] || kill -9 $$; {}",
                          kills, writes_good_answer)));
  CHECK(reply.answer.has_value() == (kills == 1));
  CHECK(sample.starts_over == std::min(kills, 3));
}
