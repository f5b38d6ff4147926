#include "tests/support/simulated_run.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using enum verdict;
using task_list = std::vector<std::string>;

TEST_CASE("a round with no assets and no repair takes five calls, and the run one more",
          "[round]") {
  simulated_run run;
  run.settings.rounds = 2;
  const auto state = run.carry_on();
  CHECK(verdicts_of(state) == std::vector{baseline, promoted, promoted});
  CHECK(run.calls == task_list{"rubric", "design", "draft", "policy", "review", "review", "design",
                               "draft", "policy", "review", "review"});
  CHECK(state.history[2].incumbent == state.history[1].candidate);
  CHECK(state.total_spent().usage.cost_usd == 11 * 0.25);
}

TEST_CASE("from a brief, the first playable candidate is the baseline with no review", "[round]") {
  simulated_run run;
  run.game.reset();
  const auto state = run.carry_on();
  CHECK(verdicts_of(state) == std::vector{baseline});
  CHECK(state.history[0].round == 1);
  CHECK(run.calls == task_list{"rubric", "design", "draft", "policy"});
}

TEST_CASE("a run whose agents never answer fails, and blames them", "[round]") {
  simulated_run run;
  run.game.reset();
  run.script["design"] = [](auto&, json& answer) { answer.erase("hypothesis"); };
  const auto state = run.carry_on();
  CHECK(run.calls == task_list{"rubric", "design", "design"});
  CHECK(state.ended->cause == end_cause::failed);
  CHECK_THAT(state.history.at(0).reason,
             Catch::Contains("designer") && Catch::Contains("hypothesis"));
}

TEST_CASE("a second try is told what was wrong, and keeps the first one's work", "[round]") {
  simulated_run run;
  std::string told;
  run.script["draft"] = [&](const agent_call& call, json& answer) {
    if (fs::exists(call.folder / "workspace/kept.txt"))
      told = read_file(call.folder / "inputs/last-try.txt");
    else
      answer["summary"] = 7;
    write_file(call.folder / "workspace/kept.txt", "");
  };
  CHECK(verdicts_of(run.carry_on()).back() == promoted);
  CHECK_THAT(told, Catch::Contains("summary"));
}

TEST_CASE("a vetoed candidate is repaired twice at most, on new seeds, with no review", "[round]") {
  simulated_run run;
  run.script["draft"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"crashes", 0.5}});
  };
  run.script["repair"] = [&](const agent_call& call, json&) {
    CHECK_THAT(read_file(call.folder / "inputs/problem.txt"),
               Catch::Contains("the simulated crash"));
  };
  const auto state = run.carry_on();
  CHECK(std::ranges::count(run.calls, "repair") == 2);
  CHECK(std::ranges::count(run.calls, "review") == 0);
  CHECK_THAT(state.history.back().reason, Catch::StartsWith("crash"));
  CHECK(state.best->version == state.history[0].candidate);
}

TEST_CASE("a repaired candidate can be promoted", "[round]") {
  simulated_run run;
  run.script["draft"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"crashes", 1}});
  };
  run.script["repair"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"crashes", 0}});
  };
  CHECK(verdicts_of(run.carry_on()).back() == promoted);
  CHECK(run.calls ==
        task_list{"rubric", "design", "draft", "repair", "policy", "review", "review"});
}

TEST_CASE("a name in the wrong case goes back for repair, unless it is the incumbent's",
          "[round]") {
  simulated_run run;
  run.game->emplace("asks_for", json{"Index.html"});
  run.script["draft"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"asks_for", {"Index.html", "Game.JSON"}}, {"coins", 2}});
  };
  std::string problem;
  run.script["repair"] = [&](const agent_call& call, json&) {
    problem = read_file(call.folder / "inputs/problem.txt");
    simulated_run::edit_game(call, {{"asks_for", {"Index.html", "absent.png"}}});
  };
  CHECK(verdicts_of(run.carry_on()).back() == promoted);
  CHECK(problem == "wrong_case: the game asks for Game.JSON, but its file is game.json, which "
                   "differs in case\n");
}

