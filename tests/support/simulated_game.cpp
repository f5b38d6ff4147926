#include "tests/support/simulated_game.hpp"

#include "engines/games/bitmap.hpp"
#include "engines/sandbox/files.hpp"

#include <random>

namespace rgc::testing {
namespace {

int clumsiness_of(const episode_request& request, const std::string& policy) {
  constexpr int hopeless = 1000;
  // The recorded input carries the clumsiness, so that a replay comes to the same end.
  if (request.inputs) {
    const auto& carried =
        (request.inputs->actions.empty() ? "" : request.inputs->actions.front().text);
    return carried.empty() ? hopeless : std::stoi(carried);
  }
  const auto& delays = request.handicap.delays;
  const int of_persona = delays.empty() ? 0 : std::ranges::max(delays) < 10 ? 6 : 12;
  return of_persona + (policy == "weak" ? 12 : 0);
}

class rule_engine : public game_engine {
public:
  explicit rule_engine(game_rule rule) : rule_(std::move(rule)) {}

  std::vector<episode> play(const play_job& job, const std::stop_token&) override {
    const auto& setup = job.game;
    const auto game = json::parse(setup.overlay.contains("game.json")
                                      ? setup.overlay.at("game.json")
                                      : read_file(fs::path{setup.folder} / "game.json"));
    std::vector<episode> episodes;
    episodes.reserve(job.episodes.size());
    for (const auto& request : job.episodes)
      episodes.push_back(play_one(game, request, setup.policy.value_or(script{}).source));
    return episodes;
  }

private:
  episode play_one(const json& game, const episode_request& request,
                   const std::string& policy) const {
    const int clumsiness = clumsiness_of(request, policy);
    std::mt19937_64 random{number_of(request.seed) * 31ULL + static_cast<unsigned>(clumsiness)};
    const double luck = static_cast<double>(random() % 100'000) / 100'000;
    auto played = rule_(game, clumsiness, luck);
    if (policy == "broken" && !request.inputs)
      played = {.outcome = outcome::policy_error,
                .fault = fault{finding_kind::policy_error, "the simulated slip"}};
    if (played.digest.empty())
      played.digest = fmt::format("{} {} {}", luck, played.frames, played.final_state.dump());
    played.inputs = {{action{.text = std::to_string(clumsiness)}}, {{0, 0}}};
    played.samples = {{0, std::vector<json>(request.watch.size(), 0)}, {played.frames}};
    for (const auto& path : request.watch)
      played.samples.back().values.push_back(value_at(played.final_state, path));
    static const auto png = encode_png({8, 8, std::vector<bitmap::pixel>(64)});
    for (const int frame : request.capture)
      played.pictures.push_back({frame, false, png});
    return played;
  }

  game_rule rule_;
};

} // namespace

episode usual_rule(const json& game, double clumsiness, double luck) {
  const double chance = 1 / (1 + std::exp(game.value("difficulty", 5.0) + clumsiness / 2 - 10));
  episode played{.outcome = luck < chance ? outcome::won : outcome::lost,
                 .frames = 600,
                 .final_state = {{"coins", game.value("coins", 0)}}};
  played.missing = game.value("asks_for", std::vector<std::string>{});
  if (1 - luck <= game.value("crashes", 0.0)) {
    played.outcome = outcome::crashed;
    played.fault = fault{finding_kind::crash, "the simulated crash"};
  }
  return played;
}

std::unique_ptr<game_engine> simulated_engine(game_rule rule) {
  return std::make_unique<rule_engine>(std::move(rule));
}

play_function simulated_play(game_rule rule) {
  return [rule = std::move(rule)](const std::vector<play_job>& jobs) {
    std::vector<std::vector<episode>> results;
    results.reserve(jobs.size());
    for (const auto& job : jobs)
      results.push_back(simulated_engine(rule)->play(job, {}));
    return results;
  };
}

} // namespace rgc::testing
