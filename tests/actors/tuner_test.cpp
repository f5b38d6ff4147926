#include "actors/tuner/balance.hpp"
#include "actors/tuner/target_model.hpp"
#include "actors/tuner/tuner_review.hpp"
#include "tests/support/simulated_run.hpp"

#include <catch2/catch.hpp>

#include <random>

using namespace rgc;
using namespace rgc::testing;

namespace {

balance_result search_on(const game_rule& rule, const json& game,
                         const std::map<std::string, number_range>& ranges,
                         const std::vector<target>& targets, unsigned first_seed) {
  const scratch_folder folder;
  write_file(folder.path() / "game.json", game.dump());
  const playtest_plan plan{.game = {.folder = folder.path(), .policy = script{}},
                           .personas = personas_of(targets),
                           .first_seed = seed{first_seed * 10'000},
                           .targets = targets};
  const tunable_text text{{{"game.json"}, ranges}, [&](const std::string&) { return game.dump(); }};
  return balance(simulated_play(rule), {plan, {}, text, ranges});
}

/// Speed hurts everyone, a narrow gap hurts the clumsy more, and the two multiply.
double interacting_chance(const json& game, double clumsiness) {
  const double strain =
      game["speed"].get<double>() * (60 + clumsiness * 6) / game["gap"].get<double>();
  return 1 / (1 + std::exp(4 * (strain - 3.2) - 0.15 * game["lives"].get<double>()));
}

episode interacting_rule(const json& game, double clumsiness, double luck) {
  return {.outcome = luck < interacting_chance(game, clumsiness) ? outcome::won : outcome::lost,
          .frames = static_cast<int>(luck * 1000 + 100 * game["lives"].get<double>()),
          .final_state = {{"colour", game["colour"]}}};
}

} // namespace

TEST_CASE("the search meets several targets with interacting numbers, and names an idle one",
          "[tuner]") {
  const auto found = search_on(
      interacting_rule, {{"speed", 8.5}, {"gap", 90}, {"lives", 3}, {"colour", 7}},
      {{"speed", {2, 9}},
       {"gap", {80, 260, true}},
       {"lives", {1, 5, true}},
       {"colour", {0, 360, true}}},
      {{"expert.win_rate", 0.85, 1}, {"casual.win_rate", 0.4, 0.8}}, GENERATE(1U, 2U, 3U));
  const json values = found.values;
  CAPTURE(values);
  CHECK(interacting_chance(values, 0) > 0.93);
  CHECK(interacting_chance(values, 6) == Approx(0.6).margin(0.12));
  CHECK(found.values.at("gap") == std::round(found.values.at("gap")));
  CHECK(found.inert == std::vector<std::string>{"colour"});
  CHECK(values["colour"] == 7);
  CHECK(values["lives"] == 3);
}

TEST_CASE("the search stops short of a larger change that would do as well", "[tuner]") {
  const auto threshold = [](const json& game, double clumsiness, double) {
    return episode{.outcome = game["power"] >= 40 && clumsiness == 0 ? outcome::won : outcome::lost,
                   .frames = game["pace"].get<int>()};
  };
  const auto found = search_on(threshold, {{"power", 10}, {"pace", 50}},
                               {{"power", {0, 100, true}}, {"pace", {1, 100, true}}},
                               {{"expert.win_rate", 0.8, 1}}, GENERATE(1U, 2U, 3U));
  CHECK(found.values.at("power") == Approx(45).margin(5));
  CHECK(found.values.at("pace") == 50);
}

TEST_CASE("the search brings an endless game's play time into its band", "[tuner]") {
  const auto median_seconds = [](const json& game) {
    return 400 / std::pow(game["rate"].get<double>(), 2);
  };
  const auto endless = [&](const json& game, double, double luck) {
    return episode{
        .outcome = outcome::lost,
        .frames = static_cast<int>(60 * median_seconds(game) * std::sqrt(-std::log2(luck + 1e-6)))};
  };
  const auto found = search_on(endless, {{"rate", 9}}, {{"rate", {1, 10}}},
                               {{"casual.game_seconds.median", 25, 45}}, GENERATE(1U, 2U, 3U));
  CHECK(median_seconds(found.values) == Approx(34).margin(6));
}

TEST_CASE("the search keeps clear of values that crash the game", "[tuner]") {
  const auto fragile = [](json game, double clumsiness, double luck) {
    game["crashes"] = game["shield"] > 2 && luck > 0.7 ? 1 : 0;
    game["difficulty"] = game["difficulty"].get<double>() - 2 * game["shield"].get<double>();
    return usual_rule(game, clumsiness, luck);
  };
  const auto found = search_on(fragile, {{"difficulty", 14}, {"shield", 0}},
                               {{"difficulty", {5, 15}}, {"shield", {0, 10}}},
                               {{"casual.win_rate", 0.35, 0.75}}, GENERATE(1U, 2U));
  CHECK(found.values.at("shield") <= 2);
  CHECK(found.shortfall.empty());
}

TEST_CASE("a target out of reach is reported, with the nearest values", "[tuner]") {
  const auto found = search_on(usual_rule, {{"difficulty", 12}}, {{"difficulty", {8, 14}}},
                               {{"casual.win_rate", 0.7, 1}}, 1);
  CHECK(found.values.at("difficulty") < 8.5);
  CHECK_THAT(found.shortfall, Catch::Contains("casual.win_rate"));
}

TEST_CASE("a run of the tuner ends once the targets are met on unseen seeds", "[tuner]") {
  simulated_run run;
  run.game = json{{"difficulty", 12}};
  run.settings = {.tuning = {{"game.json"}, {{"difficulty", {0, 15}}}},
                  .targets = {{"expert.win_rate", 0.85, 1}, {"casual.win_rate", 0.4, 0.85}},
                  .rounds = 9};
  const auto state = run.carry_on();
  CHECK(verdicts_of(state) == std::vector{verdict::baseline, verdict::promoted});
  CHECK_THAT(state.ended->reason, Catch::Contains("every target is met"));
}

TEST_CASE("the tuner's review is symmetric, and seldom sees a difference that is not there",
          "[tuner]") {
  const std::vector<target> targets{{"casual.win_rate", 0.6, 0.9}};
  std::mt19937_64 random{1};
  const auto side = [&](unsigned wins_in_100) {
    target_samples samples;
    for (int episode = 0; episode < 100; ++episode)
      samples["casual.win_rate"].push_back(random() % 100 < wins_in_100 ? 1 : 0);
    return samples;
  };
  const auto near = side(75);
  const auto far = side(30);
  CHECK(compare_to_targets(targets, near, far).winner == winner::A);
  CHECK(compare_to_targets(targets, far, near).winner == winner::B);
  int verdicts = 0;
  for (int pair = 0; pair < 40; ++pair)
    verdicts += compare_to_targets(targets, side(30), side(30)).winner == winner::tie ? 0 : 1;
  CHECK(verdicts <= 5);
}

TEST_CASE("the search finds a number whose effect lies between the ends of its range", "[tuner]") {
  const auto [centre, width] = GENERATE(table<double, double>({{20, 10}, {71, 4}, {37, 2}}));
  const auto chance = [centre, width](const json& game) {
    return std::max(0.05,
                    0.92 * std::exp(-std::pow((game["d"].get<double>() - centre) / width, 2)));
  };
  const auto peaked = [&](const json& game, double clumsiness, double luck) {
    return episode{.outcome = clumsiness == 0 && luck < chance(game) ? outcome::won : outcome::lost,
                   .frames = game["pace"].get<int>()};
  };
  std::map<std::string, number_range> ranges{{"d", {0, 100, true}}, {"hue", {0, 360, true}}};
  // Another number matters, though not to the target.
  if (GENERATE(false, true))
    ranges["pace"] = {1, 9, true};
  const auto found = search_on(peaked, {{"d", 50}, {"hue", 10}, {"pace", 5}}, ranges,
                               {{"expert.win_rate", 0.5, 1}}, GENERATE(1U, 2U, 3U));
  CAPTURE(centre, ranges.size(), found.values.at("d"));
  CHECK(found.inert == std::vector<std::string>{"hue"});
  CHECK(chance(found.values) > 0.55);
}

TEST_CASE("a few identical wins never meet a target that the game cannot", "[tuner]") {
  simulated_run run;
  run.game = json{{"d", 50}};
  run.settings = {.tuning = {{"game.json"}, {{"d", {0, 100, true}}}},
                  .targets = {{"expert.win_rate", 0.95, 1}},
                  .rounds = 2};
  run.settings.play.episodes = 4;
  run.settings.seed = GENERATE(range(1, 9));
  run.engines = [] {
    return simulated_engine([](const json& game, double clumsiness, double luck) {
      const bool wins = clumsiness == 0 && luck < std::min(0.85, game["d"].get<double>() / 70);
      return episode{.outcome = wins ? outcome::won : outcome::lost, .digest = "alike"};
    });
  };
  CHECK(run.carry_on().ended->reason == "round 2 was the last");
}

TEST_CASE("the tuner's review sees nothing in a few identical outcomes", "[tuner]") {
  const auto winner_of = [](std::size_t episodes) {
    return compare_to_targets({{"casual.win_rate", 0.6, 1}},
                              {{"casual.win_rate", std::vector(episodes, 1.0)}},
                              {{"casual.win_rate", std::vector(episodes, 0.0)}})
        .winner;
  };
  CHECK(winner_of(4) == winner::tie);
  CHECK(winner_of(6) == winner::A);
}

TEST_CASE("the search does not take two episodes that agree for an exact value", "[tuner]") {
  const auto trial_with = [](double at, double first, double second) {
    return trial{{at}, {{.game_seconds = first}, {.game_seconds = second}}, 2};
  };
  std::vector trials{trial_with(0.5, 35, 35)};
  for (const double at : {0.1, 0.3, 0.45, 0.55, 0.7, 0.9})
    trials.push_back(trial_with(at, 5, 35));
  target_model model{{"expert.game_seconds.median", 30, 40}, 100};
  model.fit(trials);
  CHECK(std::exp(model.log_chance({0.5})) < 0.5);
}
