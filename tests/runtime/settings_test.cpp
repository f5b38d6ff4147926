#include "runtime/settings/game_source.hpp"
#include "runtime/settings/setting_sources.hpp"
#include "runtime/settings/toml_text.hpp"

#include <catch2/catch.hpp>

using namespace rgc;

namespace {

run_settings settings_in(const std::string& toml) {
  all_settings settings;
  read_settings(parse_toml(toml, "test"), settings);
  return settings.run;
}

const std::string full_game_toml = R"(brief = "一个\"洞穴\"\nflyer"
[game]
entry = "src/play.html"
viewport = [640, 480]
start = [{ tap = ["Enter"], duration_ms = 500 }, { pointer = { x = 0.5, y = 0.1 } }]
[tuning]
file = ["a.json", "b.js"]
range = { gap = [80, 260], foe.speed = [2.0, 9.0] }
[targets]
expert.win_rate = [0.85, 1.0]
casual.player.depth.median = [-25, 45]
)";

} // namespace

TEST_CASE("a game's settings survive being written out and read back", "[settings]") {
  const auto settings = settings_in(full_game_toml);
  CHECK(settings.tuning.range.at("gap").whole);
  CHECK_FALSE(settings.tuning.range.at("foe.speed").whole);
  CHECK(measure_of(settings.targets.at(0)).number == "player.depth");
  CHECK(json(settings_in(game_toml(settings))) == json(settings));
}

TEST_CASE("a file saved on Windows gives the same settings", "[settings]") {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : full_game_toml)
    saved += letter == '\n' ? "\r\n" : std::string{letter};
  CHECK(json(settings_in(saved)) == json(settings_in(full_game_toml)));
}

TEST_CASE("options override a file, and one agent's settings never reach another", "[settings]") {
  const scratch_folder folder;
  write_file(folder.path() / "mine.toml", R"(rounds = 7
seed = 3
[agents]
default = { agent = "openai", model = "big", base_url = "http://127.0.0.1:1" }
reviewer = { agent = "command:./judge" }
player = { model = "small" })");
  arguments given{{{"--config", {folder.path() / "mine.toml"}}, {"--set", {"brief=two words"}}},
                  {{"rounds", "9"}}};
  const auto read = [&] {
    all_settings settings;
    read_settings(command_line_tables(given), settings);
    return settings.run;
  };
  CHECK(read().rounds == 9);
  CHECK(read().seed == 3);
  CHECK(read().brief == "two words");
  CHECK(read().agents.player.model == "small");
  CHECK(read().agents.player.agent == "openai");
  CHECK(read().agents.reviewer.agent == "command:" + (folder.path() / "judge").string());
  CHECK(read().agents.reviewer.base_url.empty());
  given.overrides.push_back({"agents.default.agent", "claude", true});
  CHECK(read().agents.designer.base_url.empty());
}

TEST_CASE("the paper's settings can be read", "[settings]") {
  const auto settings = settings_in(read_file(RGC_SOURCE "/config/paper.toml"));
  CHECK_FALSE(settings.method.vetoes);
}

TEST_CASE("an option takes a number however it is commonly written", "[settings]") {
  all_settings settings;
  read_settings(
      command_line_tables({{}, {{"budget.hours", ".5"}, {"rounds", "03"}, {"seed", "1e3"}}}),
      settings);
  CHECK(settings.run.budget.hours == 0.5);
  CHECK(settings.run.rounds == 3);
  CHECK(settings.run.seed == 1000);
  CHECK_THROWS_WITH(settings_in("rounds = 2.5"), Catch::Contains("whole number"));
}

TEST_CASE("a brief and a policy program that were saved on Windows are read as plain ones",
          "[settings]") {
  const scratch_folder top;
  const auto folder = top.path() / "jeu é 游戏";
  write_file(folder / "brief.txt", "\xEF\xBB\xBF一个洞穴\r\nflyer\r\n");
  CHECK(open_game({{{"GAME", {folder / "brief.txt"}}}}).settings.run.brief == "一个洞穴\nflyer");

  write_file(folder / "index.html", "");
  const std::string mark = GENERATE("", "\xEF\xBB\xBF");
  write_file(folder / "policy.py", mark + "#!/usr/bin/python3\r\npass\r\n");
  CHECK(open_game({{{"GAME", {folder}}}}).policy->source == "#!/usr/bin/python3\npass\n");
}
