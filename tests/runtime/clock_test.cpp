#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

#include <csignal>
#include <thread>

namespace rgc::testing {
namespace {

/// A run that waits for answers, on a wall clock that a test can set.
struct run_by_set_clock {
  run_by_set_clock()
      : running(owner().start({"run", "--brief", "a walk", "--dir", "run", "--agent", "inbox",
                               "--hours", "2", "--set", "assets.kit=false"})) {
    person.environment.clear();
    running.wait_for_output("rgc answer");
  }

  const user& owner() {
    set_clock("+0");
    person.environment = {"LD_PRELOAD=/usr/$LIB/faketime/libfaketimeMT.so.1",
                          "FAKETIME_TIMESTAMP_FILE=" + (person / "clock").string(),
                          "FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1"};
    return person;
  }

  void set_clock(const std::string& offset) const { write_file(person / "clock", offset + "\n"); }

  json status() const { return person.run({"status", "run", "--json"}).as_json(); }

  /// Of the last event, by the wall clock, less that of the first.
  double hours_by_the_wall() const {
    std::vector<double> times;
    std::istringstream lines{person.run({"log", "run", "--json"}).out};
    for (std::string line; std::getline(lines, line);)
      times.push_back(json::parse(line)["time_ms"].get<double>());
    return (times.back() - times.front()) / 3'600'000;
  }

  user person;
  running_program running;
};

} // namespace

TEST_CASE("a jump of the wall clock neither spends a run's hours nor stalls it", "[clock]") {
  run_by_set_clock run;
  const int jump = GENERATE(5, -5);
  run.set_clock(fmt::format("{:+}h", jump));
  write_file(run.person / "rubric.json",
             R"({"genre": "walk", "intended_player": "anyone", "criteria": []})");
  run.person.run({"answer", "run", "--file", "rubric.json"});
  wait_until([&] {
    const auto now = run.status();
    return now["state"] == "done" || now["state"] == "failed" ||
           fs::exists(run.person / "run/calls/r1-2-design/ready");
  });
  CHECK(run.person.run({"stop", "run", "--json"}).as_json()["state"] == "stopped");
  CHECK(run.hours_by_the_wall() == Approx(jump).margin(0.5));
  CHECK(run.status()["seconds"] > 0);
  CHECK(run.status()["seconds"] < 1800);
  CHECK(run.person.run({"audit", "run"}).status == 0);
}

TEST_CASE("a run is not charged for the time that its process is stopped", "[clock]") {
  run_by_set_clock run;
  run.running.signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds{4});
  run.running.signal(SIGCONT);
  run.person.run({"stop", "run"});
  CHECK(run.status()["seconds"] < run.hours_by_the_wall() * 3600 - 2);
}

} // namespace rgc::testing
