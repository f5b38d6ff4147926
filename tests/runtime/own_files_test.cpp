#include "actors/journal_fold.hpp"
#include "messages/nearest_name.hpp"
#include "store/file_tree.hpp"
#include "tests/support/editing_user.hpp"
#include "tests/support/stored_run.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <catch2/catch.hpp>

#include <csignal>

namespace rgc::testing {
namespace {

using Catch::Contains;

const words private_names{
    ".npmrc",           "id_rsa",           "credentials.json", "prod.env",
    "release.keystore", ".aws/credentials", "diary.txt",        "node_modules/unused/index.js"};
constexpr auto private_text = "PRIVATE-WORDS";

/// Exports `source` in each format, and gives the files of those that hold anything private.
std::string leaks_from(const user& person, const std::string& source, const words& formats) {
  for (const auto& format : formats)
    REQUIRE(person
                .run({"export", source, "--format", format, "--out",
                      fmt::format("out/{}-{}", source, format)})
                .status == 0);
  return person.shell(fmt::format("grep -rl {0} out || true; for git in out/*-git; do git -C $git "
                                  "log -p | grep {0} || true; done",
                                  private_text));
}

/// The status of a request for the game that `rgc play` serves.
std::string served_statuses(const user& person, const words& names) {
  auto playing = person.start({"play", "run"});
  playing.wait_for_output("http://");
  const auto said = playing.output();
  const auto start = said.find("http://");
  const auto site = said.substr(start, said.find('/', start + 7) - start);
  std::string statuses;
  for (const auto& name : names)
    statuses += person.shell(fmt::format("curl -s -o body -w '%{{http_code}} ' {}/{}", site, name));
  playing.signal(SIGINT);
  return statuses;
}

} // namespace

TEST_CASE("secret and ignored files reach no journal, agent, player or export, and needed ones "
          "still work",
          "[files]") {
  const editing_user person;
  for (const auto& name : private_names + words{"mine.txt"})
    write_file(person / "game" / name, private_text);
  write_file(person / "game/.gitignore", "diary.txt\nnode_modules\nvendor/\n");
  write_file(person / ".gitconfig", "[core]\nexcludesFile = ~/excludes\n");
  write_file(person / "excludes", "mine.txt\n");
  write_file(person / "game/vendor/lib.js", "export default 'from the library';");
  write_file(person / "game/game.js",
             "import './vendor/lib.js';\n" + read_file(person / "game/game.js"));
  write_file(
      person / "round-1.sh",
      fmt::format(
          "echo {0} | tee debug.log .netrc > trace.out; truncate -s 600M debug.log trace.out\n"
          "truncate -s 9M song.ogg; echo '// \"song.ogg\"' >> game.js",
          private_text));
  const auto ran = person.improve(1);
  REQUIRE(ran.status == 0);
  CHECK_THAT(ran.err, Contains("Left out, as secret or ignored by git: .aws/, .npmrc,") &&
                          Contains("needs them: vendor/lib.js") &&
                          Contains("leaving out .netrc, debug.log, trace.out"));

  const journal log{person / "run", open_as::reader};
  const auto state = replay(log);
  CHECK(state.history.back().verdict == verdict::promoted);
  CHECK(state.best->measured->report.findings.empty());
  log.blobs().for_each([&](const blob_id& id, std::size_t) {
    CHECK(log.blobs().get(id).find(private_text) == std::string::npos);
  });
  CHECK(names_in(get_tree(log.blobs(), state.best->version)) ==
        words{".gitignore", "game.js", "index.html", "options.js", "song.ogg"});
  for (const auto& name : private_names)
    CHECK_THAT(read_file(person / "seen.txt"), !Contains(name));
  CHECK(served_statuses(person, {"vendor/lib.js", "credentials.json", "diary.txt"}) ==
        "200 404 404 ");

  CHECK(leaks_from(person, "run", {"game", "git", "html"}).empty());
  CHECK(leaks_from(person, "game", {"html"}).empty());
  CHECK_THAT(person.shell("git -C out/run-git ls-files"), !Contains("vendor"));
  CHECK(person.shell("git -C out/run-git status --porcelain").empty());
  CHECK_THAT(read_file(person / "out/run-html/index.html"), Contains("from the library"));
  CHECK(person.run({"playtest", "out/run-game", "--episodes", "1"}).status == 0);
  CHECK(person.run({"audit", "run", "--game", "out/run-git"}).status == 0);
  write_file(person / "out/run-git/vendor/lib.js", "changed");
  CHECK(person.run({"audit", "run", "--game", "out/run-git"}).status == 1);
}

TEST_CASE("a run that was stored with all of a folder gives out nothing secret or ignored",
          "[files]") {
  const user person;
  copy_stored_run(3, person / "stored");
  fs::create_directory(person / "run");
  forge_run(
      person / "stored", person / "run", [&](std::vector<json>& events, const blob_store& blobs) {
        auto text = json(events).dump();
        for (const auto& record : replay(journal{person / "stored", open_as::reader}).history) {
          auto files = get_tree(blobs, record.candidate.value());
          for (const auto& name : private_names + words{"debug.log"})
            files[name] = {blobs.put(private_text + std::to_string(record.round))};
          files[".gitignore"] = {blobs.put("diary.txt\noptions.js\n")};
          boost::replace_all(text, record.candidate->hex, put_tree(blobs, files).hex);
        }
        json::parse(text).get_to(events);
      });
  CHECK(leaks_from(person, "run", {"game", "git", "html"}).empty());
  CHECK(fs::exists(person / "out/run-game/options.js"));
  CHECK_THAT(person.run({"export", "run", "--out", "again"}).err,
             Contains("Left out") && Contains("id_rsa"));
  CHECK_THAT(person.run({"diff", "run", "--since", "0"}).out,
             !Contains(private_text) && Contains("+++"));
  CHECK(served_statuses(person, {"options.js", "id_rsa", "diary.txt"}) == "200 404 404 ");
}

TEST_CASE("a .gitignore that git cannot read is refused, since it hides nothing", "[files]") {
  const editing_user person;
  write_file(person / "game/.gitignore", std::string{"\xFF\xFE"
                                                     "a\0\n\0",
                                                     6});
  CHECK_THAT(person.improve(1).err, Contains(".gitignore") && Contains("UTF-16"));
  CHECK_FALSE(fs::exists(person / "run"));
}

} // namespace rgc::testing
