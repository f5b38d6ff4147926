#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;

namespace {

/// Runs the game with an agent that gives each round the listed options and always favours them.
json run_script(const user& person, const json& rounds, const words& more) {
  write_file(person / "script.json", rounds.dump());
  write_file(person / "game/rgc.toml", "[game]\nviewport = [160, 90]\nmax_seconds = 6\n");
  const std::string agent = "command:" RGC_SOURCE "/tests/fixtures/scripted-agent.js";
  const auto ended =
      person.run(words{"run", "game", "--dir", "run", "--json", "--rounds",
                       std::to_string(rounds.size()), "--agent", agent, "--set", "assets.kit=false",
                       "--set", "method.repairs=0", "--set", "budget.rejections=0"} +
                 more);
  INFO(ended.err);
  REQUIRE(ended.status == 0);
  return ended.as_json()["rounds"];
}

json with_flaw(const std::string& flaw) {
  return {{"flaw", flaw}};
}

} // namespace

TEST_CASE("a Reviewer who always favours the candidate cannot promote a broken game", "[veto]") {
  const user person;
  person.copy_fixture("two-lanes", "game");
  const auto rounds = run_script(person,
                                 {json::object(),
                                  with_flaw("late crash"),
                                  with_flaw("soft lock"),
                                  with_flaw("blank"),
                                  with_flaw("unwinnable"),
                                  with_flaw("no coin"),
                                  nullptr,
                                  with_flaw("never loads"),
                                  {{"frames", 3000}}},
                                 {"--set", "play.episodes=8"});
  const words reasons{
      "crash",     "soft_lock", "blank_screen", "never_won", "acceptance goal r1-goal1",
      "identical", "hang"};
  CHECK(rounds[1]["verdict"] == "promoted");
  for (std::size_t index = 0; index < reasons.size(); ++index) {
    CHECK(rounds[index + 2]["verdict"] == "rejected");
    CHECK_THAT(rounds[index + 2]["reason"].get<std::string>(), Catch::Contains(reasons[index]));
  }
  INFO("a candidate ten times longer: " << rounds.back());
  CHECK(rounds.back()["verdict"] == "promoted");
  CHECK_THAT(read_file(person / "calls.txt"), !Catch::Contains("2 review"));
}

TEST_CASE("a fix that uncovers an old lock replaces the crash, and later losses say where they are",
          "[veto]") {
  const user person;
  person.copy_fixture("three-rooms", "game");
  // The Reviewer prefers the higher score, and so at first the version that crashes.
  const auto rounds = run_script(person,
                                 json::array({{{"lockIn", 2}, {"score", -1}},
                                              {{"lockIn", 2}, {"noCoins", true}},
                                              {{"failsToLoad", true}}}),
                                 {"--set", "play.episodes=12", "--set", "play.personas=expert"});
  const auto reason = [&](std::size_t round) { return rounds[round]["reason"].get<std::string>(); };
  CHECK(rounds[1]["verdict"] == "promoted");
  CHECK_THAT(reason(1), Catch::Contains("it breaks in 3 of 12 episodes and the incumbent in 12") &&
                            Catch::Contains("still to mend: soft_lock in 3 of 12"));
  CHECK(rounds[2]["verdict"] == "rejected");
  CHECK(rounds[3]["verdict"] == "rejected");
  CHECK_THAT(reason(2), Catch::Contains("r1-goal1") && Catch::Contains("persona expert") &&
                            Catch::Contains("coins began as 0 and ended as 0"));
  CHECK_THAT(reason(3), Catch::Contains("a slip of the pen") && Catch::Contains("game.js:31"));
  CHECK(person.run({"audit", "run", "--replay", "--round", "2"}).status == 0);
}

TEST_CASE("a rare crash that the incumbent shares is no veto", "[veto]") {
  const user person;
  person.copy_fixture("two-lanes", "game");
  write_file(person / "game/options.js", "export default {flaw: 'rare crash'};");
  const auto rounds =
      run_script(person, json::array({with_flaw("rare crash")}), {"--set", "play.episodes=25"});
  CHECK(rounds[1]["verdict"] == "promoted");
  CHECK(person.run({"status", "run", "--json"}).as_json()["after"]["findings"][0]["kind"] ==
        "crash");

  INFO("the same folder, for someone else");
  const user stranger;
  const auto refused = stranger.run({"resume", person / "run", "--rounds", "2"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Catch::Contains("--agent"));
  CHECK_FALSE(fs::exists(stranger / "calls.txt"));
}

TEST_CASE("a broken game or policy is a finding with its seed, and the command ends", "[veto]") {
  const auto [flaw, policy, kind, words_in_message] = GENERATE(table<std::string, std::string,
                                                                     std::string, std::string>({
      {"late crash", "", "crash", "the late crash"},
      {"hang", "", "hang", ""},
      {"hunger", "", "crash", "memory"},
      {"never loads", "", "hang", "load"},
      {"", "class Policy { reset() {} act() { throw new Error('my slip'); } }", "policy_error",
       "my slip"},
      {"", "class Policy { reset() {} act() { for (;;); } }", "policy_error", ""},
      {"",
       "class Policy { reset() {} act() { for (const a = [];;) a.push(new Array(1e7).fill(1)); } }",
       "policy_error", "memory"},
      {"", "class Policy {", "policy_error", "SyntaxError"},
  }));
  CAPTURE(flaw, policy);
  const user person;
  person.copy_fixture("two-lanes", "game");
  write_file(person / "game/options.js", "export default " + with_flaw(flaw).dump());
  if (!policy.empty())
    write_file(person / "game/policy.js", policy);
  const auto played =
      person.run({"playtest", "game", "--persona", "expert", "--episodes", "1", "--seed", "41",
                  "--json", "--set", "engines.memory_mb=1024", "--set",
                  words_in_message.empty() ? "engines.hang_seconds=1" : "engines.hang_seconds=60"});
  CHECK(played.status == 1);
  const auto findings = played.as_json()["findings"];
  INFO(findings);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]["kind"] == kind);
  CHECK(findings[0]["seed"] == 41);
  CHECK_THAT(findings[0]["message"].get<std::string>(),
             Catch::Contains(words_in_message) && !Catch::Equals(""));
}

TEST_CASE("a game that only crashes does not end the tuner's run", "[veto]") {
  const user person;
  person.copy_fixture("two-lanes", "game");
  write_file(person / "game/game.js",
             read_file(person / "game/game.js") + "throw new Error('at load');");
  const auto ended = person.run({"run", "game", "--json", "--set", "play.episodes=4"});
  CHECK(ended.status == 1);
  CHECK(ended.as_json()["rounds"].size() == 4);
  CHECK_THAT(ended.as_json()["rounds"][3]["reason"].get<std::string>(),
             Catch::Contains("crash") && Catch::Contains("at load"));
}
