// The real program as host and as workers, each on a machine of a network that the test makes.
#include "engines/games/html/browser_program.hpp"
#include "messages/text.hpp"
#include "tests/support/network_namespace.hpp"

#include <catch2/catch.hpp>

#include <csignal>
#include <random>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

constexpr std::size_t large_file = std::size_t{4} << 20;

words lent_run_arguments(const std::string& folder) {
  return {"run",      "game",
          "--dir",    folder,
          "--agent",  std::string{"command:"} + RGC_SOURCE "/tests/fixtures/scripted-agent.js",
          "--rounds", "2",
          "--set",    "play.episodes=6",
          "--set",    "assets.kit=false",
          "--set",    "play.personas=expert",
          "--json"};
}

struct lending_network {
  lending_network() {
    owner.copy_fixture("two-lanes", "game");
    write_file(owner / "game/options.js", "export default { frames: 60 };");
    std::string noise(large_file, '\0');
    std::ranges::generate(noise, [random = std::mt19937{1}]() mutable { return random(); });
    write_file(owner / "game/music.bin", noise);
    write_file(owner / "script.json", R"([{"frames": 60}, {"frames": 60}])");
    owner.wrapper = hub.entry();
    REQUIRE(owner.run({"certificates", "keys"}).status == 0);
    fs::copy(owner / "keys/worker.pem", lender / "worker.pem");
    lender.environment = {"TMPDIR=" + (lender / "tmp").string()};
    fs::create_directory(lender / "tmp");
  }

  running_program start_host() const {
    return owner.start(lent_run_arguments("lent") + words{"--listen", "0.0.0.0:7421",
                                                          "--certificate", "keys/host.pem",
                                                          "--remote-only"});
  }

  running_program start_worker(int cable, const words& options = {}) {
    lender.wrapper = (cable == 1 ? first : second).entry() + before_worker;
    return lender.start(words{"worker", fmt::format("10.9.{}.1:7421", cable), "--certificate",
                              "worker.pem", "--jobs", "1"} +
                        options);
  }

  /// What each measurement found, down to the hash of its episodes' summaries.
  std::vector<json> results_of(const std::string& folder) const {
    std::vector<json> results;
    const auto log = owner.run({"log", folder, "--json"}).out;
    for (const auto line : split_lines(log)) {
      auto fact = json::parse(line);
      for (const auto* of_journal : {"seq", "time_ms", "hash"})
        fact.erase(of_journal);
      if (fact["type"] == "round_decided" || fact["type"] == "rollouts_measured")
        results.push_back(fact);
    }
    return results;
  }

  network_namespace hub;
  network_namespace first{hub, 1};
  network_namespace second{hub, 2};
  user owner;
  user lender;
  words before_worker;
};

} // namespace

TEST_CASE("workers that are cut off, killed and come back give a local run's results", "[worker]") {
  lending_network net;
  auto cut = net.start_worker(1);
  cut.wait_for_output("Cannot reach");
  auto host = net.start_host();
  host.wait_for_output("Round 1");
  net.first.cut_off(true);

  INFO("meanwhile the same run is played locally, and opens no port");
  net.owner.wrapper = net.second.entry();
  auto local = net.owner.start(lent_run_arguments("local"));
  local.wait_for_output("Round 1");
  CHECK(net.second.shell("ss --no-header --listening --tcp --udp").empty());
  REQUIRE(local.wait().status == 0);

  host.wait_for_output("has left");
  CHECK_THAT(host.output(), !Contains("Round 2"));
  auto killed = net.start_worker(2);
  host.wait_for_output("Round 2");
  CHECK(killed.kill_and_count_survivors() == 0);
  net.first.cut_off(false);
  const auto ended = host.wait();
  INFO(ended.err);
  REQUIRE(ended.status == 0);
  const auto results = net.results_of("lent");
  CHECK(results.size() == 6);
  CHECK(results == net.results_of("local"));

  INFO("the large file reached the first worker once, for three versions and two connections");
  CHECK(net.first.bytes_received() > large_file);
  CHECK(net.first.bytes_received() < large_file * 3 / 2);
  cut.signal(SIGTERM);
  CHECK(cut.wait().status == 0);
  CHECK(fs::is_empty(net.lender / "tmp"));
}

TEST_CASE("a worker that cannot give the same results is sent away, and told why", "[worker]") {
  lending_network net;
  auto host = net.start_host();
  std::string reason;
  words options;
  SECTION("its browser is of another version") {
    write_file(net.lender / "other/browser",
               fmt::format("#!/bin/bash\nexec 4> >(sed -uz 's|Chrome/|Chrome/9|' >&4)\n"
                           "exec {} \"$@\"\n",
                           find_browser("").string()));
    fs::permissions(net.lender / "other/browser", fs::perms::owner_all);
    options = {"--set", "engines.browser=" + (net.lender / "other/browser").string()};
    reason = "Chrome/9";
  }
  SECTION("its disk is too small for the game") {
    net.before_worker = {"unshare", "--mount", "sh", "-c",
                         R"(mount -t tmpfs -o size=2m small tmp && exec "$0" "$@")"};
    reason = "No space left";
  }
  const auto refused = net.start_worker(1, options).wait();
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Contains(reason));
  host.wait_for_output(reason);
  CHECK(net.owner.run({"status", "lent", "--json"}).as_json()["state"] == "running");
  CHECK(net.owner.run({"stop", "lent", "--json"}).as_json()["state"] == "stopped");
  CHECK(host.wait().status == 0);
}

TEST_CASE("listening needs a certificate, and a worker gives up when asked to", "[worker]") {
  lending_network net;
  const auto bare = net.owner.run(lent_run_arguments("bare") + words{"--listen", "0.0.0.0:7421"});
  CHECK(bare.status == 2);
  CHECK_THAT(bare.err, Contains("--certificate"));
  CHECK_FALSE(fs::exists(net.owner / "bare"));
  CHECK(net.start_worker(1, {"--give-up", "0", "--log", "worker.log"}).wait().status == 0);
  CHECK_THAT(read_file(net.lender / "worker.log"), Contains("Cannot reach 10.9.1.1:7421"));
}
