#include "runtime/apply/making_changes.hpp"
#include "runtime/settings/toml_editing.hpp"
#include "store/file_tree.hpp"
#include "tests/support/editing_user.hpp"

#include <catch2/catch.hpp>

using Catch::Contains;

namespace rgc::testing {

TEST_CASE("a run's changes are merged with the user's, or else nothing is changed", "[apply]") {
  const editing_user person;
  person.shell(
      R"(cd game; mkdir old dist; seq 20 > notes.txt; echo gone > old/level.txt; printf 'a\0' > art.png
                  echo dist > .gitignore; echo stale > dist/game.js)");
  write_file(person / "round-1.sh",
             R"(sed -i 's/^2$/first/' notes.txt; rm -r old; printf 'b\0' > art.png
      mkdir new; printf 'c\0' > new/hero.png; echo true > tool.sh; chmod +x tool.sh; echo brief > brief.txt
      sed -i 's/"tunable":\[\]/"tunable":[{"name":"hue","file":"game.js","min":0,"max":360,"whole":true}]/' ../answer.json)");
  write_file(person / "round-2.sh", "sed -i 's/^first$/second/' notes.txt; rm brief.txt");
  REQUIRE(person.improve(2).status == 0);
  const auto copy_after = [&](const std::string& edits) {
    person.shell("rm -rf mine; cp -a game mine; cd mine; " + edits);
    return hashes_of(person / "mine");
  };
  const auto apply = [&](const words& options = {}) {
    return person.run(words{"apply", "run", "mine"} + options);
  };

  auto before = copy_after(
      "sed -i 's/^19$/mine/; s/$/\\r/' notes.txt; chmod 600 notes.txt; echo '// mine' >> game.js; "
      "echo fresh > dist/game.js; echo '# Also mine.' >> rgc.toml");
  CHECK_THAT(apply({"--dry-run"}).out, Contains("merge   notes.txt") &&
                                           Contains("remove  old/level.txt") &&
                                           Contains("add     new/hero.png"));
  CHECK(hashes_of(person / "mine") == before);
  REQUIRE(apply().status == 0);
  CHECK_THAT(read_file(person / "mine/notes.txt"),
             Contains("1\r\nsecond\r\n3\r\n") && Contains("\nmine\r\n"));
  CHECK(read_file(person / "mine/art.png") == std::string{"b\0", 2});
  CHECK(person.shell(
            "cd mine; stat -c %a notes.txt; ./tool.sh; tail -1 game.js; cat dist/game.js; ls -A") ==
        "600\n// "
        "mine\nfresh\n.gitignore\nart.png\ndist\ngame.js\nindex.html\nnew\nnotes.txt\noptions."
        "js\npolicy.js\nrgc.toml\ntool.sh\n");
  CHECK(read_file(person / "mine/rgc.toml") ==
        "# Mine.\n[game]\nviewport = [160, 90] # small\nmax_seconds = 6\n# Also "
        "mine.\n\n[tuning]\nfile = [\"game.js\"]\nrange.hue = [0, 360]\n");
  CHECK(apply({"--json"}).as_json()["changes"].empty());

  copy_after("true");
  REQUIRE(apply({"--round", "1"}).status == 0);
  person.shell("echo 21 >> mine/notes.txt");
  REQUIRE(apply().status == 0);
  CHECK_THAT(read_file(person / "mine/notes.txt"), Contains("1\nsecond\n3") && Contains("21"));
  CHECK_FALSE(fs::exists(person / "mine/brief.txt"));

  write_file(person / "outside/hero.png", "");
  for (const auto& [edits, cause] : std::map<std::string, std::string>{
           {"sed -i 's/^2$/mine/' notes.txt",
            "notes.txt: you and the run both changed it at line 2"},
           {"printf 'mine\\0' > art.png", "art.png: you and the run both changed it"},
           {"rm notes.txt", "notes.txt: the run changed it"},
           {"echo more >> old/level.txt", "level.txt: the run removed it"},
           {"echo false > tool.sh", "tool.sh: you and the run each added"},
           {"touch new", "new is not a folder"},
           {"ln -s ../outside new", "hero.png: a link leads it out"},
           {R"(printf '[tuning]\nfile = "game.js"\nrange.hue = [1, 2]' >> rgc.toml)",
            "set tuning.range.hue to [0,360]"}}) {
    before = copy_after(edits);
    const auto refused = apply();
    CHECK(refused.status == 1);
    CHECK_THAT(refused.out, Contains(cause));
    CHECK(hashes_of(person / "mine") == before);
  }
  CHECK(read_file(person / "outside/hero.png").empty());

  copy_after("mv notes.txt real.txt; ln -s real.txt notes.txt");
  REQUIRE(apply().status == 0);
  CHECK(fs::is_symlink(person / "mine/notes.txt"));
  CHECK_THAT(read_file(person / "mine/real.txt"), Contains("second"));

  before = copy_after("true");
  const auto answering = [&](const std::string& answer) {
    return person.shell(
        fmt::format("echo {} | script -qec '{} apply run mine' typescript", answer, RGC_PROGRAM));
  };
  CHECK_THAT(answering("n"), Contains("Make these changes?"));
  CHECK(hashes_of(person / "mine") == before);
  CHECK_THAT(answering("y"), Contains("Changed 7 files"));

  person.shell(fmt::format("mkdir all; cp -a game all/one; cd all; git init -q; cd one; {} diff "
                           "../../run --since 0 | git apply; "
                           "diff -r -x rgc.toml . ../../mine",
                           RGC_PROGRAM));
}

TEST_CASE("changes that cannot all be made are undone", "[apply]") {
  const user person;
  person.shell("mkdir old; echo a > a; echo b > old/b; echo z > z");
  const auto before = hashes_of(person.home.path());
  CHECK_THROWS(make_changes({{"a", person / "a", "a\n", "new"},
                             {"old/b", person / "old/b", "b\n", std::nullopt},
                             {"new/c", person / "new/c", std::nullopt, "c"},
                             {"z/d", person / "z/d", std::nullopt, "d"}},
                            person.home.path()));
  CHECK(hashes_of(person.home.path()) == before);
  CHECK_FALSE(fs::exists(person / "new"));
}

TEST_CASE("a setting is changed in place, however its file is laid out", "[apply]") {
  const auto [before, after] = GENERATE(table<std::string, std::string>(
      {{"", "[tuning.range]\n\"a.b\" = [1, 2.5]\n"},
       {"[tuning]\nrange = { x = [0, 1] } # é\n",
        "[tuning]\nrange = { x = [0, 1], \"a.b\" = [1, 2.5] } # é\n"},
       {"[tuning]\nrange = {}\n", "[tuning]\nrange = { \"a.b\" = [1, 2.5]}\n"},
       {"[tuning]\nrange.x = [0, 1] # x\n\n# Next\n[game]\n",
        "[tuning]\nrange.x = [0, 1] # x\nrange.\"a.b\" = [1, 2.5]\n\n# Next\n[game]\n"},
       {"\xEF\xBB\xBF[tuning.range]\r\nx = [0, 1]\r\n",
        "\xEF\xBB\xBF[tuning.range]\r\nx = [0, 1]\r\n\"a.b\" = [1, 2.5]\r\n"},
       {"[tuning.range]\r# x\r", "[tuning.range]\n\"a.b\" = [1, 2.5]\n# x\n"},
       {"tuning.file = 'é'", "tuning.file = 'é'\ntuning.range.\"a.b\" = [1, 2.5]"},
       {"tuning = { file = 'é', range = { 'a.b' = [0, 1] } }",
        "tuning = { file = 'é', range = { 'a.b' = [1, 2.5] } }"},
       {"[tuning.range]\n'a.b' = [ # low\n 0, # high\n 1 ] # end\n",
        "[tuning.range]\n'a.b' = [ # low\n  # high\n 1, 2.5] # end\n"}}));
  const toml_key key{"tuning", "range", "a.b"};
  CHECK(with_value(before, key, {1, 2.5}) == after);
  const auto without = with_value(after, key, nullptr).value();
  CHECK_FALSE(toml_values(without, "").contains(key));
  CHECK(std::ranges::count(without, '#') == std::ranges::count(after, '#'));
}

} // namespace rgc::testing
