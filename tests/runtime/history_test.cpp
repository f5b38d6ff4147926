#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

TEST_CASE("a run's history is shown as patches, and exported as commits", "[export][diff]") {
  const user person;
  person.copy_fixture("two-lanes", "game");
  write_file(person / "game/rgc.toml", "[game]\nviewport = [160, 90]\nmax_seconds = 6\n");
  write_file(person / "script.json", R"([{}, {"flaw": "late crash"}, {}])");
  REQUIRE(
      person
          .run({"run", "game", "--dir", "run", "--agent",
                std::string{"command:"} + RGC_SOURCE + "/tests/fixtures/scripted-agent.js", "--set",
                "assets.kit=false", "--set", "method.repairs=0", "--set", "play.episodes=6"})
          .status == 0);

  const auto rejected = person.run({"diff", "run", "--round", "2"}).out;
  CHECK_THAT(rejected, Contains("Round 2: rejected") && Contains("Hypothesis: a change") &&
                           Contains(R"(-export default {"bonus":1};)") &&
                           Contains(R"(+export default {"flaw":"late crash","bonus":2};)"));
  const auto last = person.run({"diff", "run", "--names", "--json"}).as_json();
  CHECK(last["round"] == 3);
  CHECK(last["files"] == json::array({"options.js"}));
  CHECK(last["patch"].get<std::string>().empty());
  CHECK_THAT(person.run({"diff", "run", "--round", "0"}).out, Contains("+++ b/game.js"));
  CHECK(person.run({"diff", "run", "--round", "4"}).status == 2);

  REQUIRE(person.run({"export", "run", "--format", "git", "--out", "history"}).status == 0);
  REQUIRE(person.run({"export", "run", "--out", "best"}).status == 0);
  CHECK(person.shell("git -C history log --format=%s") ==
        "Round 3: a change\nRound 1: a change\nRound 0: the game as it was brought\n");
  CHECK_THAT(person.shell("git -C history log -1 --format=%b"),
             Contains("Hypothesis: a change") && Contains("Verdict: promoted") &&
                 Contains(last["after"].get<std::string>()));
  CHECK(person
            .shell("git -C history fsck --strict; git -C history status --porcelain; "
                   "diff -r -x .git history best")
            .empty());

  write_file(person / "all.patch", person.run({"diff", "run", "--since", "0"}).out);
  REQUIRE(person.run({"export", "run", "--format", "git", "--round", "0", "--out", "old"}).status ==
          0);
  CHECK(person.shell("git -C old rev-parse HEAD") ==
        person.shell("git -C history rev-parse HEAD~2"));
  person.shell("git -C old apply ../all.patch; cmp old/options.js best/options.js");

  const auto refused = person.run({"export", "run", "--format", "gamecraft", "--out", "entry"});
  CHECK(refused.status == 2);
  CHECK_FALSE(fs::exists(person / "entry"));
  CHECK_THAT(person.run({"export", "run", "--format", "htm", "--out", "page"}).err,
             Contains("html"));
}
