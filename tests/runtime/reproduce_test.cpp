// The commands that a playtest gives for its findings, run as a person would paste them.
#include "engines/games/html/browser_program.hpp"
#include "engines/sandbox/process.hpp"
#include "messages/text.hpp"
#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {
namespace {

using Catch::Contains;

/// A game in "my game/play.html" that tells its state only through a probe outside its folder.
/// `rules` may define `key(code)` and `tick()`.
words write_probed_game(const user& someone, const std::string& rules) {
  write_file(someone / "my game/play.html", R"(<p>A game</p><script src="rules.js"></script><script>
    var state = {position: [0, 0], t: 0};
    onkeydown = ({code}) => window.key?.(code);
    setInterval(() => { state.t++; window.tick?.(); }, 100);
    </script>)");
  write_file(someone / "my game/rules.js", rules);
  write_file(someone / "it's a probe.js", "GameAgentBridge.register({observe: () => state})");
  return {"playtest",        "my game",       "--entry", "play.html", "--probe",
          "it's a probe.js", "--max-seconds", "2",       "--set",     "game.viewport=[160,90]"};
}

void write_policy_acting(const user& someone, const std::string& body) {
  write_file(someone / "my game/policy.js", "class Policy { act(state) { " + body + " } }");
}

std::string command_printed_in(const std::string& output) {
  constexpr std::string_view label = "    to reproduce: ";
  for (const auto line : split_lines(output))
    if (line.starts_with(label))
      return std::string{line.substr(label.size())};
  FAIL("no command in: " << output);
  return "";
}

ended_program run_in_shell(const user& someone, const std::string& command) {
  const auto path =
      fmt::format("PATH={}:{}", fs::path{RGC_PROGRAM}.parent_path().string(), std::getenv("PATH"));
  return running_program{
      {"/bin/sh", "-c", command}, {path, "HOME=" + someone.home.path().string()}, someone / "."}
      .wait();
}

constexpr auto walks_right = R"(return {action: {tap: ["ArrowRight"]}};)";

} // namespace

TEST_CASE("the command that is printed for a finding shows it again, until it is fixed",
          "[reproduce]") {
  const auto [kind, rules, policy] = GENERATE(table<std::string, std::string, std::string>({
      {"crash", "function key() { if (++state.position[0] > 3) null.x; }", walks_right},
      {"soft_lock", "function key() { if (state.position[0] < 3) state.position[0]++; }",
       walks_right},
      {"blank_screen", "function key() { state.position[0]++; document.body.hidden = true; }",
       walks_right},
      {"wins_idle", "function tick() { if (state.t > 5) state.outcome = 'won'; }", walks_right},
      {"wrong_case", "fetch('Rules.js'); function key() { state.position[0]++; }", walks_right},
      {"not_reproducible", "function key() { state.position[0] = top.Math.random(); }",
       walks_right},
      {"policy_error", "function key() { state.trap = true; }",
       std::string{"if (state.trap) throw 1;"} + walks_right},
  }));
  const user someone;
  const auto playtest = write_probed_game(someone, rules);
  write_policy_acting(someone, policy);
  const auto ended = someone.run(playtest + words{"--episodes", "1"});
  INFO(ended.out << ended.err);
  REQUIRE_THAT(ended.out, Contains("Findings:\n  " + kind));
  const auto command = command_printed_in(ended.out) + " --fps 1";
  CHECK_THAT(run_in_shell(someone, command).out, Contains("The finding recurs: " + kind));
  write_file(someone / "my game/rules.js", "function key() { state.position[0]++; }");
  CHECK_THAT(run_in_shell(someone, command).out, Contains("The finding does not recur"));
}

TEST_CASE("a crash that the explorer found has its steps and its command, in the report too",
          "[reproduce]") {
  const user someone;
  const auto playtest = write_probed_game(someone, R"(function key(code) {
    if (code === "ArrowRight" && ++state.position[0] > 15) state.outcome = "won";
    if (code === "Space") throw new Error("<b>no jump</b>");
  })");
  write_policy_acting(someone, walks_right);
  const auto ended =
      someone.run(playtest + words{"--episodes", "1", "--explore", "4", "--out", "the report"});
  INFO(ended.out << ended.err);
  CHECK_THAT(ended.out, Contains("of the explorer") && !Contains("--seed"));
  const std::string recurs = "The finding recurs: crash: Error: <b>no jump</b>";
  CHECK_THAT(run_in_shell(someone, command_printed_in(ended.out)).out, Contains(recurs));

  const auto shown =
      json::parse(run_program({{"node", fs::path{RGC_SOURCE} / "tests/fixtures/read-page.js",
                                find_browser(""), someone / "the report/report.html",
                                ".steps-to-reproduce", ".command-to-reproduce"}},
                              deadline_in(std::chrono::minutes{5}))
                      .output);
  CHECK_THAT(shown.at(0).get<std::string>(), Contains("Space"));
  CHECK_THAT(run_in_shell(someone, "cd / && " + shown.at(1).get<std::string>()).out,
             Contains(recurs));
}

TEST_CASE("a failed check names the file and line of the candidate's error", "[reproduce]") {
  const user someone;
  someone.copy_fixture("two-lanes", "game");
  write_file(someone / "script.json", "[null]");
  write_file(someone / "agent", "#!/bin/sh\n" RGC_SOURCE R"(/tests/fixtures/scripted-agent.js
    if grep -q notes_for_player answer.json; then printf '\n\nlet = = 1' > workspace/options.js; fi)");
  fs::permissions(someone / "agent", fs::perms::owner_all);
  const auto ended = someone.run({"run", "game", "--dir", "run", "--json", "--rounds", "1",
                                  "--agent", "command:./agent", "--set", "assets.kit=false",
                                  "--set", "method.repairs=0", "--set", "play.episodes=1"});
  INFO(ended.err);
  CHECK_THAT(ended.as_json()["rounds"].at(1)["reason"].get<std::string>(),
             Contains("SyntaxError") && Contains("options.js:3:"));
}

TEST_CASE("replay refuses inputs with a field that no action has", "[reproduce]") {
  const user someone;
  write_file(someone / "game/index.html", "<p>A game");
  write_file(someone / "inputs.json",
             R"({"seed": 1, "inputs": {"actions": [{"key": ["a"]}], "steps": [[0, 0]]}})");
  const auto ended = someone.run({"replay", "game", "--inputs", "inputs.json"});
  CHECK(ended.status == 2);
  CHECK_THAT(ended.err, Contains("inputs.json") && Contains(R"(no field "key")"));
}

TEST_CASE("so does a playtest, in game.start", "[reproduce]") {
  const user someone;
  write_file(someone / "game/index.html", "<p>A game");
  write_file(someone / "game/rgc.toml",
             "[game]\nstart = [{pointer = {x = 0, y = 0, buton = \"right\"}}]\n");
  const auto ended = someone.run({"playtest", "game"});
  CHECK(ended.status == 2);
  CHECK_THAT(ended.err, Contains("buton"));
}

} // namespace rgc::testing
