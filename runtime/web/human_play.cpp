#include "runtime/web/human_play.hpp"

#include "actors/playtest/trajectories.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::size_t most_recorded_steps = 50'000;
constexpr double longest_recorded_step_ms = 60'000;
constexpr std::size_t most_areas_told = 50;
constexpr std::size_t longest_area_name = 100;

} // namespace

episode recorded_episode(const json& reported) try {
  episode played{.digest = abridged(text_at(reported, "digest"), 64),
                 .first_state = reported.at("first_state")};
  played.states.push_back(json_text(played.first_state));
  const auto& steps = list_at(reported, "steps");
  if (steps.empty() || steps.size() > most_recorded_steps)
    throw std::invalid_argument(
        fmt::format("it must have from 1 to {} steps", most_recorded_steps));
  std::map<std::string, int> known_actions;
  for (const auto& step : steps) {
    auto input = step.at("action").get<action>();
    if (input.duration_ms <= 0 || input.duration_ms > longest_recorded_step_ms)
      throw std::invalid_argument("a step has no sensible length");
    played.frames += frames_of(input);
    const auto [known, is_new] =
        known_actions.emplace(json_text(input), std::ssize(played.inputs.actions));
    if (is_new)
      played.inputs.actions.push_back(std::move(input));
    played.inputs.steps.emplace_back(0, known->second);
    played.samples.push_back({played.frames, {value_at(step.at("state"), "area")}});
    played.states.push_back(json_text(step.at("state")));
    for (const auto& name : list_at(step, "events"))
      played.events.push_back({played.frames, name.get<std::string>()});
  }
  played.actions = static_cast<int>(steps.size());
  played.final_state = reported.at("final_state");
  const auto ending = text_at(played.final_state, "outcome");
  played.outcome = ending == "won"    ? outcome::won
                   : ending == "lost" ? outcome::lost
                                      : outcome::stopped;
  return played;
} catch (const std::exception& error) {
  throw input_error("the recording cannot be used: {}", error.what());
}

std::pair<person_played, std::string> play_event(const run_state& state, const version_id& version,
                                                 seed chance, const episode& played) {
  const auto lines = trajectory_lines({{"seed", chance},
                                       {"persona", "human"},
                                       {"profile", "default"},
                                       {"scenario", ""},
                                       {"policy", {{"name", "human"}}},
                                       {"settings", {{"viewport", state.settings.game.viewport}}}},
                                      played);
  person_played fact{.id = sha256(version.hex + lines),
                     .version = version,
                     .outcome = played.outcome,
                     .game_seconds = static_cast<double>(played.frames) / frames_per_second,
                     .trajectory = {sha256(lines)}};
  for (const auto* name : {"score", "progress"})
    if (const auto& value = value_at(played.final_state, name); value.is_number())
      fact.numbers[name] = value.get<double>();
  for (const auto& seen : played.samples) {
    auto area = abridged(area_name(seen.values.front()), longest_area_name);
    if (!area.empty() && (fact.areas.empty() || fact.areas.back() != area))
      fact.areas.push_back(std::move(area));
    if (fact.areas.size() > most_areas_told)
      fact.areas.erase(fact.areas.begin());
  }
  return {fact, lines};
}

} // namespace rgc