TEST_CASE("a game that can no longer be won goes to the Player first", "[round]") {
  simulated_run run;
  run.script["draft"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"difficulty", 99}});
  };
  CHECK_THAT(run.carry_on().history.back().reason, Catch::StartsWith("never_won"));
  CHECK(run.calls == task_list{"rubric", "design", "draft", "policy", "repair_policy", "repair"});
}

TEST_CASE("a rare crash is vetoed if it is new, and not if the incumbent has it too", "[round]") {
  simulated_run run;
  run.settings.play.episodes = 100;
  run.settings.method.repairs = 0;
  run.settings.seed = GENERATE(1, 2, 3);
  const bool is_old = GENERATE(true, false);
  // The two versions crash on different seeds, as they would once an edit has shifted their draws.
  run.engines = [is_old] {
    return simulated_engine([is_old](json game, double clumsiness, double luck) {
      const bool is_candidate = game["coins"] == 2;
      game["crashes"] =
          (is_candidate ? luck < 0.03 : is_old && luck > 0.97) && clumsiness == 0 ? 1 : 0;
      return usual_rule(game, clumsiness, luck);
    });
  };
  const auto state = run.carry_on();
  REQUIRE(run.events_of("rollouts_measured").back()["faults"][0]["only_candidate"] > 0);
  CHECK(verdicts_of(state).back() == (is_old ? promoted : rejected));
}

TEST_CASE("only a Reviewer that prefers the candidate in both orders, honestly, promotes",
          "[round]") {
  simulated_run run;
  SECTION("always A") {
    run.script["review"] = [](auto&, json& answer) { answer["winner"] = "A"; };
  }
  SECTION("a tie") {
    run.script["review"] = [](auto&, json& answer) { answer["winner"] = "tie"; };
  }
  SECTION("a file that is not there") {
    run.script["review"] = [](auto&, json& answer) {
      answer["cited_in_b"] = {"inputs/B/proof.png"};
    };
  }
  SECTION("no file of one side") {
    run.script["review"] = [](auto&, json& answer) { answer["cited_in_a"] = json::array(); };
  }
  SECTION("an edited bundle") {
    run.script["review"] = [](const agent_call& call, json&) {
      write_file(call.folder / "inputs/A/statistics.json", "{}");
    };
  }
  CHECK(verdicts_of(run.carry_on()) == std::vector{baseline, rejected});
}

TEST_CASE("a Reviewer's folder does not show which side is new", "[round]") {
  simulated_run run;
  run.script["design"] = [](auto&, json& answer) { answer["hypothesis"] = "TELLTALE"; };
  run.script["draft"] = [](const agent_call& call, json& answer) {
    simulated_run::edit_game(call, {{"comment", answer["summary"] = "TELLTALE"}});
  };
  run.script["policy"] = [](auto&, json& answer) {
    answer["profiles"] = {"telltale_a", "telltale_b"};
  };
  std::string seen;
  std::set<fs::file_time_type> times;
  std::map<char, std::set<std::string>> names;
  std::string winners;
  run.script["review"] = [&](const agent_call& call, json& answer) {
    winners += answer["winner"].get<std::string>();
    for (const auto& entry : fs::recursive_directory_iterator(call.folder)) {
      const std::string name = entry.path().lexically_relative(call.folder / "inputs");
      names[name[0]].insert(name.substr(1));
      times.insert(entry.last_write_time());
      seen += entry.is_regular_file() ? read_file(entry) : "";
    }
  };
  const auto state = run.carry_on();
  CHECK((winners == "AB" || winners == "BA"));
  CHECK(times.size() == 1);
  CHECK(names['A'] == names['B']);
  CHECK(names['A'].contains("/episodes/typical/strip.png"));
  CHECK_THAT(seen, !Catch::Contains("telltale", Catch::CaseSensitive::No) &&
                       !Catch::Contains(state.best->version.brief()));
}

