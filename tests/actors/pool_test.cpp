#include "messages/errors.hpp"
#include "tests/support/program.hpp"
#include "tests/support/steered_system.hpp"

#include <caf/all.hpp>
#include <catch2/catch.hpp>

#include <future>

using namespace rgc;
using namespace rgc::testing;
using namespace std::chrono_literals;

namespace {

/// A pool whose engines say which games they were given, and do what the test says.
struct watched_pool {
  struct engine : game_engine {
    explicit engine(watched_pool& pool) : pool(pool) { ++pool.engines_alive; }
    ~engine() override { --pool.engines_alive; }
    std::vector<episode> play(const play_job& job, const std::stop_token&) override {
      pool.on_job();
      const std::scoped_lock lock{pool.mutex};
      pool.played += job.game.folder;
      return {{.digest = job.game.folder}};
    }
    watched_pool& pool;
  };

  std::shared_ptr<machine> add_machine(std::set<engine_kind> engines = {}) {
    auto place = std::make_shared<machine>();
    place->slots = 1;
    place->engines = std::move(engines);
    place->make_engine = [this] { return std::make_unique<engine>(*this); };
    caf::anon_send(*pool, machine_joined{place});
    return place;
  }

  /// The order is in the pool's mailbox when this returns.
  void order(const std::string& game, std::size_t jobs, engine_kind kind = engine_kind::html) {
    client->send(*pool,
                 play_order{std::vector(jobs, play_job{{kind, game}}), stopping.get_token()});
  }

  play_results next_results() {
    play_results results;
    client->receive([&](const play_results& given) { results = given; });
    return results;
  }

  std::atomic<int> engines_alive = 0;
  std::function<void()> on_job = [] {};
  std::mutex mutex;
  std::string played;
  std::stop_source stopping;
  steered_system actors;
  child_actor<worker_pool_actor> pool = adopt(spawn_worker_pool(actors.system, {}));
  caf::scoped_actor client{actors.system};
};

} // namespace

TEST_CASE("orders take turns, and a worker stays with one game for its turn", "[pool]") {
  watched_pool test;
  test.on_job = [&] { test.actors.advance(2s); };
  test.order("a", 6);
  test.order("b", 2);
  test.order("c", 4);
  test.add_machine();
  for (int order = 0; order < 3; ++order)
    test.next_results();
  // A stall of the machine can cut a turn short, and nothing can make one longer.
  CHECK_THAT(test.played, Catch::Matches("a{1,2}b{1,2}c.*") && !Catch::Contains("ccc"));
  CHECK(test.played.size() == 12);
  CHECK_THAT(test.played, Catch::Contains("cc") || Catch::Contains("bb"));
  CHECK(test.actors.deadlines_held("WorkerPool") == 0);
}

TEST_CASE("an idle worker gives up its engine, and starts another when it is needed", "[pool]") {
  watched_pool test;
  test.add_machine();
  test.order("a", 1);
  test.next_results();
  CHECK(test.engines_alive == 1);
  wait_until([&] {
    test.actors.advance(30s);
    return test.engines_alive == 0;
  });
  test.order("a", 1);
  CHECK(test.next_results().jobs.at(0).at(0).digest == "a");
}

TEST_CASE("jobs are dealt again however many machines vanish under them", "[pool]") {
  watched_pool test;
  std::vector<std::shared_ptr<machine>> machines;
  machines.reserve(10);
  std::atomic<std::size_t> tries = 0;
  test.on_job = [&] {
    if (const auto index = tries++; index < 9) {
      machines[index]->gone = true;
      throw std::runtime_error("the connection has ended");
    }
  };
  for (int count = 0; count < 10; ++count)
    machines.push_back(test.add_machine());
  test.order("a", 1);
  CHECK(test.next_results().host_fault.empty());
  CHECK(test.played == "a");
}

TEST_CASE("an order that no machine can play holds up no other, and can be stopped", "[pool]") {
  watched_pool test;
  test.add_machine({engine_kind::html});
  test.order("g", 1, engine_kind::godot);
  test.order("h", 1);
  CHECK(test.next_results().jobs.at(0).at(0).digest == "h");
  test.stopping.request_stop();
  CHECK(test.next_results().interrupted);
  CHECK(test.played == "h");
}
