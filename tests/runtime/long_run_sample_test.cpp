#include "actors/journal_fold.hpp"
#include "engines/environment.hpp"
#include "runtime/run_folder.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {

// For tests/bench/dashboard.js, which could not wait for a thousand real rounds.
TEST_CASE("The run in RGC_RUN repeats its rounds until it has a thousand", "[.lengthen]") {
  constexpr int wanted = 1000;
  const auto log = open_run(variable("RGC_RUN"), open_as::owner);
  const auto state = replay(*log);
  std::vector<std::vector<event>> rounds;
  for_each_event(*log, [&](const journal_record&, const event& fact) {
    if (std::holds_alternative<round_started>(fact))
      rounds.emplace_back();
    if (!rounds.empty() && !std::holds_alternative<run_ended>(fact))
      rounds.back().push_back(fact);
  });
  // Round 0 has no plan, and round 1 asks for the rubric.
  REQUIRE(rounds.size() > 2);
  log->append(encode_event(run_resumed{state.settings, state.seal, state.rules}));
  for (int number = state.rounds_done() + 1; number <= wanted; ++number) {
    auto& facts = rounds[2 + number % (rounds.size() - 2)];
    facts.front() = round_started{number};
    for (const auto& fact : facts)
      log->append(encode_event(fact));
  }
  log->append(encode_event(*state.ended));
  CHECK(replay(*log).rounds_done() == wanted);
}

} // namespace rgc::testing
