// The real program takes a brief through three rounds with each agent, while the provider and the
// machine fail in every way that they can.
#include "messages/event.hpp"
#include "messages/text.hpp"
#include "store/file_tree.hpp"
#include "store/journal.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"
#include "tests/support/scripted_roles.hpp"

#include <catch2/catch.hpp>

#include <deque>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// The rubric, three calls for the baseline, and five for each round with a review.
constexpr int calls_in_three_rounds = 1 + 3 + 5 + 5;

words brief_run_arguments() {
  return {
      "run",   "--brief",         "Walk to the light.", "--dir", "run", "--set", "play.episodes=6",
      "--set", "assets.kit=false"};
}

/// Plays every role. Each mishap takes the place of an answer, once so many have been given.
struct troubled_model {
  scripted_reply reply_to(const http_request& request) {
    const auto step = next_step_in(request.body);
    if (!step.answer)
      return runs(step.command);
    if (!mishaps.empty() && mishaps.front().first == answered) {
      auto mishap = mishaps.front().second;
      mishaps.pop_front();
      hanging = mishap.hangs;
      return mishap;
    }
    ++answered;
    return answers(*step.answer);
  }

  std::deque<std::pair<int, scripted_reply>> mishaps{
      {2, fails(401, fmt::format("Incorrect API key: {}", dummy_key))},
      {3, fails(429, "slow down", {{"retry-after", "1"}})},
      {4, fails(500, "oops")},
      {5, cut_short(says("Nearly there"))},
      {6, says("I have finished.")},
      {6, answers({{"winner", "me"}})},
      {10, hangs()}};
  std::atomic<int> answered = 0;
  std::atomic<bool> hanging = false;
};

words options_for(const agent_choice& choice) {
  words options{"--agent", choice.agent, "--model", choice.model};
  for (const auto& setting :
       words{"base_url=" + choice.base_url, "key_variable=" + choice.key_variable,
             "retry.first_seconds=0.01",
             choice.program.empty() ? "api=" + json_text(choice.api) : "program=" + choice.program})
    options = options + words{"--set", "agents.default." + setting};
  return options;
}

/// What a run's journal says of its calls.
struct call_record {
  explicit call_record(const fs::path& run) {
    const journal log{run, open_as::reader};
    log.for_each([&](const journal_entry& entry) {
      everything += json_text(entry.event);
      const auto type = text_at(entry.event, "type");
      if (type == round_started::tag)
        calls_by_round.push_back(0);
      repeats += type == call_repeated::tag ? 1 : 0;
      if (type == call_intended::tag && text_at(entry.event, "task") != "rubric")
        ++calls_by_round.back();
      if (type == call_received::tag)
        add(entry.event.get<call_received>(), log.blobs());
    });
  }

  void add(const call_received& receipt, const blob_store& blobs) {
    ++receipts;
    used += receipt.usage;
    for (const auto& [name, file] : get_tree(blobs, receipt.files))
      everything += blobs.get(file.blob);
  }

  std::vector<int> calls_by_round;
  int receipts = 0;
  int repeats = 0;
  usage used;
  /// The events, and the files of every call, which the store keeps compressed.
  std::string everything;
};

void check_three_rounds(const user& someone, const ended_program& ended) {
  INFO(ended.err);
  REQUIRE(ended.status == 0);
  words verdicts;
  const auto status = ended.as_json();
  for (const auto& round : status["rounds"])
    verdicts.push_back(text_at(round, "verdict"));
  CHECK(verdicts == words{"baseline", "promoted", "promoted"});
  const call_record record{someone / "run"};
  CHECK(record.calls_by_round == std::vector{3, 5, 5});
  CHECK(record.receipts == calls_in_three_rounds);
  CHECK(record.repeats == 0);
  REQUIRE(someone.run({"export", "run", "--out", "game"}).status == 0);
  CHECK_THAT(read_file(someone / "game/index.html"), Contains("edition = 3"));
}

} // namespace