TEST_CASE("further pairs of reviews are held on fresh seeds, and all must be won", "[round]") {
  simulated_run run;
  run.settings.review.pairs = 2;
  const bool loses_second = GENERATE(false, true);
  run.script["review"] = [&](auto&, json& answer) {
    if (loses_second && std::ranges::count(run.calls, "review") > 2)
      answer["winner"] = "tie";
  };
  CHECK(verdicts_of(run.carry_on()).back() == (loses_second ? rejected : promoted));
  CHECK(std::ranges::count(run.calls, "review") == 4);
  const auto played = run.events_of("rollouts_measured");
  CHECK(played.at(1)["candidate"]["episodes"] != played.at(2)["candidate"]["episodes"]);
}

TEST_CASE("every fifth promotion faces the version of five promotions ago", "[round]") {
  simulated_run run;
  run.settings.rounds = 6;
  const bool has_drifted = GENERATE(false, true);
  run.script["review"] = [&](const agent_call& call, json& answer) {
    const auto coins = [&](const std::string& side) {
      return simulated_run::input(call, side + "/samples.json")["expert.coins.median"][0]
          .get<double>();
    };
    if (has_drifted && std::abs(coins("A") - coins("B")) == 5)
      answer["winner"] = coins("A") < coins("B") ? "A" : "B";
  };
  const auto state = run.carry_on();
  CHECK(std::ranges::count(run.calls, "review") == 14);
  CHECK(state.history[5].reverted_to == (has_drifted ? state.history[0].candidate : std::nullopt));
  CHECK(state.history[6].incumbent == state.history[has_drifted ? 0 : 5].candidate);
}

TEST_CASE("a goal's test is kept as a regression test until a plan retires it", "[round]") {
  simulated_run run;
  run.settings.rounds = 3;
  run.settings.method.repairs = 0;
  int round = 0;
  run.script["design"] = [&](auto&, json& answer) {
    if (++round == 1)
      answer["goals"] = {{{"situation", "any"}, {"input", "play"}, {"result", "two coins"}}};
    if (round == 3)
      answer["retire_goals"] = {"r1-goal1"};
  };
  run.script["policy"] = [&](auto&, json& answer) {
    if (round == 1)
      answer["tests"] = {
          goal_test{"r1-goal1", expectation::always, {}, {{"coins", comparison_op::equals, 2}}}};
  };
  const auto state = run.carry_on();
  CHECK(verdicts_of(state) == std::vector{baseline, promoted, rejected, promoted});
  CHECK_THAT(state.history[2].reason, Catch::Contains("r1-goal1"));
}

TEST_CASE("assets are receipted, cached by request, and integrated in one more call", "[round]") {
  simulated_run run;
  run.settings.rounds = 2;
  const scratch_folder library;
  write_file(library.path() / "hero.png", "pixels");
  run.settings.assets.library = library.path();
  run.script["design"] = [](const agent_call& call, json& answer) {
    CHECK(value_at(json::parse(read_file(call.folder / "schema.json")),
                   "properties.assets.items.properties.kind.enum") == json{"sound", "library"});
    answer["assets"] = {asset_request{"hero", asset_kind::library, "hero.png"},
                        asset_request{"lost", asset_kind::library, "lost.png"}};
  };
  std::vector<std::string> delivered;
  run.script["integrate"] = [&](const agent_call& call, json&) {
    const auto assets = simulated_run::input(call, "assets.json");
    delivered.push_back(
        read_file(call.folder / "workspace" / assets.at(0).at("file").get<std::string>()));
    CHECK(assets.at(1).contains("failed"));
    fs::remove(library.path() / "hero.png");
  };
  CHECK(verdicts_of(run.carry_on()) == std::vector{baseline, promoted, promoted});
  CHECK(delivered == task_list{"pixels", "pixels"});
  CHECK(run.events_of("asset_received").size() == 4);
}

TEST_CASE("a Designer can hand balancing to the search, with no call to the Builder", "[round]") {
  simulated_run run;
  run.settings.tuning = {{"game.json"}, {{"difficulty", {0, 12}}}};
  run.script["design"] = [](auto&, json& answer) {
    answer = plan{.hypothesis = "too easy", .balance = {{"casual.win_rate", 0.2, 0.6}}};
  };
  const auto state = run.carry_on();
  CHECK(run.calls == task_list{"rubric", "design", "review", "review"});
  CHECK(state.history.back().changes.at(0).to == Approx(7.4).margin(0.6));
}
