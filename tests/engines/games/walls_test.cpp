#include "engines/games/html/browser_program.hpp"
#include "engines/games/message_pipe.hpp"
#include "engines/sandbox/files.hpp"
#include "messages/schema.hpp"
#include "tests/support/sample_games.hpp"

#include <catch2/catch.hpp>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>
#include <fstream>
#include <set>

using namespace rgc;
using namespace rgc::test;

namespace {

/// A game that notes the text, or the failure, that it gets from each address.
std::string fetching(const json& addresses) {
  return "for (const address of " + addresses.dump() + R"()
    fetch(address).then((reply) => reply.text(), String).then((text) => state[address] = text);)";
}

std::set<int> children_of_this_thread() {
  std::ifstream list{"/proc/thread-self/children"};
  return {std::istream_iterator<int>{list}, {}};
}

} // namespace

TEST_CASE("a game reads its own files, but no private one and none of the host's",
          "[games][walls]") {
  const scratch_folder host;
  const auto folder = host.path() / "game";
  for (const auto* name : {"secret", "game/.env.local", "game/.git/config"})
    write_file(host.path() / name, "hush");
  write_file(folder / "open file.txt", "public");
  fs::create_symlink(host.path() / "secret", folder / "outward");
  fs::create_symlink(".env.local", folder / "inward");
  const json addresses{"open file.txt",
                       "../secret",
                       "..%2fsecret",
                       "outward",
                       "inward",
                       ".env.local",
                       "%2egit/config",
                       "file://" + (host.path() / "secret").string(),
                       "file:///game/.env.local"};
  auto game = script_game(fetching(addresses));
  game.folder = folder;
  const auto state = play_one(game, waiting(1)).final_state;
  CHECK(state.size() == addresses.size());
  CHECK(state["open file.txt"] == "public");
  CHECK_THAT(state.dump(), !Catch::Contains("hush"));
}

