#include "engines/sandbox/process.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/batch/batch_folder.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/web/agreement.hpp"
#include "runtime/web/dashboard.hpp"
#include "runtime/web/human_play.hpp"
#include "tests/support/browser_script.hpp"
#include "tests/support/simulated_run.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {
namespace {

/// A dashboard of a finished run with three promotions, and a client for it.
struct served_run {
  served_run() {
    run.settings.rounds = 3;
    run.carry_on();
    fs::copy(run.folder(), person / "run", fs::copy_options::recursive);
    const auto url = served.emplace(person.home.path(), "127.0.0.1", 0, host_settings{}).url();
    origin = url.substr(0, url.find("/?"));
    authorised = {"-H", "Authorization: Bearer " + url.substr(url.find('=') + 1)};
    path = "/api/runs/" + ask("/api/runs")["runs"][0]["id"].get<std::string>();
  }

  std::string curl(const std::string& target, const words& more) const {
    return run_program(
               {.argv =
                    words{"curl", "-s", "--path-as-is", "--noproxy", "*", origin + target} + more},
               deadline_in(std::chrono::minutes{1}), {}, std::size_t{1} << 22)
        .output;
  }

  int status_of(const std::string& target, const words& more) const {
    return std::stoi(curl(target, more + words{"-o", "/dev/null", "-w", "%{http_code}"}));
  }

  json ask(const std::string& target, const json& body = nullptr) const {
    return json::parse(
        curl(target, body.is_null() ? authorised : authorised + words{"-d", body.dump()}));
  }

  run_story story() const { return run_story{open_run(person / "run", open_as::reader)}; }

  simulated_run run;
  user person;
  std::optional<dashboard> served;
  std::string origin;
  words authorised;
  std::string path;
};

} // namespace

TEST_CASE("In a browser, a person follows a live run, plays, votes and steers it", "[dashboard]") {
  drive_browser("live_run.js");
}

TEST_CASE("In a browser, a person answers an inbox call and stops the run", "[dashboard]") {
  drive_browser("inbox.js");
}

TEST_CASE("In a browser, reloads, stops and restarts lose nothing and leave no page stale",
          "[dashboard]") {
  drive_browser("interruptions.js");
}

TEST_CASE("In a browser, Watch shows the episode that was asked for, as it was", "[dashboard]") {
  drive_browser("watching.js");
}

TEST_CASE("A game that a person plays reaches nothing by WebRTC, in Firefox or in Chromium",
          "[dashboard][confinement]") {
  drive_browser("confinement.js", {GENERATE("firefox", "chromium-without-allowlist")});
}

TEST_CASE_METHOD(served_run, "The dashboard answers only its own page, within its limits",
                 "[dashboard][api]") {
  const words say{"-d", R"({"text": "more"})"};
  CHECK(status_of(path, authorised) == 200);
  CHECK(status_of(path, {}) == 401);
  CHECK(status_of(path + "?token=" + std::string(32, '0'), {}) == 401);
  CHECK(status_of(path + "/say?token=" + authorised[1].substr(authorised[1].size() - 32), say) ==
        401);
  CHECK(status_of("/", {"-H", "Host: elsewhere.example"}) == 403);
  for (const auto* header : {"Host: elsewhere.example", "Origin: http://elsewhere.example",
                             "Origin: null", "Sec-Fetch-Site: same-site"})
    CHECK(status_of(path + "/say", authorised + say + words{"-H", header}) == 403);
  CHECK(status_of(path, authorised + words{"-H", "Host: game.localhost"}) == 404);
  CHECK(status_of(path + "/say", authorised + say + words{"-H", "Content-Length: 99000000"}) ==
        413);
  CHECK(status_of(path + "/say", authorised + words{"-d", "[[["}) == 400);
  CHECK(status_of(path + "/ratings",
                  authorised + words{"-d", R"({"side": "best", "ratings": {"art": 11}})"}) == 400);
  CHECK(story().state().stated_preferences.empty());
  CHECK(status_of(path + "/say", authorised + say) == 200);
  CHECK(story().state().stated_preferences.size() == 1);
}

TEST_CASE_METHOD(served_run, "No path or link leads out of a run", "[dashboard][api]") {
  const scratch_folder outside;
  write_file(outside.path() / "secret", "secret");
  write_file(person / "run/calls/one/memory/waiting.json", R"({"role": "designer"})");
  write_file(person / "run/calls/one/call/prompt.md", "a prompt");
  fs::create_symlink(outside.path() / "secret", person / "run/calls/one/call/link");
  CHECK(curl(path + "/call/prompt.md", authorised) == "a prompt");
  for (const auto* name : {"link", "../memory/waiting.json", "%2e%2e%2f%2e%2e%2f%2e%2e%2fHEAD"})
    CHECK(status_of(path + "/call/" + name, authorised) == 404);
  remove_tree(person / "run/calls/one/call");
  fs::create_directory_symlink(outside.path(), person / "run/calls/one/call");
  CHECK(status_of(path + "/call/secret", authorised) == 404);
  fs::create_directory_symlink(run.folder(), person / "linked");
  CHECK(ask("/api/runs")["runs"].size() == 1);
  CHECK(ask("/api/runs")["folder"] == fs::canonical(person.home.path()).string());
}

