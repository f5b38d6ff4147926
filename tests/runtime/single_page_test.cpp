#include "engines/assets/assets.hpp"
#include "engines/games/html/browser_program.hpp"
#include "engines/sandbox/process.hpp"
#include "messages/text.hpp"
#include "runtime/export/single_page.hpp"
#include "tests/support/sample_games.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {
namespace {

using Catch::Contains;

/// A fixture in a folder of its own, to which a test can add files.
struct copied_game {
  explicit copied_game(const std::string& fixture) : game(fixture_game(fixture)) {
    fs::copy(game.folder, folder.path(), fs::copy_options::recursive);
    game.folder = folder.path();
  }

  scratch_folder folder;
  game_setup game;
};

game_setup as_one_page(const game_setup& game) {
  auto packed = page_game(single_page_of(game).html);
  packed.viewport = game.viewport;
  packed.policy = game.policy;
  packed.probe = game.probe;
  return packed;
}

void check_page_plays_the_same(const game_setup& game, const episode_request& request) {
  const auto original = play_one(game, request);
  const auto packed = play_one(as_one_page(game), request);
  REQUIRE(json(original.fault) == nullptr);
  CHECK(json(packed.fault) == nullptr);
  CHECK(original.observable);
  CHECK(packed.digest == original.digest);
  CHECK(packed.missing.empty());
}

std::string printed_by(std::vector<std::string> argv) {
  return run_program({std::move(argv)}, deadline_in(std::chrono::minutes{5})).output;
}

} // namespace

TEST_CASE("an exported page loads its files in every way, also when opened as a file", "[export]") {
  const copied_game loader{"loader"};
  const auto data = loader.folder.path() / "data";
  write_file(data / "beep.wav",
             make_asset({}, {"beep", asset_kind::sound, "blip seconds=0.25"}, {}).bytes);
  fs::copy("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", data / "font.ttf");
  // A module whose function f returns 42.
  write_file(data / "answer.wasm", from_base64("AGFzbQEAAAABBQFgAAF/AwIBAAcFAQFmAAAKBgEEAEEqCw=="));
  const auto expected = play_one(loader.game, waiting(1)).first_state;
  CHECK_THAT(expected.dump(), !Contains("FAILED"));
  REQUIRE(expected["wasm"] == 42);
  CHECK(play_one(as_one_page(loader.game), waiting(1)).first_state == expected);

  const scratch_folder elsewhere;
  write_file(elsewhere.path() / "my game.html", single_page_of(loader.game).html);
  const auto printed = printed_by({"node", fs::path{RGC_SOURCE} / "tests/fixtures/open-as-file.js",
                                   find_browser(""), elsewhere.path() / "my game.html"});
  INFO(printed);
  CHECK(parse_untrusted(printed) == expected);
}

TEST_CASE("a game on a library plays the same as one page", "[export]") {
  const auto [name, files] = GENERATE(table<std::string, std::map<std::string, std::string>>(
      {{"phaser", {{"library.js", "phaser/dist/phaser.min.js"}}},
       {"pixi", {{"library.js", "pixi.js/dist/pixi.min.js"}}},
       {"matter", {{"library.js", "matter-js/build/matter.min.js"}}},
       {"three",
        {{"three.module.js", "three/build/three.module.js"},
         {"three.core.js", "three/build/three.core.js"}}}}));
  INFO(name);
  copied_game copy{name};
  for (const auto& [file, packaged] : files)
    fs::copy(fs::path{RGC_SOURCE} / "tests/node_modules" / packaged, copy.folder.path() / file);
  if (name == "matter")
    copy.game.probe = script{"probe.js", read_file(copy.folder.path() / "probe.js")};
  copy.game.policy = policy_acting("return {action: state.target ? {pointer: {x: state.target[0] / "
                                   "960, y: state.target[1] / 540}} : {keys: ['ArrowRight']}}");
  check_page_plays_the_same(copy.game, {.seed = seed{2}, .max_frames = 120});
}

TEST_CASE("a game with a build is exported as it is built", "[export]") {
  check_page_plays_the_same(
      {.folder = fs::path{RGC_SOURCE} / "tests", .build = "cd fixtures/vite && npm run build"},
      waiting(1));
}

TEST_CASE("a page holds the game's code as it was written, and nothing private", "[export]") {
  const scratch_folder top;
  const auto folder = top.path() / "game";
  const std::string head = "<!doctype html><html><meta charset=\"utf-8\">";
  const std::string code = "// A comment.\nwindow.__gameTest = {\n  reset() {},\n};\n";
  write_file(folder / "index.html", head + "<script src=\"main.js\"></script></html>");
  write_file(folder / "main.js", code);
  write_file(folder / ".env", "SECRET");
  write_file(top.path() / "outside.txt", "SECRET");
  fs::create_symlink("../outside.txt", folder / "leads-out.txt");
  fs::create_symlink(".env", folder / "harmless.txt");
  const auto page = single_page_of({.folder = folder});
  CHECK(page.html == head + "<script>" + code + "</script></html>");
  CHECK(page.warnings.empty());

  write_file(folder / "main.js", "new Worker('main.js');");
  CHECK_THAT(single_page_of({.folder = folder}).html, Contains("[`main.js`]"));

  write_file(folder / "index.html", "<script src=\"https://cdn.invalid/lib.js\"></script>");
  const auto needy = single_page_of({.folder = folder});
  CHECK_THAT(needy.html, Catch::EndsWith("</html>\n"));
  CHECK_THAT(needy.warnings.at(0), Contains("https://cdn.invalid/lib.js"));
}

} // namespace rgc::test
