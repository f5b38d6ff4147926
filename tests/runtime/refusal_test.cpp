#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;

namespace {

struct refusal_fixture {
  refusal_fixture() { person.copy_fixture("two-lanes", "game"); }

  /// One line on standard error, exit status 2, and no run folder.
  void refuses(const words& arguments, const std::string& because) const {
    const auto ended = person.run(arguments);
    CAPTURE(arguments);
    CHECK(ended.status == 2);
    CHECK(ended.out.empty());
    CHECK(std::ranges::count(ended.err, '\n') == 1);
    CHECK_THAT(ended.err, Catch::Contains(because));
    CHECK_FALSE(fs::exists(person / "runs"));
  }

  void refuses_toml(const std::string& text, const std::string& because) const {
    write_file(person / "game/rgc.toml", text);
    refuses({"run", "game"}, because);
  }

  user person;
};

} // namespace

TEST_CASE_METHOD(refusal_fixture, "what is missing or misspelt is named", "[refusal]") {
  refuses({"run", "nowhere"}, "nowhere");
  refuses({"playtest", "nowhere"}, "nowhere");
  refuses({"run"}, "--brief");
  refuses({"playtest", "game", "--policy", "other.js"}, "other.js");
  refuses({"playtest", "game", "--entry", "other.html"}, "other.html");
  refuses({"playtest", "game", "--persona", "wizard"}, "wizard");
  refuses({"playtest", "game", "--episodes", "many"}, "whole number");
  refuses({"playtest", "game", "--episodes", "0"}, "play.episodes");
  refuses({"playtest", "game", "--out", "game"}, "new or empty");
  refuses({"run", "game", "--round", "2"}, "did you mean --rounds?");
  refuses({"run", "game", "--set", "budget.hour=2"}, "did you mean hours?");
  refuses({"run", "game", "--config", "none.toml"}, "none.toml");
  refuses({"run", "game", "--agent", "command:./none"}, "none");
  refuses({"run", "game", "--dir", "game/run"}, "never modified");
  refuses({"run", "game", "--dir", "."}, "new or empty");
  refuses({"statsu"}, "did you mean status?");
  for (const auto* command : {"status", "log", "resume", "stop"}) {
    refuses({command, "nowhere"}, "no such folder");
    refuses({command, "game"}, "not a run");
  }
  CHECK_FALSE(fs::exists(person / "game/HEAD"));
}

TEST_CASE_METHOD(refusal_fixture, "a bad rgc.toml is refused with the file and the cause",
                 "[refusal]") {
  refuses_toml("[game]\nviewport = [160 90]", "game/rgc.toml:2");
  refuses_toml("[game]\nmax_second = 5", "did you mean max_seconds?");
  refuses_toml("[game]\nmax_seconds = \"5\"", "game.max_seconds must be a number");
  refuses_toml("[targets]\nwizard.win_rate = [0, 1]", "persona");
  refuses_toml("[targets]\nexpert.win_rate = [85, 100]", "within [0, 1]");
  refuses_toml("[tuning]\nrange = { gap = [9, 2] }", "low below high");
  refuses_toml(std::string{"\xFF\xFE[\0", 4}, "UTF-16");
  refuses_toml(
      "[tuning]\nfile = 'game.js'\nrange.gap = [1, 2]\n[targets]\nexpert.win_rate = [0, 1]",
      "/*rgc:gap*/");
}

TEST_CASE_METHOD(refusal_fixture, "a stranger's game cannot choose agents or reach outside",
                 "[refusal]") {
  write_file(person / "secret.js", "secret");
  refuses_toml("[agents]\ndefault.agent = 'command:/bin/true'", "--config");
  refuses_toml("[game]\npolicy = '../secret.js'", "inside the game's folder");
  fs::create_symlink("../secret.js", person / "game/link.js");
  refuses_toml("[game]\npolicy = 'link.js'", "inside the game's folder");
}

TEST_CASE_METHOD(refusal_fixture, "the tuner says what it lacks", "[refusal]") {
  refuses({"run", "--brief", "a lighthouse"}, "--agent codex");
  refuses({"run", "game", "--agent", "command:/bin/true", "--cost-usd", "5"}, "cannot be enforced");
  fs::remove(person / "game/policy.js");
  refuses({"run", "game"}, "policy.js");
  refuses_toml("", "[tuning]");
  refuses_toml("", "[targets]");
}