TEST_CASE_METHOD(served_run, "Either side of a vote may be the newer, and it is cast once",
                 "[dashboard][api]") {
  std::set<json> newer;
  for (int tries = 0; tries < 60 && newer.size() < 2; ++tries) {
    const auto ballot =
        "/api/ballots/" + ask(path + "/ballots", {{"round", 1}})["ballot"].get<std::string>();
    const auto revealed = ask(ballot, {{"choice", "A"}});
    CHECK(revealed["preferred"] == (revealed["newer"] == "A" ? "candidate" : "incumbent"));
    CHECK(ask(ballot, {{"choice", "B"}}).contains("error"));
    newer.insert(revealed["newer"]);
  }
  CHECK(newer.size() == 2);
}

TEST_CASE_METHOD(served_run, "Play for a vote is taken only once that is cast, and only once",
                 "[dashboard][api]") {
  const auto ballot =
      "/api/ballots/" + ask(path + "/ballots", {{"round", 1}})["ballot"].get<std::string>();
  const json step{{"action", {{"duration_ms", 1500}}}, {"state", nullptr}};
  const json played{
      {"first_state", nullptr}, {"final_state", nullptr}, {"steps", json::array({step})}};
  CHECK(ask(ballot + "/A/episodes", played).contains("error"));
  CHECK(ask(path)["people"]["plays"].empty());
  const int round_of_a = ask(ballot, {{"choice", "A"}})["newer"] == "A" ? 1 : 0;
  ask(ballot + "/A/episodes", played);
  const auto events = story().state().events;
  ask(ballot + "/A/episodes", played);
  CHECK(story().state().events == events);
  CHECK(ask(path)["people"]["plays"].at(0)["round"] == round_of_a);
  CHECK(status_of(ballot + "-", authorised) == 404);
}

TEST_CASE_METHOD(served_run, "Agreement counts a round once, by most of its voters",
                 "[dashboard][api]") {
  using enum favourite;
  const std::vector<std::pair<int, favourite>> votes{
      {1, candidate}, {1, candidate}, {1, incumbent}, {2, neither}, {3, candidate}, {3, incumbent}};
  int id = 0;
  for (const auto& [round, preferred] : votes)
    open_run(person / "run", open_as::owner)
        ->append(encode_event(person_voted{std::to_string(++id), round, {}, {}, preferred}));
  const auto found = agreement_in(story());
  CHECK(std::tuple{found.votes, found.rounds, found.agreed} == std::tuple{6, 2, 1});
  CHECK(found.interval->front() == Approx(0.0945).margin(0.001));
}

TEST_CASE_METHOD(served_run, "rgc pick changes what a finished run exports", "[dashboard][api]") {
  CHECK(person.run({"pick", "run", "1", "--json"}).as_json()["decision"] == "picked");
  person.run({"export", "run", "--out", "picked"});
  CHECK(json::parse(read_file(person / "picked/game.json"))["coins"] == 2);
  CHECK(ask(path)["best"]["round"] == 1);
  CHECK_THAT(person.run({"pick", "run", "1"}).err, Catch::Contains("the best already"));
  CHECK_THAT(person.run({"pick", "run", "9"}).err, Catch::Contains("no round 9"));
  CHECK_THAT(person.run({"pick", "run", "2", "--reject"}).err, Catch::Contains("not waiting"));
  person.run({"pick", "run", "0"});
  CHECK_THAT(person.run({"status", "run"}).out, Catch::Contains("best version is the game as it"));
}

TEST_CASE_METHOD(served_run, "A batch's game that could not be set up has a card that says why",
                 "[dashboard][api]") {
  fs::create_directories(person / "other");
  write_batch(person / "other", {.games = {{"late", "/late", not_set_up}}});
  const auto card_of = [&](const std::string& name) {
    const auto shelf = ask("/api/runs");
    for (const auto& card : shelf["runs"])
      if (card["name"] == name)
        return text_at(card, "state") + ": " + text_at(card, "reason");
    return std::string{};
  };
  CHECK_THAT(card_of("other/late"), Catch::StartsWith("failed: it was not set up"));
  const auto owner = own_batch(person / "other");
  CHECK(card_of("other/late") == "running: being set up");
  write_file(person / "other/batch.json", "[]");
  CHECK_THAT(card_of("other"), Catch::StartsWith("unreadable"));
}

TEST_CASE("In a terminal the dashboard outlasts its run, until Ctrl-C", "[dashboard][api]") {
  constexpr auto in_terminal = R"(
import os, pty, re, sys, urllib.request
pid, terminal = pty.fork()
if pid == 0:
    os.execv(sys.argv[1], sys.argv[1:])
shown = b""
while b"Ctrl-C" not in shown:
    shown += os.read(terminal, 4096)
    print(shown, file=sys.stderr)
address = re.search(rb"http\S+", shown)[0].decode().replace("/?", "/api/runs?")
print(urllib.request.urlopen(address).read().decode())
os.write(terminal, b"\x03")
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))";
  user person;
  person.wrapper = {"/usr/bin/python3", "-c", in_terminal};
  const auto ended = person.run(
      {"run", "--brief", "A corridor.", "--agent", "inbox", "--hours", "0.0001", "--serve"});
  INFO(ended.err);
  REQUIRE(ended.status == 0);
  CHECK(ended.as_json()["runs"][0]["state"] == "done");
}

TEST_CASE("A recording that a game has garbled is refused", "[dashboard][api]") {
  const auto recording = [](const json& action) {
    return json{{"first_state", nullptr},
                {"final_state", {{"outcome", "lost"}}},
                {"steps", json::array({json{{"action", action}, {"state", nullptr}}})}};
  };
  CHECK(recorded_episode(recording({{"duration_ms", 500}})).frames == 30);
  for (const json& action : {json{{"duration_ms", 1e300}}, json{{"keys", 1}}, json("text")})
    CHECK_THROWS_AS(recorded_episode(recording(action)), input_error);
}

} // namespace rgc::testing
