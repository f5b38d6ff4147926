#include "actors/roles/losses.hpp"
#include "actors/rules/fault_weighing.hpp"
#include "actors/rules/veto.hpp"
#include "runtime/display/event_text.hpp"
#include "tests/support/browser_playtest.hpp"
#include "tests/support/simulated_run.hpp"
#include "tests/support/stored_run.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {
namespace {

using Catch::Contains;

/// Strikes this share of the episodes that get as far as `progress`.
json flaw_at(double progress, const std::string& kind, double share = 1) {
  return {{"progress", progress}, {"kind", kind}, {"share", share}};
}

/// A walk that the first of "flaws" to strike ends, and that is lost at "lost_at" by the share
/// "losers". Each version has draws of its own.
episode walk_with_flaws(const json& game, double clumsiness, double luck) {
  const auto draw = [&](double salt) {
    return std::fmod(luck * (997 + 101 * salt + 13 * game.value("coins", 0)), 1);
  };
  const auto ending = [&](outcome how, double progress) {
    episode played{.outcome = how,
                   .frames = how == outcome::stuck ? 3600 : static_cast<int>(600 * progress) + 1,
                   .final_state = {{"coins", game.value("coins", 0)}}};
    if (game.value("tells_progress", true))
      played.final_state["progress"] = progress;
    return played;
  };
  // The check and an idle player stay at the start.
  if (clumsiness > 100)
    return ending(game.value("wins_idle", false) ? outcome::won : outcome::timeout, 0);
  if (draw(0) < game.value("losers", 0.0))
    return ending(outcome::lost, 0.05);
  for (const auto& flaw : game.value("flaws", json::array()))
    if (const double at = flaw["progress"].get<double>();
        draw(10 * at) < flaw["share"].get<double>()) {
      const auto kind = flaw["kind"].get<finding_kind>();
      auto played = ending(kind == finding_kind::soft_lock      ? outcome::stuck
                           : kind == finding_kind::policy_error ? outcome::policy_error
                                                                : outcome::crashed,
                           at);
      played.fault = fault{kind, "a flaw", "Error: a flaw\n    at step (game.js:12:5)"};
      return played;
    }
  return ending(outcome::won, 1);
}

/// One round, whose Builder leaves the game with other flaws, and whose Reviewer likes the result.
struct mending_run : simulated_run {
  mending_run(const std::vector<json>& before, const std::vector<json>& after) {
    (*game)["flaws"] = before;
    changes["flaws"] = after;
    settings.play.episodes = 60;
    engines = [] { return simulated_engine(walk_with_flaws); };
    script["draft"] = [this](const agent_call& call, json&) { edit_game(call, changes); };
  }

  round_record last_round() {
    auto record = carry_on().history.back();
    UNSCOPED_INFO(record.reason);
    if (const auto failure = audit_failure_of(folder()))
      FAIL(failure->problem);
    return record;
  }

  void have_review_prefer_incumbent() {
    script["review"] = [](const agent_call&, json& answer) {
      answer["winner"] = answer["winner"] == "A" ? "B" : "A";
    };
  }

  json changes;
};

std::vector<episode_summary> summaries_ending(int count, const episode_summary& end) {
  std::vector episodes(static_cast<std::size_t>(count), end);
  for (int index = 0; auto& each : episodes)
    each.seed = seed{0} + index++;
  return episodes;
}

} // namespace

TEST_CASE("a fault that a fix uncovers is no veto, and no repair is spent on it", "[weighing]") {
  const auto mended = GENERATE(as<std::string>{}, "crash", "hang", "soft_lock");
  const auto uncovered = GENERATE(as<std::string>{}, "crash", "hang", "soft_lock", "policy_error");
  CAPTURE(mended, uncovered);
  const auto old = flaw_at(0.7, uncovered, 0.25);
  mending_run run{{flaw_at(0.3, mended), old}, {old}};
  const auto round = run.last_round();
  CHECK(round.verdict == verdict::promoted);
  CHECK(run.calls.size() == 6);
  if (uncovered != mended)
    CHECK_THAT(round.reason, Contains("still to mend: " + uncovered));
}

TEST_CASE("a fault is seen to be uncovered where the one before it was not certain", "[weighing]") {
  const auto old = flaw_at(0.7, "soft_lock", 0.4);
  mending_run run{{flaw_at(0.3, "crash", 0.8), old}, {old}};
  run.settings.play.episodes = 150;
  run.settings.seed = GENERATE(1, 2);
  (*run.game)["losers"] = GENERATE(0.0, 0.6);
  (*run.game)["tells_progress"] = run.game->at("losers") > 0;
  CHECK(run.last_round().verdict == verdict::promoted);
}

