#include "actors/batch/sharing.hpp"
#include "engines/agents/agent_kinds.hpp"
#include "engines/agents/provider/usage_meter.hpp"
#include "messages/errors.hpp"
#include "tests/support/simulated_run.hpp"

#include <catch2/catch.hpp>

#include <deque>

using namespace rgc;
using namespace rgc::testing;

namespace {

/// Simulated runs, side by side, each of whose calls makes ten requests at a cent each.
struct sharing_runs {
  explicit sharing_runs(int count) {
    for (int index = 0; index < count; ++index) {
      auto& run = runs.emplace_back();
      run.settings.play.episodes = 4;
      for_each_field(run.settings.agents,
                     [](const char*, agent_choice& choice) { choice.agent = "openai"; });
      run.usage_of_call = {1000, 0, 0, 0.1};
      for (const auto task : all_of_enum<call_task>())
        run.script[name_of(task)] = [this](const agent_call& call, json&) { work_on(call); };
    }
  }

  /// Like a CLI that is told its cap once, and knows of no other call.
  void work_on(const agent_call& call) {
    const agent_choice choice;
    usage_meter meter{call, choice};
    while (tokens_of(meter.total()) < 1000) {
      meter.require_budget();
      meter.add({{100, 0, 0, 0.01}}, true);
      ++requests;
      const int now = ++in_flight;
      for (int most = most_in_flight; most < now;)
        most_in_flight.compare_exchange_weak(most, now);
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
      --in_flight;
    }
  }

  std::vector<run_ended> carry_on(const shared_caps& caps, const call_limits& limits = {}) {
    provider_queue providers{limits};
    shared_budget budget{caps};
    for (int index = 0; auto& run : runs) {
      const auto name = std::to_string(index++);
      budget.update(name, states[name]);
      run.drive = [&, name](run_order order, const engine_factory& engines) {
        order.folder = name;
        share(order, providers, budget);
        return studio{1, engines}.start(order).get();
      };
    }
    std::vector<std::future<run_state>> endings;
    endings.reserve(runs.size());
    for (auto& run : runs)
      endings.push_back(std::async(std::launch::async, [&run] { return run.carry_on(); }));
    std::vector<run_ended> ends;
    ends.reserve(endings.size());
    for (auto& ending : endings)
      ends.push_back((states[std::to_string(ends.size())] = ending.get()).ended.value());
    return ends;
  }

  std::deque<simulated_run> runs;
  std::map<std::string, run_state> states;
  std::atomic<int> requests = 0;
  std::atomic<int> in_flight = 0;
  std::atomic<int> most_in_flight = 0;
};

constexpr int requests_of_a_run = 6 * 10;

} // namespace

TEST_CASE("a shared cap is passed by at most a request for each call, and can be raised",
          "[sharing]") {
  const auto caps = GENERATE(shared_caps{.cost_usd = 1.15}, shared_caps{.tokens = 11'500});
  sharing_runs batch{5};
  const auto ends = batch.carry_on(caps);
  CHECK(batch.requests >= 115);
  CHECK(batch.requests <= 115 + 5);
  CHECK(std::ranges::count(ends, end_cause::budget, &run_ended::cause) >= 4);

  const int before = batch.requests;
  batch.carry_on(caps);
  CHECK(batch.requests == before);

  for (const auto& end : batch.carry_on({.cost_usd = 100}))
    CHECK(end.cause == end_cause::finished);
  CHECK(batch.requests == 5 * requests_of_a_run);
}

TEST_CASE("a run's own cap stops it alone", "[sharing]") {
  sharing_runs batch{2};
  batch.runs[0].settings.budget.cost_usd = 0.25;
  const auto ends = batch.carry_on({.cost_usd = 10});
  CHECK(ends[0].cause == end_cause::budget);
  CHECK_THAT(ends[0].reason, !Catch::Contains("batch"));
  CHECK(ends[1].cause == end_cause::finished);
}

TEST_CASE("no more calls reach a provider at once than its limit", "[sharing]") {
  sharing_runs batch{5};
  for (const auto& end : batch.carry_on({}, {{"openai", 2}, {"", 1}}))
    CHECK(end.cause == end_cause::finished);
  CHECK(batch.most_in_flight <= 2);
}

TEST_CASE("calls have their turn in the order of arrival, for each provider apart", "[sharing]") {
  provider_queue queue{{{"", 1}}};
  std::list<provider_queue::place> places;
  for (const auto* provider : {"openai", "openai", "openai", "anthropic"})
    places.emplace_back(queue, provider);
  const auto turns = [&] {
    std::string marks;
    for (const auto& place : places)
      marks += place.has_turn() ? 'x' : '-';
    return marks;
  };
  CHECK(turns() == "x--x");
  places.pop_front();
  CHECK(turns() == "x-x");
  std::stop_source stopping;
  stopping.request_stop();
  CHECK_THROWS_AS(std::next(places.begin())->await_turn(stopping.get_token()), interrupted);

  CHECK(provider_of({.agent = "claude"}) == provider_of({.agent = "anthropic"}));
  CHECK(provider_of({.agent = "openai", .base_url = "http://localhost:8080/v1"}) ==
        "localhost:8080");
}

TEST_CASE("an image waits for its turn with its provider, and a sound for none", "[sharing]") {
  const scratch_folder run;
  const journal log{run.path(), open_as::owner};
  run_order order{.shop = std::make_shared<workshop>(run.path(), log.blobs())};
  provider_queue providers{{{"", 1}}};
  shared_budget budget{{}};
  share(order, providers, budget);
  std::stop_source impatient;
  impatient.request_stop();
  const auto make = [&](asset_kind kind) {
    return order.shop->make_asset({}, {"coin", kind, "coin"}, impatient.get_token());
  };
  CHECK_NOTHROW(make(asset_kind::image));
  const provider_queue::place call{providers, "openai"};
  CHECK_THROWS_AS(make(asset_kind::image), interrupted);
  CHECK(make(asset_kind::sound).extension == "wav");
}
