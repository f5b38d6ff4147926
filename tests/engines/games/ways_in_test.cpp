#include "engines/games/html/browser_program.hpp"
#include "engines/sandbox/files.hpp"
#include "tests/support/sample_games.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::test;

using Catch::Contains;

namespace {

game_setup walker_played_by(const std::string& name, const std::string& source,
                            engine_kind engine = engine_kind::html) {
  auto game = fixture_game("walker", engine);
  game.policy = script{name, source};
  return game;
}

} // namespace

TEST_CASE("other tools' hooks are found", "[games][ways in]") {
  const std::string code =
      GENERATE("window.render_game_to_text = () => JSON.stringify({score: 5})",
               "let score; window.__gameTest = {reset({seed}) { score = 4 + seed }, getSnapshot: "
               "async () => ({score})}",
               "let score; window.gameAPI = {init() { score = 2 }, async reset() { score += 3 }, "
               "getState: () => ({score})}",
               "setTimeout(() => window.render_game_to_text = () => '{\"score\": 5}', 3000)");
  const auto played = play_one(page_game("<script>" + code + "</script>"), waiting(1));
  CHECK(played.first_state == json{{"score", 5}});
}

TEST_CASE("a game's own copy of the bridge does not replace the host's", "[games][ways in]") {
  const auto game = page_game(R"(<script>"use strict";
    window.GameAgentBridge = Object.freeze({register() {}});
    GameAgentBridge.register({observe: () => ({score: 1})})</script>)");
  CHECK(play_one(game, waiting(1)).first_state["score"] == 1);
}

TEST_CASE("a preload runs first, and a probe before any frame", "[games][ways in]") {
  auto game = page_game(R"(<script>let order = [early]; onload = () => order.push("load");
    setTimeout(() => order.push("timer"))</script>)");
  game.preload = script{"preload.js", "var early = 'preload'"};
  game.probe = script{"probe.js",
                      "order.push('probe'); GameAgentBridge.register({observe: () => ({order})})"};
  CHECK(play_one(game, waiting(1)).final_state["order"] ==
        json{"preload", "load", "probe", "timer"});
}

TEST_CASE("a game may register once its start actions are played", "[games][ways in]") {
  auto game = page_game(
      "<script>onkeyup = () => GameAgentBridge.register({observe: () => ({on: 1})})</script>");
  game.start = {{.tap = {"Enter"}}};
  CHECK(play_one(game, waiting(1)).first_state["on"] == 1);
}

TEST_CASE("a game with no hooks is played from its first frame", "[games][ways in]") {
  const auto game = page_game("<script>onkeydown = () => { throw performance.now() }</script>");
  const auto played = play_one(game, pressing(R"([{"duration_ms": 500}, {"tap": ["a"]}])"));
  CHECK_FALSE(played.observable);
  CHECK_THAT(played.fault.value().message, Catch::StartsWith("500."));
}

TEST_CASE("a script from the network is named, with how to vendor it", "[games][ways in]") {
  const auto played = play_one(
      page_game(
          "<script src='https://cdn.invalid/engine.js'></script><script>new Engine()</script>"),
      waiting(1));
  CHECK_THAT(played.fault.value().message,
             Contains("Engine is not defined") &&
                 Contains("curl -LO 'https://cdn.invalid/engine.js'"));
}

TEST_CASE("a missing font or analytics script stops nothing", "[games][ways in]") {
  const auto played = play_one(script_game("fetch('https://stats.invalid/hit').then(String)", R"(
    <link rel=stylesheet href="https://fonts.invalid/css"><script async src="https://stats.invalid/a.js"></script>)"),
                               waiting(5));
  CHECK(played.outcome == outcome::stopped);
  CHECK(played.missing.size() == 3);
}

TEST_CASE("a Python policy plays, the same each time", "[games][ways in]") {
  const auto game = walker_played_by("policy.py", R"(
import random
class Policy:
    def reset(self, seed, profile):
        self.key = {"default": "ArrowRight"}[profile]
    def act(self, state):
        print("chatter", state)
        keys = [self.key] if random.random() < 0.9 else []
        return {"action": {"keys": keys, "duration_ms": 100, "pointer": None}, "done": False, "reason": "go"}
)",
                                     each_engine());
  const auto episodes = shared_engine().play({game, all_shortcuts(), {{}, {}}}, {});
  CHECK(episodes.at(0).outcome == outcome::won);
  CHECK(json(episodes.at(0)) == json(episodes.at(1)));
}

