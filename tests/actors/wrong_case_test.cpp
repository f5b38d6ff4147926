#include "actors/playtest/wrong_case.hpp"
#include "engines/sandbox/files.hpp"
#include "tests/support/browser_playtest.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::test;
using Catch::Contains;

namespace {

std::vector<std::string> wrong_cases_in(game_setup game, const std::vector<std::string>& files) {
  const scratch_folder folder;
  game.folder = folder.path();
  for (const auto& name : files)
    write_file(folder.path() / name, "");
  // A sound is measured once for all the pages of a browser, which must not hide a missing one.
  play_one(game, waiting(1));
  const browser_playtest test{plan_of(game, 1), 1};
  std::vector<std::string> messages;
  for (const auto& each : test.result.report.findings)
    if (each.kind == finding_kind::wrong_case)
      messages.push_back(each.message);
  return messages;
}

} // namespace

TEST_CASE("a browser game is told of each reference that differs from its file in case",
          "[findings]") {
  const auto game = script_game(R"(new Audio("Jump.wav"); fetch("absent.json");)",
                                R"(<p>Play<img src="Art/Hero.PNG"><img src="art/fine.png">)");
  const auto messages = wrong_cases_in(game, {"art/hero.png", "art/fine.png", "jump.WAV"});
  REQUIRE(messages.size() == 2);
  CHECK_THAT(messages[0], Contains("Art/Hero.PNG") && Contains("art/hero.png"));
  CHECK_THAT(messages[1], Contains("Jump.wav") && Contains("jump.WAV"));
}

TEST_CASE("so is a Godot game, whether it loads the file or preloads it", "[findings][godot]") {
  const auto* code = GENERATE(R"(func _ready(): load("res://My Parts/Hero.tscn"))",
                              R"(const HERO = preload("res://My Parts/Hero.tscn"))");
  const auto messages = wrong_cases_in(godot_game(code), {"my parts/hero.tscn"});
  REQUIRE(messages.size() == 1);
  CHECK_THAT(messages[0], Contains("My Parts/Hero.tscn") && Contains("my parts/hero.tscn"));
}

TEST_CASE("so is one that loads a script", "[findings][godot]") {
  const auto game = godot_game(R"(func _ready(): load("res://Hero.gd"))");
  CHECK_THAT(wrong_cases_in(game, {"hero.gd"}).at(0), Contains("its file is hero.gd"));
}

TEST_CASE("case is ignored in any script, and only among the game's own files", "[findings]") {
  const scratch_folder top;
  for (const auto* name : {"game/épée.png", "game/public/a.png", "game/.env", "outside/b.png"})
    write_file(top.path() / name, "");
  fs::create_directory_symlink("../outside", top.path() / "game/link");
  game_setup game{.folder = top.path() / "game"};
  CHECK_THAT(wrong_case_in(game, "Épée.png").value(), Contains("épée.png"));
  for (const auto* other :
       {"épée.png", "A.png", "Public", ".ENV", "link/B.png", "../outside/B.png"})
    CHECK_FALSE(wrong_case_in(game, other));
  game.build = "vite build";
  CHECK_THAT(wrong_case_in(game, "A.png").value(), Contains("public/a.png"));
  CHECK_FALSE(wrong_case_in(game, "a.png"));
}
