#include "actors/rules/promotion.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/web/run_view.hpp"
#include "tests/support/browser_script.hpp"
#include "tests/support/simulated_run.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {
namespace {

/// A simulated run, and what people are then told of it.
struct told_run {
  void finish() {
    run.carry_on();
    fs::copy(run.folder(), person / "run", fs::copy_options::recursive);
  }

  /// The game comes with a weak policy, and the Player writes a good one from this round on.
  void improve_policy_in(int round) {
    run.policy = "weak";
    run.script["policy"] = [round](const agent_call& call, json&) {
      if (json::parse(read_file(call.folder / "request.json")).at("round") < round)
        write_file(call.folder / "workspace/policy.js", "weak");
    };
  }

  std::string status() const { return person.run({"status", "run"}).out; }
  json status_as_json() const { return person.run({"status", "run", "--json"}).as_json(); }
  json page() const {
    return run_overview(run_story{open_run(person / "run", open_as::reader)}, "run");
  }

  simulated_run run;
  user person;
};

/// Of every eight seeds, a good policy wins one, and any policy crashes on one.
class one_in_eight_engine : public game_engine {
public:
  std::vector<episode> play(const play_job& job, const std::stop_token& stop) override {
    auto episodes = inner_->play(job, stop);
    for (std::size_t index = 0; index < episodes.size(); ++index) {
      auto& played = episodes[index];
      const auto eighth = number_of(job.episodes[index].seed) % 8;
      if (eighth == 0 && played.final_state.at("clumsiness") == 0) {
        played.outcome = outcome::won;
      } else if (eighth == 1 && played.final_state.at("clumsiness") < 100) {
        played.outcome = outcome::crashed;
        played.fault = fault{finding_kind::crash, "the simulated crash"};
      }
    }
    return episodes;
  }

private:
  std::unique_ptr<game_engine> inner_ =
      simulated_engine([](const json& game, double clumsiness, double) {
        return episode{.outcome = outcome::lost,
                       .frames = 600,
                       .final_state = {{"coins", game.at("coins")}, {"clumsiness", clumsiness}}};
      });
};

} // namespace

TEST_CASE_METHOD(told_run, "In a browser, the pages and the report say what status does",
                 "[account][dashboard]") {
  run.engines = [] { return std::make_unique<one_in_eight_engine>(); };
  run.settings.rounds = 3;
  run.settings.play.episodes = run.settings.play.max_episodes = 8;
  run.settings.method.cross_play = false;
  improve_policy_in(2);
  finish();
  REQUIRE(person.run({"pick", "run", "2"}).status == 0);
  for (const auto& fact :
       std::vector<event>{run_resumed{run.settings, "", rules_version}, round_started{4},
                          run_ended{end_cause::asked, "a test asked"}})
    open_run(person / "run", open_as::owner)->append(encode_event(fact));
  CHECK_THAT(status(), Catch::Contains("promoted, then undone") && Catch::Contains("unfinished") &&
                           Catch::Contains("Carry on:   rgc resume run"));
  CHECK(status_as_json()["picks"][0]["round"] == 2);
  drive_browser("account.js", {}, person);
}

TEST_CASE_METHOD(told_run, "Before and after are compared by one policy where it has played both",
                 "[account]") {
  (*run.game)["difficulty"] = 7;
  improve_policy_in(1);
  finish();
  const auto told = status_as_json();
  const auto shown = page();
  REQUIRE(shown["rounds"][0]["figures"]["expert"]["wins"] < 0.3);
  REQUIRE(told["best_round"] == 1);
  CHECK(told["comparable"] == true);
  CHECK(told["before"]["personas"]["expert"]["win_rate"] > 0.7);
  CHECK(shown["first"]["report"]["personas"]["expert"]["win_rate"] ==
        told["before"]["personas"]["expert"]["win_rate"]);
  CHECK(shown["rounds"][1]["has_new_policy"] == true);
}

TEST_CASE_METHOD(told_run, "Every promotion that a check for drift takes back is told as undone",
                 "[account]") {
  run.settings.rounds = 3;
  run.settings.review.drift_interval = 2;
  run.script["review"] = [](const agent_call& call, json& answer) {
    const auto coins = [&](const std::string& side) {
      return simulated_run::input(call, side + "/samples.json")["expert.coins.median"][0]
          .get<int>();
    };
    if (coins("A") * coins("B") == 3)
      answer["winner"] = coins("A") < coins("B") ? "A" : "B";
  };
  finish();
  const auto shown = page();
  words fates;
  for (const auto& line : shown["rounds"])
    fates.push_back(line["fate"].get<std::string>());
  CHECK(fates == words{"baseline", "undone", "undone", "promoted"});
  CHECK(shown["promoted"] == 1);
  CHECK_THAT(status(), Catch::Contains("2 of them later undone"));
  CHECK(status_as_json()["rounds"][1]["undone"] == true);
}

TEST_CASE_METHOD(told_run, "A crash of the best version is told though later seeds missed it",
                 "[account]") {
  std::atomic<bool> is_unlucky = true;
  run.engines = [&] {
    return simulated_engine([&](json game, double clumsiness, double luck) {
      game["crashes"] = is_unlucky ? 0.25 : 0;
      return usual_rule(game, clumsiness, luck);
    });
  };
  run.script["design"] = [&](auto&, auto&) { is_unlucky = false; };
  run.script["review"] = [](auto&, json& answer) { answer["winner"] = "tie"; };
  finish();
  REQUIRE(status_as_json()["after"]["findings"].empty());
  CHECK_THAT(status(), Catch::Contains("the simulated crash") && Catch::Contains("in round 0"));
  CHECK(page()["faults"].at(0)["side"] == "0-candidate");
}

TEST_CASE("A run or a batch whose best version never loads has failed", "[account][batch]") {
  const user person;
  person.copy_fixture("corridor", "broken");
  write_file(person / "broken/options.js", "export default {");
  const auto ended = person.run(
      {"batch", "broken", "--dir", "all", "--rounds", "0", "--agent", "inbox", "--json"});
  INFO(ended.err);
  CHECK(ended.status == 1);
  CHECK(ended.as_json()["state"] == "failed");
  CHECK_THAT(ended.as_json()["runs"][0]["reason"].get<std::string>(),
             Catch::Contains("SyntaxError"));
  CHECK_THAT(person.run({"status", "all"}).out, Catch::Contains("1 failed"));
  CHECK(person.run({"resume", "all/broken"}).status == 1);
}

} // namespace rgc::testing
