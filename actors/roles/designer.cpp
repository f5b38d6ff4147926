#include "actors/roles/evidence.hpp"
#include "actors/roles/game_folder.hpp"
#include "actors/roles/roles.hpp"
#include "actors/rules/feedback.hpp"
#include "actors/rules/people.hpp"
#include "messages/errors.hpp"

#include <set>

namespace rgc {
namespace {

plan accept_plan(const json& answer, int round) {
  auto accepted = answer.get<plan>();
  for (std::size_t index = 0; index < accepted.goals.size(); ++index)
    accepted.goals[index].id = fmt::format("r{}-goal{}", round, index + 1);
  std::set<std::string> names;
  for (const auto& asset : accepted.assets)
    if (!names.insert(asset.name).second)
      throw input_error("two assets are named {}", asset.name);
  for (const auto& band : accepted.balance)
    measure_of(band);
  return accepted;
}

/// What the best version's play has cost, so that a plan can weigh longer episodes or a search.
json cost_of_play(const step_context& context) {
  const auto& state = context.state;
  const auto& effort = state.settings.play;
  json cost{{"minutes_for_measuring", effort.episodes ? json{} : json(effort.minutes)},
            {"minutes_for_a_search", effort.search_trials ? json{} : json(effort.minutes)}};
  if (!state.best || state.best->measured.value().seconds_per_episode == 0)
    return cost;
  const auto& measured = *state.best->measured;
  cost["most_seconds_per_episode"] = measured.seconds_per_episode;
  cost["whole_episodes_last_measured"] = measured.report.episodes();
  // Below a second, the count is seldom limited by time.
  if (!effort.search_trials && measured.seconds_per_episode > 1)
    cost["episodes_that_a_search_can_afford"] =
        std::lround(effort.minutes * 60 * context.shop.workers / measured.seconds_per_episode);
  return cost;
}

} // namespace

call_received design(const step_context& context) {
  const auto& state = context.state;
  call request{context, "plan"};
  request.schema["properties"]["assets"]["items"]["properties"]["kind"]["enum"] =
      available_asset_kinds(state.settings.assets);
  request.prompts = {"designer"};
  request.further_prompt = "## Assets\n\n" + describe_asset_sources(state.settings.assets);
  request.add_preferences(preferences_for_designer(state));
  request.add_json("inputs/feedback.json", feedback_for_designer(state));
  request.add_json("inputs/limits.json", {{"engine", state.settings.game.engine},
                                          {"targets", state.settings.targets},
                                          {"viewport", state.settings.game.viewport},
                                          {"max_seconds", state.settings.game.max_seconds},
                                          {"cost_of_play", cost_of_play(context)}});
  request.add_json("inputs/rubric.json", state.rubric.value());
  for (const auto& played : plays_for_designer(state))
    request.add_tree("inputs/", {{trajectory_name(played), {played.trajectory}}});
  if (state.best) {
    request.add_tree("inputs/game/", playable_tree(context.shop.blobs, state, *state.best));
    request.add_json("inputs/goals.json", goals_with_results(*state.best));
    add_evidence(request, context.shop.blobs, state.best->measured.value());
  }
  return request.make(
      [&](const json& answer) { return accept_plan(answer, context.round().number); });
}

} // namespace rgc
