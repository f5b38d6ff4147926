#include "messages/errors.hpp"
#include "tests/support/simulated_run.hpp"

#include <catch2/catch.hpp>

#include <atomic>

using namespace rgc;
using namespace rgc::testing;

namespace {

/// All that a run decided, without its times.
json decisions_of(const run_state& state) {
  json records = state.history;
  for (auto& record : records)
    record.erase("spent");
  return records;
}

json undisturbed_decisions() {
  simulated_run run;
  return decisions_of(run.carry_on());
}

} // namespace

TEST_CASE("a crash after any event leads to the same verdicts, and repeats no receipted call",
          "[supervision]") {
  simulated_run run;
  run.script["draft"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"crashes", 0.5}});
  };
  run.script["repair"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"crashes", 0}});
  };
  const auto expected = decisions_of(run.carry_on());
  const auto all_calls = run.calls.size();
  for (auto kept = run.events().size() - 1; kept > 0; --kept) {
    run.crash_after(kept);
    const auto receipts = run.events_of("call_received").size();
    CHECK(decisions_of(run.carry_on()) == expected);
    CHECK(receipts + run.calls.size() == all_calls);
  }
}

TEST_CASE("actors that die are replaced, and the run comes to the same end", "[supervision]") {
  simulated_run run;
  std::atomic<int> chances = 0;
  SECTION("a role") {
    run.script["review"] = [&](auto&, json&) {
      if (++chances < 3)
        throw std::logic_error("a bug");
    };
  }
  SECTION("the Run") {
    run.on_event = [&](const event&) {
      if (++chances % 4 == 0)
        throw std::logic_error("a bug");
    };
  }
  SECTION("a worker") {
    run.engines = [&] {
      return simulated_engine([&](const json& game, double clumsiness, double luck) {
        if (const int chance = ++chances; chance == 10 || chance == 60)
          throw std::logic_error("a bug");
        return usual_rule(game, clumsiness, luck);
      });
    };
  }
  CHECK(decisions_of(run.carry_on()) == undisturbed_decisions());
  CHECK(chances > 3);
}

TEST_CASE("a role that hangs is replaced, and what it does on waking is dropped", "[supervision]") {
  simulated_run run;
  run.step_deadline = std::chrono::seconds{6};
  std::promise<void> replaced;
  std::promise<void> woken;
  std::atomic<int> tries = 0;
  bool was_woken = false;
  run.script["draft"] = [&](const agent_call& call, json& answer) {
    if (++tries > 1) {
      replaced.set_value();
      woken.get_future().wait();
      return;
    }
    was_woken =
        replaced.get_future().wait_for(std::chrono::minutes{1}) == std::future_status::ready;
    answer["summary"] = "late";
    simulated_run::edit_game(call, {{"coins", 0}});
    woken.set_value();
  };
  CHECK(decisions_of(run.carry_on()) == undisturbed_decisions());
  CHECK(was_woken);
}

TEST_CASE("a run that is told to stop ends though its step hangs", "[supervision]") {
  simulated_run run;
  run.step_deadline = std::chrono::seconds{30};
  // The step outlives the test, so it shares nothing that the test owns.
  run.drive = [](const run_order& order, const engine_factory& engines) {
    const auto asked = std::make_shared<std::promise<void>>();
    order.shop->make_agent = [asked](const agent_choice&) -> std::unique_ptr<agent> {
      asked->set_value();
      for (;;)
        std::this_thread::sleep_for(std::chrono::hours{1});
    };
    studio actors{2, engines};
    auto outcome = actors.start(order);
    asked->get_future().wait();
    actors.tell("run", run_ended{end_cause::asked, "enough"});
    return outcome.get();
  };
  CHECK(run.carry_on().ended->reason == "enough");
}

TEST_CASE("a role that always dies fails the run, which can still be resumed", "[supervision]") {
  simulated_run run;
  run.script["policy"] = [](auto&, json&) { throw std::logic_error("a bug"); };
  const auto failed = run.carry_on();
  CHECK(failed.ended->cause == end_cause::failed);
  CHECK_THAT(failed.ended->reason, Catch::Contains("player") && Catch::Contains("a bug"));
  run.script.clear();
  CHECK(decisions_of(run.carry_on()) == undisturbed_decisions());
}

TEST_CASE("a fault of the host stops the run at once, and uses up no round", "[supervision]") {
  simulated_run run;
  run.script["draft"] = [](auto&, json&) { throw host_fault("a bad key"); };
  const auto stopped = run.carry_on();
  CHECK(stopped.ended->cause == end_cause::host_fault);
  CHECK(stopped.ended->reason == "a bad key");
  CHECK(run.calls.size() == 3);
  run.script.clear();
  CHECK(decisions_of(run.carry_on()) == undisturbed_decisions());
}

TEST_CASE("an answer that arrives as the run is being stopped is kept", "[supervision]") {
  simulated_run run;
  run.script["draft"] = [&](auto&, json&) { run.tell(run_ended{end_cause::asked, "enough"}); };
  CHECK(run.carry_on().ended->cause == end_cause::asked);
  CHECK(decisions_of(run.carry_on()) == undisturbed_decisions());
  CHECK(std::ranges::count(run.calls, "draft") == 1);
}