TEST_CASE("a fault that a candidate really adds is still a veto", "[weighing]") {
  const auto crash = flaw_at(0.6, "crash");
  const auto lock = flaw_at(0.2, "soft_lock", 0.25);
  using flaws = std::vector<json>;
  const auto [before, after, reason] = GENERATE_COPY(table<flaws, flaws, std::string>({
      {{}, {lock}, "soft_lock in"},
      {{crash}, {lock, crash}, "soft_lock in"},
      {{crash}, {flaw_at(0.2, "hang")}, "hang in"},
      {{crash}, {flaw_at(0.2, "crash", 0.5), crash}, "crash much sooner"},
      {{flaw_at(0.6, "crash", 0.6)}, {flaw_at(0.2, "soft_lock", 0.15)}, "soft_lock in"},
      {{flaw_at(0.2, "crash", 0.1)}, {flaw_at(0.8, "soft_lock", 0.3)}, "soft_lock in"},
  }));
  CAPTURE(before, after);
  mending_run run{before, after};
  run.settings.method.repairs = 0;
  const auto round = run.last_round();
  CHECK(round.verdict == verdict::rejected);
  CHECK_THAT(round.reason, Catch::StartsWith(reason));
}

TEST_CASE("a game that mostly works replaces one that never does, wherever its fault lies",
          "[weighing]") {
  mending_run run{{flaw_at(0.6, "crash")}, {flaw_at(0.2, "soft_lock", 0.2)}};
  const auto round = run.last_round();
  CHECK(round.verdict == verdict::promoted);
  CHECK_THAT(round.reason, Contains("still to mend: soft_lock"));
}

TEST_CASE("no review keeps a version that is plainly more broken", "[weighing]") {
  mending_run run{{flaw_at(0.3, "crash", GENERATE(1.0, 0.3))}, {}};
  SECTION("one that prefers it") {
    run.have_review_prefer_incumbent();
  }
  SECTION("a tie") {
    run.script["review"] = [](auto&, json& answer) { answer["winner"] = "tie"; };
  }
  const auto round = run.last_round();
  CHECK(round.verdict == verdict::promoted);
  CHECK_THAT(round.reason, Catch::StartsWith("it breaks in 0 of 60 episodes and the incumbent in"));
}

TEST_CASE("the review decides where neither version is plainly more broken", "[weighing]") {
  mending_run run{{flaw_at(0.3, "crash")}, {}};
  SECTION("a rare fault") {
    (*run.game)["flaws"] = json::array({flaw_at(0.3, "crash", 0.03)});
  }
  SECTION("a fault that has only moved on") {
    run.changes["flaws"] = json::array({flaw_at(0.7, "soft_lock")});
  }
  SECTION("a fault that nobody lives to meet") {
    run.changes["losers"] = 1;
  }
  SECTION("a run without vetoes") {
    run.settings.method.vetoes = false;
  }
  run.have_review_prefer_incumbent();
  CHECK(run.last_round().reason == "the review preferred the incumbent");
}

TEST_CASE("a check for drift does not bring back a version that always crashes", "[weighing]") {
  mending_run run{{flaw_at(0.3, "crash")}, {}};
  run.settings.review.drift_interval = 1;
  run.script["review"] = [&](const agent_call&, json& answer) {
    if (std::ranges::count(run.calls, "review") > 2)
      answer["winner"] = answer["winner"] == "A" ? "B" : "A";
  };
  CHECK_FALSE(run.last_round().reverted_to);
  CHECK(std::ranges::count(run.calls, "review") == 4);
}

TEST_CASE("a target that only a crash met is no veto, and one that is really lost is",
          "[weighing]") {
  const bool met_by_crashing = GENERATE(true, false);
  mending_run run{{flaw_at(0.3, "crash", met_by_crashing ? 1 : 0.25)}, {}};
  run.settings.method.repairs = 0;
  run.settings.targets.push_back(met_by_crashing ? target{"expert.win_rate", 0, 0.5}
                                                 : target{"expert.coins.p90", 1, 1});
  const auto round = run.last_round();
  CHECK(round.verdict == (met_by_crashing ? verdict::promoted : verdict::rejected));
  if (!met_by_crashing)
    CHECK_THAT(round.reason, Contains("target_missed") && Contains("it was 1, and is 2"));
}

TEST_CASE("a finding about a whole version is no veto if the incumbent crashes before it",
          "[weighing]") {
  const bool idle_player_crashes = GENERATE(true, false);
  mending_run run{{flaw_at(0.3, "crash")}, {}};
  run.settings.method.repairs = 0;
  run.changes["wins_idle"] = true;
  run.engines = [=] {
    return simulated_engine([=](const json& game, double clumsiness, double luck) {
      const bool is_incumbent = game["coins"] == 1;
      return walk_with_flaws(game, is_incumbent && idle_player_crashes ? 0 : clumsiness, luck);
    });
  };
  const auto round = run.last_round();
  CHECK(round.verdict == (idle_player_crashes ? verdict::promoted : verdict::rejected));
  CHECK_THAT(round.reason, Contains("wins_idle"));
}

