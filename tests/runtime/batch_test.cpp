#include "messages/event.hpp"
#include "messages/text.hpp"
#include "runtime/display/rotating_log.hpp"
#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// Each call costs a dollar, waits while ~/hold exists, and notes if another is in flight.
constexpr auto dollar_agent = R"(#!/bin/sh
echo '{"cost_usd": 1}' > usage.json
exec 7> ~/in-flight
flock --nonblock 7 || touch ~/overlapped
while [ -e ~/hold ]; do touch ~/held; sleep 0.05; done
)" RGC_SOURCE "/tests/fixtures/scripted-agent.js\n";

struct batch_user : user {
  batch_user() {
    add_game("one");
    add_game("two");
    write_file(*this / "script.json", R"([{"frames": 60}])");
    write_file(*this / "agent", dollar_agent);
    fs::permissions(*this / "agent", fs::perms::owner_all);
  }

  void add_game(const std::string& name) const {
    copy_fixture("two-lanes", name);
    write_file(*this / name / "options.js", "export default { frames: 60 };");
  }

  words options{"--agent", "command:./agent",      "--rounds", "1",
                "--set",   "play.episodes=4",      "--set",    "assets.kit=false",
                "--set",   "play.personas=expert", "--set",    "agents.default.states_cost=true",
                "--json"};
};

std::string states_in(const json& status) {
  std::string text = text_at(status, "state") + ":";
  for (const auto& run : status.at("runs"))
    text += fmt::format(" {} {}", text_at(run, "name"), text_at(run, "state"));
  return text;
}

} // namespace

TEST_CASE("a batch outlives a bad game, a stop, a kill and its budget", "[batch]") {
  const batch_user someone;
  fs::create_directory(someone / "empty");
  write_file(someone / "hold", "");
  auto first = someone.start(words{"batch", "one", "empty", "two/", "--dir", "all", "--calls", "1",
                                   "--total-cost-usd", "5"} +
                             someone.options);
  json status;
  wait_until([&] {
    return fs::exists(someone / "held") &&
           mentions_any(json_text(status = someone.run({"status", "all", "--json"}).as_json()),
                        {"its turn with command"});
  });
  CHECK(status["state"] == "running");
  CHECK_THAT(text_at(status, "runs.1.reason"), Contains("has no index.html"));
  CHECK_THAT(someone.run({"resume", "all"}).err, Contains("another process owns the batch"));

  CHECK(states_in(someone.run({"stop", "all", "--json"}).as_json()) ==
        "stopped: one stopped empty failed two stopped");
  CHECK(first.wait().status == 1);

  fs::remove(someone / "held");
  auto second = someone.start({"resume", "all"});
  wait_until([&] { return fs::exists(someone / "held"); });
  CHECK(second.kill_and_count_survivors() == 0);
  fs::remove(someone / "hold");

  status = someone.run({"resume", "all", "--json"}).as_json();
  CHECK(states_in(status) == "stopped: one stopped empty failed two stopped");
  CHECK_THAT(text_at(status, "runs.0.reason"), Contains("--total-cost-usd"));
  CHECK(status["spent"]["cost_usd"] >= 5);
  CHECK(status["spent"]["cost_usd"] <= 7);

  INFO("a damaged run touches no other");
  const auto head = read_file(someone / "all/two/HEAD");
  write_file(someone / "all/two/HEAD", "nonsense");
  const auto ended = someone.run({"resume", "all", "--total-cost-usd", "50", "--json"});
  CHECK(ended.status == 1);
  CHECK(states_in(ended.as_json()) == "failed: one done empty failed two failed");
  CHECK_FALSE(fs::exists(someone / "overlapped"));

  INFO("the same command begins a game that has been mended");
  write_file(someone / "all/two/HEAD", head);
  someone.add_game("empty");
  const auto mended =
      someone.run(words{"batch", "one", "empty", "two", "--dir", "all"} + someone.options);
  CHECK(mended.status == 0);
  status = mended.as_json();
  CHECK(states_in(status) == "done: one done empty done two done");
  CHECK(status["runs"][0]["rounds"].size() == 2);
  for (const auto* same : {"best", "after"}) {
    CHECK(status["runs"][0][same] == status["runs"][1][same]);
    CHECK(status["runs"][2][same] == status["runs"][1][same]);
  }
  CHECK_THAT(read_file(someone / "all/batch.log"), Contains("one is done"));
}

TEST_CASE("a batch that cannot start is refused before anything is made", "[batch]") {
  const batch_user someone;
  fs::create_directory(someone / "more");
  someone.copy_fixture("two-lanes", "more/one");
  const auto [arguments, complaint] = GENERATE(table<words, std::string>(
      {{{"one"}, "needs --dir"},
       {{"one", "more/one", "--dir", "all"}, "both be run as 'one'"},
       {{"nowhere", "--dir", "all"}, "no game folder"},
       {{"one", "two", "--dir", "two/all"}, "inside the game's folder"},
       {{"one", "--dir", "more"}, "already holds something else"},
       {{"one", "--dir", "all", "--calls", "opnai=2"}, "no provider 'opnai'"},
       {{"one", "--dir", "all", "--total-tokens", "lots"}, "whole number"},
       {{"one", "--dir", "all", "--total-cost-usd", "5", "--agent", "command:./agent"},
        "cannot be enforced"}}));
  const auto refused = someone.run(words{"batch"} + arguments);
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Contains(complaint));
  CHECK_FALSE(fs::exists(someone / "all"));
  CHECK_FALSE(fs::exists(someone / "two/all"));
}

TEST_CASE("a log keeps its newest lines, in three files of bounded size", "[batch]") {
  const scratch_folder folder;
  const auto log = open_log(folder.path() / "run.log");
  const std::string line(largest_log_file / 16, 'x');
  for (int count = 0; count < 80; ++count)
    log(line);
  log("the {last} line");
  CHECK(std::ranges::distance(fs::directory_iterator{folder.path()}) == 3);
  for (const auto& file : fs::directory_iterator{folder.path()})
    CHECK(file.file_size() <= largest_log_file);
  CHECK(read_file(folder.path() / "run.log").ends_with(" the {last} line\n"));
}

TEST_CASE("a message that one run cannot store stops that run alone", "[batch]") {
  const batch_user someone;
  write_file(someone / "hold", "");
  auto batch = someone.start(words{"batch", "one", "two", "--dir", "all"} + someone.options);
  wait_until([&] { return fs::exists(someone / "held"); });
  write_file(someone / "all/one/spool/1.attached", "");
  fs::resize_file(someone / "all/one/spool/1.attached", 64 << 20);
  write_file(someone / "all/one/spool/1.json", json_text(encode_event(person_played{})));
  batch.wait_for_output("1.attached has");
  fs::remove(someone / "hold");
  const auto ended = batch.wait();
  CHECK(ended.status == 1);
  CHECK_THAT(states_in(ended.as_json()), Contains("two done") && !Contains("one done"));
}
