// However much an episode gives, no limit on what is kept may change what is concluded from it.
#include "engines/games/instance_messages.hpp"
#include "engines/games/message_pipe.hpp"
#include "engines/sandbox/files.hpp"
#include "tests/support/browser_playtest.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {
namespace {

/// A game that runs this in each frame, with the frame's number in `n`, and is only watched.
playtest_plan watched_game(engine_kind engine, const bilingual& each_frame, int seconds) {
  auto game = script_game(
      engine, {"const emit = GameAgentBridge.emit; let n = 0; requestAnimationFrame(function f() {"
               "n++; requestAnimationFrame(f);" +
                   each_frame.javascript + "})",
               "signal agent_event(name)\nvar n := 0\nfunc emit(what): agent_event.emit(what)\n"
               "func _process(_delta):\n  n += 1\n  " +
                   each_frame.gdscript});
  const auto* decision = "return {'action': {'duration_ms': 50}}";
  game.policy = policy_acting(engine, {decision, decision});
  return plan_of(std::move(game), seconds);
}

rollouts one_episode_of(playtest_plan plan) {
  rollouts played{std::move(plan)};
  played.extend_to(play_in_browser, 1);
  REQUIRE(json(played.episodes.at(0).fault) == nullptr);
  return played;
}

condition emitting(std::string name) {
  return {std::move(name), comparison_op::emitted};
}

} // namespace

TEST_CASE("a goal sees its events after any number of others", "[limits]") {
  const std::string long_name(150, 'n');
  auto plan = watched_game(each_engine(),
                           {R"(for (let i = 0; i < 100; i++) { emit("spark"); emit(`${n} ${i}`); }
                               emit("tick"); if (n === 550) emit("n".repeat(150)))",
                            R"(for i in 100: emit("spark"); emit("%d %d" % [n, i])
  emit("tick")
  if n == 550: emit("n".repeat(150)))"},
                           10);
  plan.goals = {
      {"late", expectation::sometimes, {}, {emitting(long_name)}},
      {"answered", expectation::always, {emitting(long_name)}, {emitting("tick")}, 0.1},
      {"never", expectation::sometimes, {}, {emitting("absent")}},
  };
  const auto played = one_episode_of(plan);
  CHECK(json(played.episodes[0].summary.goals) ==
        R"({"late": true, "answered": true, "never": false})"_json);
  const auto record = played.record_of(played.episodes[0]);
  CHECK(std::ranges::count(record.events, "tick", &game_event::name) == 600);
  CHECK(std::ranges::count(record.events, "spark", &game_event::name) +
            record.events_left_out.at("spark") ==
        60'000);
  CHECK(record.events.size() < 31'000);
  CHECK(std::ranges::is_sorted(record.events, {}, &game_event::frame));
}

TEST_CASE("goals and areas are followed through any amount of observations", "[limits]") {
  const std::string password(300, 'p');
  auto plan = watched_game(
      each_engine(),
      {R"(state = {map: "m".repeat(60000) + Math.min(n, 540), wall: "w".repeat(500), door: n > 560 && n < 570,
                   area: n > 560 && n < 570 ? "vault" : "hall", word: n > 580 ? "p".repeat(300) : ""})",
       R"(state = {"map": "m".repeat(60000) + str(min(n, 540)), "wall": "w".repeat(500), "door": n > 560 and n < 570,
    "area": "vault" if n > 560 and n < 570 else "hall", "word": "p".repeat(300) if n > 580 else ""})"},
      10);
  const condition door_is_open{"door", comparison_op::equals, true};
  plan.goals = {
      {"opens", expectation::sometimes, {}, {door_is_open}},
      {"map moves", expectation::sometimes, {}, {{"map", comparison_op::changed}}},
      {"map moves late", expectation::sometimes, {door_is_open}, {{"map", comparison_op::changed}}},
      {"wall moves", expectation::sometimes, {door_is_open}, {{"wall", comparison_op::changed}}},
      {"said", expectation::sometimes, {}, {{"word", comparison_op::equals, password}}},
  };
  const auto summary = one_episode_of(plan).episodes[0].summary;
  CHECK(json(summary.goals) == R"({"opens": true, "map moves": true, "map moves late": false,
                                   "wall moves": false, "said": true})"_json);
  CHECK(summary.areas == std::vector<std::string>{"hall", "vault", "hall"});
}