TEST_CASE("a game cannot reach a port on the host's loopback", "[games][walls]") {
  const descriptor listener{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "a socket"};
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  REQUIRE(::bind(listener.number(), reinterpret_cast<sockaddr*>(&address), size) == 0);
  REQUIRE(::listen(listener.number(), 8) == 0);
  REQUIRE(::getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
  const auto place = fmt::format("://127.0.0.1:{}/", ntohs(address.sin_port));
  // DevTools does not intercept WebSockets, so only the sandbox stands in this one's way.
  const auto game = script_game(fetching(json::array({"http" + place})) + R"(
    const closed = new Promise((done) => new WebSocket("ws)" +
                                place + R"(").onclose = done);
    GameAgentBridge.register({reset: () => closed, observe: () => state});)");
  const auto played = play_one(game, waiting(1));
  CHECK_FALSE(played.fault);
  CHECK(played.final_state["http" + place] == "TypeError: Failed to fetch");
  CHECK_FALSE(listener.wait(POLLIN, deadline_in(std::chrono::seconds{0}), {}));
}

TEST_CASE("a policy cannot change the game except by its actions", "[games][walls]") {
  auto game = script_game("state.list = [1]; setInterval(() => state.roll = Math.random(), 50)");
  game.policy = policy_acting(R"(
    state.outcome = "won";
    state.list.push(Math.random());
    Object.prototype.outcome = "won";
    for (const reach of [() => window, () => top, () => globalThis.rgc, () => document.defaultView,
                         () => state.constructor.constructor("return this")(), () => this.act.caller])
      try { reach().state.outcome = "won"; } catch {}
    return {action: {}};)");
  const episode_request request{.max_frames = 60};
  const auto meddled = play_one(game, request);
  CHECK(meddled.outcome == outcome::timeout);
  CHECK(meddled.digest == play_one(game, replay_of(meddled, request)).digest);
}

TEST_CASE("a policy has its own chance and date, and no memory of other episodes",
          "[games][walls]") {
  auto game =
      script_game("GameAgentBridge.register({reset() {}, observe: () => ({roll: Math.random()})})");
  game.policy = script{"policy.js", R"(
    class Policy {
      reset(seed, profile) { this.began = Date.now(); this.name = profile + seed; }
      async act({roll}) {
        Math.calls = (Math.calls ?? 0) + 1;
        const text = [this.name, Math.calls, new Date() - this.began, roll === Math.random(), Math.random()];
        return {action: {text: text.join()}, done: Math.calls === 2};
      }
    })"};
  const episode_request request{.seed = seed{4}, .profile = "bold"};
  const auto episodes = shared_engine().play({game, all_shortcuts(), {request, request}}, {});
  CHECK_THAT(episodes.at(0).inputs.actions.at(1).text, Catch::StartsWith("bold4,2,100,false,0."));
  CHECK(json(episodes.at(0)) == json(episodes.at(1)));
}

TEST_CASE("a policy reads and changes a large observation as it would a small one",
          "[games][walls]") {
  auto game = script_game(R"(let turn = 0;
    GameAgentBridge.register({observe: () => ({
      first: ++turn, 'a "map"': Array(3000).fill(turn), gone: undefined, log: "é".repeat(5000), last: 1,
    })}))");
  game.policy = policy_acting(R"(
    const copy = JSON.parse(JSON.stringify({...state}));
    state['a "map"'].push(0);
    state.log = "short";
    const seen = [Object.keys(state), copy['a "map"'][2999] === state.first, copy.log.length, state['a "map"'].length, state.log];
    return {action: {text: seen.join()}};)");
  const auto played = play_one(game, {.max_frames = 60});
  CHECK(played.inputs.steps.size() == 10);
  REQUIRE(played.inputs.actions.size() == 1);
  CHECK(played.inputs.actions[0].text == R"(first,a "map",log,last,true,5000,3001,short)");
}

TEST_CASE("all traffic with the sandbox follows the schema", "[games][walls]") {
  std::vector<json> lines;
  const auto engine = make_game_engine(
      {.trace = [&](std::string_view line) { lines.push_back(json::parse(line)); }});
  auto game = fixture_game("walker", each_engine());
  game.start = {{.pointer = pointer_input{}, .wheel = wheel_input{}}};
  play_one(game, {.max_frames = 70, .watch = {"x"}, .capture = {1}}, {}, *engine);
  game.policy = policy_acting(game.engine, {"throw 1", "return state.nothing"});
  play_one(game, {}, {}, *engine);
  const auto schema = schema_named("rpc");
  CHECK(lines.size() >= 6);
  for (const auto& line : lines)
    CHECK_THAT(schema_violation(schema, line).value_or(""), Catch::Equals(""));
  CHECK(schema_violation(schema, {{"type", "played"}}));
}

TEST_CASE("an engine whose sandbox has died starts another", "[games][walls]") {
  const auto game = fixture_game("walker", each_engine());
  const auto others = children_of_this_thread();
  const auto engine = make_game_engine({});
  const auto before = play_one(game, {}, all_shortcuts(), *engine);
  auto sandboxes = children_of_this_thread();
  std::erase_if(sandboxes, [&](int child) { return others.contains(child); });
  REQUIRE(sandboxes.size() == 1);
  REQUIRE(::kill(*sandboxes.begin(), SIGKILL) == 0);
  CHECK(json(play_one(game, {}, all_shortcuts(), *engine)) == json(before));
}

TEST_CASE("a sandbox that is killed again and again as it starts is no fault", "[games][walls]") {
  const auto others = children_of_this_thread();
  int kills = 0;
  const auto engine = make_game_engine({.trace = [&](std::string_view line) {
    if (json::parse(line)["type"] == "start" && kills < 4)
      for (const int child : children_of_this_thread())
        kills += !others.contains(child) && ::kill(child, SIGKILL) == 0 ? 1 : 0;
  }});
  CHECK_FALSE(play_one(fixture_game("walker"), waiting(1), all_shortcuts(), *engine).fault);
  CHECK(kills == 4);
}

TEST_CASE("a browser outside the system's folders can be named", "[games][walls]") {
  const scratch_folder folder;
  const auto launcher = folder.path() / "browser";
  write_file(launcher, fmt::format("#!/bin/sh\nexec '{}' \"$@\"\n", find_browser("").string()));
  fs::permissions(launcher, fs::perms::owner_all);
  CHECK_THAT(probe_engine(engine_kind::html, {.browser = launcher}), Catch::Contains("Chrom"));
}

TEST_CASE("a peer's endless line, or its death, is a failure and not a wait", "[games][walls]") {
  auto incoming = make_pipe();
  message_pipe pipe{std::move(incoming.reader), make_pipe().writer, '\n', 8};
  const auto soon = [] { return deadline_in(std::chrono::milliseconds{1}); };
  REQUIRE(::write(incoming.writer.number(), "one\ntw", 6) == 6);
  CHECK(pipe.receive(soon()) == "one");
  CHECK_FALSE(pipe.receive(soon()));
  REQUIRE(::write(incoming.writer.number(), "ooooooo", 7) == 7);
  CHECK_THROWS_AS(pipe.receive(soon()), peer_failure);
  CHECK_THROWS_AS(pipe.send("anyone?"), peer_failure);
}
