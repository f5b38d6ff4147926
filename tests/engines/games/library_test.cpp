#include "engines/sandbox/files.hpp"
#include "tests/support/heavy_games.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::test;

namespace {

constexpr auto run_right = "return {action: {keys: ['ArrowRight']}}";

/// The second of two fast episodes must be won, and a faithful replay must give it again and show
/// it.
void check_plays_exactly(const game_setup& game) {
  const episode_request request{.seed = seed{2}};
  const auto fast = shared_engine().play({game, all_shortcuts(), {{}, request}}, {});
  REQUIRE(json(fast.front().fault) == nullptr);
  CHECK(fast.at(1).outcome == outcome::won);
  CHECK(fast.at(1).digest != fast.at(0).digest);
  auto replay = replay_of(fast.at(1), request);
  replay.capture = {20};
  const auto faithful = play_one(game, replay, {});
  CHECK(faithful.final_state == fast.at(1).final_state);
  CHECK(faithful.digest == fast.at(1).digest);
  CHECK_FALSE(faithful.pictures.at(0).blank);
}

} // namespace

TEST_CASE("a game on Phaser plays exactly", "[games][libraries]") {
  auto game = fixture_game("phaser");
  game.overlay["library.js"] = package_file("phaser/dist/phaser.min.js");
  game.policy = policy_acting(run_right);
  check_plays_exactly(game);
}

TEST_CASE("a game on PixiJS plays exactly", "[games][libraries]") {
  auto game = fixture_game("pixi");
  game.overlay["library.js"] = package_file("pixi.js/dist/pixi.min.js");
  game.policy = policy_acting("const [x, y] = state.target; "
                              "return {action: {pointer: {x: x / 960, y: y / 540}}}");
  check_plays_exactly(game);
}

TEST_CASE("a game on three.js plays exactly", "[games][libraries]") {
  auto game = fixture_game("three");
  for (const std::string name : {"three.module.js", "three.core.js"})
    game.overlay[name] = package_file("three/build/" + name);
  game.policy = policy_acting(run_right);
  check_plays_exactly(game);
}

TEST_CASE("a game on Babylon.js plays exactly", "[games][libraries]") {
  auto game = fixture_game("babylon");
  game.overlay["library.js"] = package_file("babylonjs/babylon.js");
  game.policy = policy_acting(run_right);
  check_plays_exactly(game);
}

TEST_CASE("a game on Matter.js plays exactly, through a probe", "[games][libraries]") {
  auto game = fixture_game("matter");
  game.overlay["library.js"] = package_file("matter-js/build/matter.min.js");
  game.probe = script{"probe.js", read_file(fs::path{game.folder} / "probe.js")};
  game.policy = policy_acting(run_right);
  check_plays_exactly(game);
}

TEST_CASE("a game that Vite builds is played as built, with its overlay", "[games][libraries]") {
  // The folder is the one that has the node_modules.
  game_setup game{.folder = fs::path{RGC_SOURCE} / "tests",
                  .build = "cd fixtures/vite && npm run build"};
  const auto played = play_one(game, waiting(1));
  CHECK(json(played.fault) == nullptr);
  CHECK(played.first_state == json{{"lives", 3}, {"level", "meadow"}, {"physics", "matter-js"}});
  game.overlay["fixtures/vite/src/level.ts"] = "export const name = 'cave'";
  CHECK(play_one(game, waiting(1)).first_state["level"] == "cave");
  CHECK_FALSE(fs::exists(fs::path{game.folder} / "dist"));
}