TEST_CASE("samples that take several messages all arrive, in order", "[limits]") {
  const auto plan = watched_game(each_engine(),
                                 {R"(state = {position: [n, 0], map: "m".repeat(60000)})",
                                  R"(state = {"position": [n, 0], "map": "m".repeat(60000)})"},
                                 10);
  const auto played = play_one(plan.game, {.max_frames = 600, .watch = {""}});
  REQUIRE(played.samples.size() == 201);
  const auto position_in = [&](std::size_t index) {
    return played.samples[index].values[0]["position"][0].get<int>();
  };
  for (std::size_t index = 2; index < played.samples.size(); ++index)
    REQUIRE(position_in(index) == position_in(index - 1) + 3);
  CHECK(played.samples[100].values[0].contains("map"));
  CHECK_FALSE(played.samples[200].values[0].contains("map"));
}

TEST_CASE("an instance can take back its parts, and cannot send them without end", "[limits]") {
  const episode_request request{.max_frames = 1};
  episode_parts parts{request};
  parts.add({.events = {{1, "withdrawn"}}});
  parts.add({.anew = true});
  parts.add({.events = {{1, "first"}}});
  CHECK(json(episode_parts{parts}.ending_in({{.events = {{2, "last"}}}}).episode.events) ==
        R"([{"frame": 1, "name": "first"}, {"frame": 2, "name": "last"}])"_json);
  CHECK_THROWS_AS(parts.add({.events = {{1, std::string(rpc::longest_line + 9999, 'x')}}}),
                  peer_failure);
}

TEST_CASE("every area is reached, however many came before it", "[limits]") {
  episode played{.outcome = outcome::timeout};
  const auto visit = [&](const std::string& area) {
    played.samples.push_back({played.frames++, {area}});
  };
  for (int turn = 0; turn < 1000; ++turn)
    visit(turn % 2 == 0 ? "hall" : "shop");
  for (int room = 0; room < 300; ++room)
    visit(fmt::format("room {}", room));
  visit("hall");
  const auto areas = summarise({}, {}, played).areas;
  CHECK(std::set(areas.begin(), areas.end()).size() == 302);
  CHECK(areas.size() < 600);
  CHECK(areas.back() == "hall");
}

TEST_CASE("a name in the wrong case is found after any number of missing files", "[limits]") {
  const scratch_folder folder;
  write_file(folder.path() / "hero.tres", "");
  auto game = script_game(each_engine(), {R"(for (let n = 0; n < 40; n++) fetch(`absent${n}.tres`);
                                             setTimeout(() => fetch("Hero.tres"), 100))",
                                          R"(func _ready():
  for n in 40: load("res://absent%d.tres" % n)
  load("res://Hero.tres"))"});
  game.folder = folder.path();
  CHECK(std::ranges::count(browser_playtest{plan_of(game, 1), 1}.kinds(),
                           finding_kind::wrong_case) == 1);
}

TEST_CASE("a crash at another line is found after any number of differing messages", "[limits]") {
  const auto game = rule_game(R"(function start(seed) { return {seed}; }
    function tick() {
      if (state.seed < 24) throw new Error(`no enemy ${state.seed}`);
      null.boss;
    })",
                              "return {action: {duration_ms: 200}};");
  const auto findings = browser_playtest{plan_of(game, 1), 24}.result.report.findings;
  REQUIRE(findings.size() == 21);
  CHECK_THAT(findings.back().message, Catch::Contains("boss"));
}

TEST_CASE("a puzzle that is played in a large field is no soft lock", "[limits]") {
  const auto game = rule_game(R"(
    function start() { return {position: [0, 0], board: Array(1000).fill(0)}; }
    function key(code) {
      if (state.position[0] < 5) state.position[0] += code === "ArrowRight" ? 1 : 0;
      else if (code === "ArrowUp") state.board[999] = (state.board[999] + 1) % 100;
    })",
                              R"(return {action: {tap: ["ArrowRight"]}};)");
  CHECK(json(browser_playtest{plan_of(game, 2), 1}.kinds()) == json::array());
}

TEST_CASE("a game that differs only after many observations is not said to have agreed",
          "[limits]") {
  const auto game = rule_game(R"(
    function start() { return {t: 0, map: "m".repeat(200000)}; }
    function tick() { if (++state.t === 55) state.luck = top.Math.random(); })",
                              "return {action: {}};");
  const browser_playtest test{plan_of(game, 6), 1};
  const auto& found = test.only(finding_kind::not_reproducible);
  CHECK_THAT(found.what.message, Catch::Contains("each time") && Catch::Contains("or later"));
  CHECK(found.how.inputs.steps.size() == 60);
}

} // namespace rgc::test