TEST_CASE_METHOD(refusal_fixture, "a misspelt value is refused with the nearest right one",
                 "[refusal]") {
  refuses({"run", "game", "--agent", "codx"}, "did you mean codex?");
  refuses({"--verison"}, "did you mean --version?");
  refuses({"--json", "status", "game"}, "after the command");
  refuses({"run", "game", "--engine", "Godot"}, "did you mean godot?");
  refuses({"run", "game", "--set", "job=2"}, "did you mean jobs?");
  refuses({"run", "game", "--set", "episodes=2"}, "did you mean play.episodes?");
  refuses({"run", "game", "--hours", "1,5"}, "no quotes, commas");
  refuses({"playtest", "game", "--persona", "expret"}, "did you mean expert?");
  refuses({"playtest", "game", "--entry", "Index.html"}, "did you mean index.html?");
  refuses({"init", "new", "--example", "lantern"}, "did you mean lantern-run?");
  refuses_toml("[targets]\nexpert.winrate = [0, 1]", "did you mean win_rate?");
  refuses_toml("[game]\n\nbrief = 'x'",
               "rgc.toml:3: there is no setting game.brief (did you mean brief, above");
}

TEST_CASE_METHOD(refusal_fixture,
                 "a file that cannot be read as it was saved is named, with the line",
                 "[refusal]") {
  const auto refuses_file = [&](const words& arguments, const std::string& file) {
    write_file(person / file, "\r\n\r\n// caf\xE9");
    refuses(arguments, file + ":3: this is not UTF-8");
    write_file(person / file, "\xFF\xFE{");
    refuses(arguments, file + " is saved as UTF-16");
  };
  refuses_file({"run", "brief.md"}, "brief.md");
  refuses_file({"run", "game", "--config", "mine.toml"}, "mine.toml");
  refuses_file({"playtest", "game", "--probe", "mine.js"}, "mine.js");
  refuses_file({"playtest", "game", "--goals", "goals.json"}, "goals.json");
  refuses_file({"replay", "game", "--inputs", "episode.json"}, "episode.json");
  write_file(person / "episode.json", "{\n\"seed\": 1,\n}");
  refuses({"replay", "game", "--inputs", "episode.json"}, "line 3");
  refuses({"run", "game", "--brief", "caf\xE9"}, "not UTF-8");
  refuses_toml("brief = “x”", "straight quotes");
  refuses_toml("[game]\npolicy = 'bots\\policy.js'", "rgc.toml:2: in game.policy, write /");
  fs::rename(person / "game/rgc.toml", person / "game/rgc.toml.txt");
  refuses({"playtest", "game"}, "rename it to rgc.toml");
}

TEST_CASE_METHOD(refusal_fixture, "what is past a limit is refused before a run is made",
                 "[refusal]") {
  write_file(person / "game/film.webm", "");
  fs::resize_file(person / "game/film.webm", std::size_t{513} << 20);
  refuses({"run", "game"}, "film.webm is larger than 512 MiB");
  refuses({"run", "game/film.webm"}, "larger than 1 MiB");
  refuses({"run", "game", "--config", "game/film.webm"}, "larger than 1 MiB");
  refuses({"export", "game", "--format", "html", "--out", "page"}, "more than 256 MiB");
  std::string endless_key = "a";
  for (int part = 0; part < 200'000; ++part)
    endless_key += ".a";
  refuses_toml("\n" + endless_key + " = 1", "rgc.toml:2: the line has more than 5000 full stops");
}

TEST_CASE_METHOD(refusal_fixture, "a run's game that is too large for a page is not written out",
                 "[refusal]") {
  write_file(person / "game/film.webm", "");
  fs::resize_file(person / "game/film.webm", std::size_t{257} << 20);
  person.run({"run", "game", "--dir", "stopped", "--set", "engines.browser=/bin/false"});
  person.wrapper = {"/usr/bin/prlimit", "--fsize=1000000"};
  refuses({"export", "stopped", "--format", "html", "--out", "page"}, "more than 256 MiB");
}