TEST_CASE("any executable can be a policy, and sees no file of the game's", "[games][ways in]") {
  const auto game = walker_played_by("bots/walk", R"(#!/bin/sh
read -r reset; echo '{"result": null}'
read -r act; echo "{\"result\": {\"done\": true, \"action\": {\"text\": \"$(ls /game /policy | tr -d '\n')\"}}}"
)",
                                     each_engine());
  CHECK(play_one(game, {}).inputs.actions.at(0).text == "/policy:walk");
}

TEST_CASE("an outside policy's failures are its own", "[games][ways in]") {
  static const auto engine = make_game_engine({.memory_mb = 768, .hang_seconds = 1.5});
  const std::string acting = "class Policy:\n    def act(self, state):\n        ";
  const auto [name, source, words] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"policy.py", acting + "state['nope']", "policy.py: KeyError: 'nope'"},
      {"policy.py", "class Policy(", "SyntaxError"},
      {"policy.py", acting + "while True: pass", "1.5 s of CPU time"},
      {"policy.py", acting + "bytearray(2**30)", "MemoryError"},
      {"sleeper", "#!/bin/sh\nexec sleep 600", "has not answered"},
      {"quitter", "#!/bin/sh\nexit 1", "it has exited"},
      {"babbler", "#!/bin/sh\nyes", "is not valid JSON"},
      {"counter", "#!/bin/sh\nyes 7", "no JSON object"},
  }));
  const auto played = play_one(walker_played_by(name, source), {}, all_shortcuts(), *engine);
  REQUIRE(played.outcome == outcome::policy_error);
  CHECK_THAT(played.fault->message, Contains(words));
}

TEST_CASE("a build works on a copy, and sees no private or host file", "[games][ways in]") {
  const scratch_folder host;
  write_file(host.path() / "secret", "hush");
  write_file(host.path() / "game/.env", "hush");
  write_file(host.path() / "game/source", "public");
  fs::create_symlink(host.path() / "secret", host.path() / "game/link");
  const game_setup game{.folder = host.path() / "game",
                        .build = "cat source .env link; rm source; exit 3"};
  const auto played = play_one(game, waiting(1));
  REQUIRE(played.outcome == outcome::crashed);
  CHECK_THAT(played.fault->message,
             Contains("status 3") && Contains("public") && !Contains("hush"));
  CHECK(fs::exists(host.path() / "game/source"));
}

TEST_CASE("a build's output cannot be a link to a folder of the host's", "[games][ways in]") {
  const scratch_folder host;
  write_file(host.path() / "other/index.html", "<p>hush");
  fs::create_directory(host.path() / "game");
  const game_setup game{.folder = host.path() / "game",
                        .build = fmt::format("ln -s '{}' dist", (host.path() / "other").string())};
  CHECK(play_one(game, waiting(1)).fault.value().message == "the game has no page index.html");
}

TEST_CASE("a page that is not UTF-8 is read as it says, and one that is needs no word",
          "[games][ways in]") {
  const auto [page, script] = GENERATE(table<std::string, std::string>(
      {{"<meta charset=gbk><p>", "\xd3\xce\xcf\xb7"}, {"<p>游", "戏"}}));
  const scratch_folder folder;
  write_file(folder.path() / "index.html", page + "</p><script src=a.js></script>");
  write_file(folder.path() / "a.js",
             "render_game_to_text = () => document.querySelector('p').textContent + '" + script +
                 "'");
  CHECK(play_one({.folder = folder.path()}, waiting(1)).final_state == json{{"text", "游戏"}});
}

TEST_CASE("a file too large for the browser is listed with the limit", "[games][ways in]") {
  const scratch_folder folder;
  write_file(folder.path() / "index.html", "<img src=map.png>");
  write_file(folder.path() / "map.png", "");
  fs::resize_file(folder.path() / "map.png", std::uintmax_t{73} << 20);
  CHECK_THAT(play_one({.folder = folder.path()}, waiting(1)).missing.at(0),
             Catch::Contains("map.png") && Catch::Contains("72 MiB"));
}

TEST_CASE("a browser that lacks what policies need is the host's fault", "[games][ways in]") {
  const scratch_folder folder;
  const auto browser = folder.path() / "old-headless-shell";
  write_file(browser,
             fmt::format("#!/bin/sh\nexec {} \"$@\" --js-flags=--no-harmony-shadow-realm\n",
                         find_browser("").string()));
  fs::permissions(browser, fs::perms::owner_exec, fs::perm_options::add);
  CHECK_THROWS_WITH(probe_engine(engine_kind::html, {.browser = browser}),
                    Catch::Contains("Chromium 119"));
}