TEST_CASE("each model agent takes a brief through three rounds, whatever fails", "[agent-runs]") {
  const std::string back_end = GENERATE("responses", "anthropic", "codex", "claude");
  CAPTURE(back_end);
  troubled_model model;
  const model_server server{std::bind_front(&troubled_model::reply_to, &model)};
  user someone;
  someone.environment = {fmt::format("{}={}", dummy_key_variable, dummy_key)};

  const auto refused =
      someone.run(brief_run_arguments() + options_for(server.choice_for(back_end)));
  CHECK(refused.status == 2);
  REQUIRE_THAT(refused.err, Contains("401") && Contains(dummy_key_variable));
  CHECK(files_holding(someone.home.path(), dummy_key).empty());

  auto killed = someone.start({"resume", "run", "--json"});
  wait_until([&] { return model.hanging || mentions_any(killed.output(), {"\"rounds\""}); });
  INFO(killed.output());
  REQUIRE(model.hanging);
  CHECK(killed.kill_and_count_survivors() == 0);
  CHECK(files_holding(someone.home.path(), dummy_key).empty());

  const auto ended = someone.run({"resume", "run", "--json"});
  check_three_rounds(someone, ended);
  CHECK(model.answered == calls_in_three_rounds);
  const auto requests = server.requests();
  const call_record record{someone / "run"};
  constexpr int requests_with_no_reply = 5;
  CHECK(record.used.output_tokens.value() / output_per_reply ==
        std::ssize(requests) - requests_with_no_reply);
  CHECK(files_holding(someone.home.path(), dummy_key).empty());
  CHECK_FALSE(
      mentions_any(record.everything + refused.err + killed.output() + ended.err, {dummy_key}));

  INFO("the Builder and the Player each played the game inside their sandbox");
  for (const auto* sign : {"builder-saw-frames", "player-won"})
    CHECK(std::ranges::any_of(
        requests, [&](const auto& request) { return mentions_any(request.body, {sign}); }));
}

TEST_CASE("inbox takes a brief through three rounds, past objections and a kill", "[agent-runs]") {
  const user someone;
  auto first = someone.start(brief_run_arguments() + words{"--agent", "inbox"});
  first.wait_for_output("rgc answer");
  const auto answer_calls = [&](int count) {
    for (int answered = 0; answered < count; ++answered) {
      const auto waiting = someone.run({"answer", "run", "--wait", "--json"}).as_json();
      const fs::path folder = text_at(waiting, "calls.0.folder");
      REQUIRE_FALSE(folder.empty());
      write_file(folder / "answer.json", "{}");
      CHECK_THAT(someone.run({"answer", "run"}).err, Contains("still waiting"));
      write_file(folder / "answer.json", json_text(do_call_in(folder)));
      REQUIRE(someone.run({"answer", "run"}).status == 0);
    }
  };
  constexpr int before_kill = 5;
  answer_calls(before_kill);
  someone.run({"answer", "run", "--wait"});
  CHECK(first.kill_and_count_survivors() == 0);
  auto second = someone.start({"resume", "run", "--json"});
  second.wait_for_output("rgc answer");
  answer_calls(calls_in_three_rounds - before_kill);
  check_three_rounds(someone, second.wait());
}

TEST_CASE("a game made from a brief can be exported after its first round", "[agent-runs]") {
  const model_server server{[](const http_request& request) {
    const auto step = next_step_in(request.body);
    return step.answer ? answers(*step.answer) : runs(step.command);
  }};
  user someone;
  someone.environment = {fmt::format("{}={}", dummy_key_variable, dummy_key)};
  const auto ended = someone.run(brief_run_arguments() + options_for(server.choice_for("chat")) +
                                 words{"--rounds", "1"});
  INFO(ended.err);
  REQUIRE(ended.status == 0);
  CHECK(someone.run({"export", "run", "--out", "game"}).err.empty());
  CHECK_THAT(read_file(someone / "game/rgc.toml"), Contains("policy.js"));
}
