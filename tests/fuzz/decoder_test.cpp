#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/saved_inputs.hpp"
#include "actors/rules/goals.hpp"
#include "actors/rules/run_state.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"
#include "tests/fuzz/fuzz_target.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;

TEST_CASE("each decoder takes or refuses seeded variations of sound input", "[decoders]") {
  const auto name = GENERATE(from_range(fuzz_target_names));
  const auto target = fuzz_target_named(name);
  const auto samples = target.samples();
  std::mt19937 random{1};
  std::map<bool, int> outcomes;
  for (std::size_t trial = 0; trial < 600; ++trial) {
    auto input = samples[trial % samples.size()];
    for (auto changes = trial / 200; changes > 0; --changes)
      input = mutate_json(input, random);
    INFO(name << ": " << input);
    REQUIRE_NOTHROW(++outcomes[target.take(input)]);
  }
  CHECK(outcomes[true] > 100);
  CHECK(outcomes[false] > 10);
}

TEST_CASE("delays too long to count neither wrap round nor hide an event", "[decoders]") {
  constexpr int longest = std::numeric_limits<int>::max();
  const episode played{.frames = 50,
                       .inputs = {{action{}}, {{0, 0}, {longest, 0}, {longest, 0}}},
                       .events = {{20, "coin"}},
                       .samples = {{0, {0}}, {50, {1}}}};
  CHECK(frames_in(tidied(played.inputs)) > 1'000'000);
  const goal_test test{"goal",
                       expectation::always,
                       {{"coin", comparison_op::emitted}},
                       {{"score", comparison_op::equals, 1}}};
  CHECK(evaluate_goal(test, {"score"}, played) == true);
}

TEST_CASE("a number that does not fit its field is refused", "[decoders]") {
  const auto frames = GENERATE(as<std::string>{}, "1e308", "4294967297", "-2147483649");
  CHECK_THROWS_WITH(json::parse(R"({"frames":)" + frames + "}").get<episode>(),
                    Catch::Contains("out of range"));
  CHECK(json::parse(R"({"frames":2147483647})").get<episode>().frames == 2147483647);
}

TEST_CASE("saved inputs with a seed that no game can be given are refused", "[decoders]") {
  CHECK(request_to_replay(R"({"seed": 2147483647, "inputs": {}})"));
  CHECK_FALSE(request_to_replay(R"({"seed": -1, "inputs": {}})"));
}

TEST_CASE("a promotion with no plan behind it is refused, and not folded", "[decoders]") {
  run_state state;
  fold(state, round_started{1}, {1});
  CHECK_THROWS(fold(state, round_decided{.verdict = verdict::promoted}, {2}));
}

TEST_CASE("only brackets outside strings count towards the depth of JSON", "[decoders]") {
  const auto nested = [](std::size_t depth, const std::string& inner) {
    return std::string(depth, '[') + inner + std::string(depth, ']');
  };
  CHECK(parse_untrusted(nested(100, R"("\"[{")")).is_array());
  CHECK(parse_untrusted(nested(100, R"("\\", [])")).is_discarded());
  CHECK_THAT(json_problem(nested(101, "")), Catch::Contains("100 levels"));
}