TEST_CASE("a goal that fails only beyond the incumbent's crash is not lost", "[weighing]") {
  // Of two coins, the second was never worth anything. The incumbent crashes between them.
  const auto walk = [](int crashes_at, int worthless_from) {
    auto game = test::script_game(fmt::format(R"(
      Object.assign(state, {{x: 0, coins: 0, outcome: "playing"}});
      addEventListener("keydown", () => {{
        if (++state.x === {}) throw new Error("a hole");
        if (state.x % 10 === 0) GameAgentBridge.emit("coin");
        if (state.x % 10 === 0 && state.x < {}) state.coins++;
        if (state.x === 40) state.outcome = "won";
      }});)",
                                              crashes_at, worthless_from));
    game.policy = test::policy_acting(R"(return {action: {tap: ["Space"], duration_ms: 100}};)");
    auto plan = test::plan_of(std::move(game), 9);
    plan.goals = {{"g",
                   expectation::always,
                   {{"coin", comparison_op::emitted}},
                   {{"coins", comparison_op::rose}},
                   0.5}};
    return plan;
  };
  const bool first_coin_works = GENERATE(true, false);
  const play_function play = test::play_in_browser;
  rollouts incumbent{walk(18, 20)};
  rollouts candidate{walk(0, first_coin_works ? 20 : 10)};
  incumbent.extend_to(play, 6);
  candidate.extend_to(play, 6);
  rollouts_measured measured{{numbers_of(candidate).report},
                             measurement{numbers_of(incumbent).report}};
  compare_faults(candidate.summaries(), incumbent.summaries(), {}, 3, measured);
  measured.lost_goals = explain_lost_goals({play, candidate, incumbent, measured});
  REQUIRE(measured.lost_goals.size() == 1);
  run_state state{.rules = 3, .round = round_state{.contests = {{.rollouts = measured}}}};
  CHECK(find_veto(state).has_value() != first_coin_works);
}

TEST_CASE("episodes that were skipped or never tried for a lock do not count as sound",
          "[weighing]") {
  const episode_summary hung{
      .outcome = outcome::crashed, .game_seconds = 1, .fault = finding_kind::hang};
  auto candidate = summaries_ending(60, {.outcome = outcome::won});
  for (std::size_t index = 0; index < candidate.size(); index += 4)
    candidate[index] = {.seed = candidate[index].seed,
                        .outcome = outcome::crashed,
                        .game_seconds = 5,
                        .fault = finding_kind::crash,
                        .numbers = {{"progress", 0.9}}};
  auto opponent = summaries_ending(6, hung);
  if (GENERATE(false, true)) {
    opponent = summaries_ending(60, {.outcome = outcome::timeout, .numbers = {{"progress", 0.3}}});
    opponent[1].fault = finding_kind::soft_lock;
  }
  rollouts_measured measured;
  compare_faults(candidate, opponent, {}, 3, measured);
  CHECK(measured.faults.at(0).only_candidate == 0);
  CHECK(measured.faults.at(0).uncovered == 15);
  CHECK(is_plainly_sounder(measured.weighing));
}

TEST_CASE("a forged weighing fails the audit", "[weighing][audit]") {
  mending_run run{{flaw_at(0.3, "crash", 0.3)}, {}};
  run.carry_on();
  const scratch_folder forged;
  forge_run(run.folder(), forged.path(), [](auto& events, const blob_store&) {
    for (auto& each : events)
      if (value_at(each, "weighing").is_object())
        each["weighing"]["only_opponent"] = 60;
  });
  CHECK_THAT(audit_failure_of(forged.path()).value().problem, Contains("weighing.only_opponent"));
}

TEST_CASE("a repair's cause has its persona and its line, for the Builder and for people",
          "[weighing]") {
  mending_run run{{}, {flaw_at(0.3, "crash", 0.5)}};
  std::string told;
  run.script["repair"] = [&](const agent_call& call, json&) {
    told = read_file(call.folder / "inputs/problem.txt");
    simulated_run::edit_game(call, {{"flaws", json::array()}});
  };
  std::string shown;
  run.on_event = [&](const event& fact) { shown += is_news(fact) ? event_text(fact) + "\n" : ""; };
  const auto state = run.carry_on();
  CHECK_THAT(told, Contains("persona expert): a flaw, at step (game.js:12:5)"));
  CHECK_THAT(shown, Contains("sent back to the builder: " + told));
  CHECK(json(state.recent.back().details.repair_requests) ==
        json::array({{{"asked", "builder"}, {"cause", told.substr(0, told.size() - 1)}}}));
}

} // namespace rgc::testing
